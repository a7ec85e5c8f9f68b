version: "2"

run:
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - nolintlint
    - reassign
    - revive
    - thelper
    - unconvert
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      # The option belongs to the JSON library that we use, not to encoding/json.
      - linters: [staticcheck]
        text: unknown `embed` tag option
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    gocritic:
      disabled-checks: [ifElseChain, appendAssign]
    thelper:
      test: {begin: false}
      benchmark: {begin: false}
      tb: {begin: false, name: false}
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
    # Imports point down the layers of docs/architecture.md. Each rule lists all that its
    # layer may take from this module, so a new package must be given its place here.
    depguard:
      rules:
        front-ends:
          list-mode: lax
          files: ["**/internal/mcpserver/**", "**/internal/cli/**", "**/internal/viewer/**", "**/internal/setup/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/cli/diagram
            - rea/internal/cli/format
            - rea/internal/viewer
            - rea/internal/mcpserver
            - rea/internal/setup
            - rea/internal/tools/guide
            - rea/internal/child
            - rea/internal/tool$
            - rea/internal/session
            - rea/internal/analysis
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        tools:
          list-mode: lax
          files: ["**/internal/tools/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/artifact
            - rea/internal/apple
            - rea/internal/wasm
            - rea/internal/appgraph
            - rea/internal/js
            - rea/internal/dotnet
            - rea/internal/android
            - rea/internal/bytecode
            - rea/internal/web
            - rea/internal/capture
            - rea/internal/match
            - rea/internal/crash
            - rea/internal/process
            - rea/internal/codeindex
            - rea/internal/child
            - rea/internal/textdiff
            - rea/internal/gdb
            - rea/internal/image
            - rea/internal/tool
            - rea/internal/session
            - rea/internal/analysis
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        tool:
          list-mode: lax
          files: ["**/internal/tool/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/tool$
            - rea/internal/session
            - rea/internal/analysis
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        session:
          list-mode: lax
          files: ["**/internal/session/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/artifact
            - rea/internal/apple
            - rea/internal/session
            - rea/internal/analysis
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        provider:
          list-mode: lax
          files: ["**/internal/provider/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/provider
            - rea/internal/js
            - rea/internal/dotnet
            - rea/internal/android
            - rea/internal/codeindex
            - rea/internal/child
            - rea/internal/native
            - rea/internal/image
            - rea/internal/structure
            - rea/internal/dominance
            - rea/internal/analysis
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        native:
          list-mode: lax
          files: ["**/internal/native/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/native
            - rea/internal/image
            - rea/internal/structure
            - rea/internal/dominance
            - rea/internal/analysis
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        formats:
          list-mode: lax
          files: ["**/internal/artifact/**", "**/internal/apple/**", "**/internal/wasm/**", "**/internal/appgraph/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/artifact
            - rea/internal/apple
            - rea/internal/wasm
            - rea/internal/appgraph
            - rea/internal/image
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        subjects:
          list-mode: lax
          files: ["**/internal/js/**", "**/internal/dotnet/**", "**/internal/android/**", "**/internal/bytecode/**", "**/internal/web/**", "**/internal/capture/**", "**/internal/match/**", "**/internal/crash/**", "**/internal/gdb/**", "**/internal/process/**", "**/internal/codeindex/**", "!**/internal/tools/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/js
            - rea/internal/dotnet
            - rea/internal/android
            - rea/internal/bytecode
            - rea/internal/web
            - rea/internal/capture
            - rea/internal/match
            - rea/internal/crash
            - rea/internal/process
            - rea/internal/codeindex
            - rea/internal/artifact
            - rea/internal/appgraph
            - rea/internal/image
            - rea/internal/structure
            - rea/internal/dominance
            - rea/internal/analysis
            - rea/internal/child
            - rea/internal/textdiff
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        image:
          list-mode: lax
          files: ["**/internal/image/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/image
            - rea/internal/structure
            - rea/internal/dominance
            - rea/internal/analysis
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        structure:
          list-mode: lax
          files: ["**/internal/structure/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/structure
            - rea/internal/dominance
            - rea/internal/analysis
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        analysis:
          list-mode: lax
          files: ["**/internal/analysis/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/analysis
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
        base:
          list-mode: lax
          files: ["**/internal/evidence/**", "**/internal/fault/**", "**/internal/binread/**", "**/internal/atomicfile/**", "**/internal/parallel/**", "**/internal/memory/**", "**/internal/term/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow:
            - rea/internal/evidence
            - rea/internal/fault
            - rea/internal/binread
            - rea/internal/atomicfile
            - rea/internal/memory
            - rea/internal/parallel
            - rea/internal/term
