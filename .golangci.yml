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
    - forbidigo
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
      - linters: [forbidigo]
        path: internal/native/arch/walk\.go
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^arch\.(Arch|CPU)\.(Decode|Lift|Format|Outline)$
          msg: use an arch.Walker, which carries the mode and the byte order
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
    # Imports point down the layers of docs/architecture.md. Each folder has one rule, which lists
    # all that it may take from this module.
    depguard:
      rules:
        front:
          list-mode: lax
          files: ["**/internal/front/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/front, rea/internal/tools/guide, rea/internal/tool$, rea/internal/tool/, rea/internal/session, rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        tools:
          list-mode: lax
          # Only the catalog, in tools/ itself, imports a package of tools.
          files: ["**/internal/tools/*/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer; what tools share goes in tool/ or in an engine}]
          allow: [rea/internal/tool$, rea/internal/tool/, rea/internal/session, rea/internal/study, rea/internal/lang, rea/internal/live, rea/internal/format, rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        catalog:
          list-mode: lax
          files: ["**/internal/tools/*.go", "!$test"]
          deny: [{pkg: rea/, desc: the catalog only lists the tools}]
          allow: [rea/internal/tools/, rea/internal/tool$]
        tool:
          list-mode: lax
          files: ["**/internal/tool/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/tool$, rea/internal/tool/, rea/internal/session, rea/internal/study, rea/internal/lang, rea/internal/live, rea/internal/format, rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        session:
          list-mode: lax
          files: ["**/internal/session/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/format, rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        provider:
          list-mode: lax
          files: ["**/internal/provider/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/provider, rea/internal/native, rea/internal/lang, rea/internal/format, rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        study:
          list-mode: lax
          files: ["**/internal/study/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/study, rea/internal/lang, rea/internal/live, rea/internal/format, rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        native:
          list-mode: lax
          files: ["**/internal/native/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/native, rea/internal/format, rea/internal/cfg, rea/internal/base]
        lang:
          list-mode: lax
          files: ["**/internal/lang/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/lang, rea/internal/format, rea/internal/analysis, rea/internal/cfg, rea/internal/base]
        live:
          list-mode: lax
          files: ["**/internal/live/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/live, rea/internal/format, rea/internal/analysis, rea/internal/base]
        format:
          list-mode: lax
          files: ["**/internal/format/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/format, rea/internal/base]
        analysis:
          list-mode: lax
          files: ["**/internal/analysis/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/analysis, rea/internal/evidence, rea/internal/base]
        cfg:
          list-mode: lax
          files: ["**/internal/cfg/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/cfg, rea/internal/base]
        evidence:
          list-mode: lax
          files: ["**/internal/evidence/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/base]
        base:
          list-mode: lax
          files: ["**/internal/base/**", "!$test"]
          deny: [{pkg: rea/, desc: it is not below this layer}]
          allow: [rea/internal/base]
