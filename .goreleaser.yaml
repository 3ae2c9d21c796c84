version: 2
project_name: tfmend

builds:
  - main: ./cmd/tfmend
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # go build takes the version from the git tag; --version reads it back.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s, -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*.md, transforms/*.md]

checksum:
  name_template: checksums.txt
