version: 2
project_name: rea

builds:
  - main: ./cmd/rea
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: [LICENSE, README.md, docs]

nfpms:
  - formats: [deb]
    description: Find and read the code behind a feature of shipped software
    maintainer: The rea authors
    license: MIT
    section: devel
    suggests: [gdb, binutils]
    contents:
      - {src: LICENSE, dst: /usr/share/doc/rea/copyright}
      - {src: README.md, dst: /usr/share/doc/rea/README.md}
      - {src: docs, dst: /usr/share/doc/rea/docs, type: tree}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "0.1.0-snapshot.{{ .ShortCommit }}"

changelog:
  disable: true
