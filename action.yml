name: tfmend
description: Annotates a pull request with tfmend's findings. It writes no file of the repository.

inputs:
  path:
    description: The directory to check.
    default: .
  since:
    description: Check only the modules that changed since the merge base with this ref. The checkout needs its history.
    default: ""
  new:
    description: With since, report only the findings that the change brings.
    default: "false"
  only:
    description: The transforms to run, separated by commas. By default, those that are on.
    default: ""
  fail:
    description: Whether a finding fails the step. An error always does.
    default: "true"

runs:
  using: composite
  steps:
    # setup-go changes PATH for the caller's later steps, so it runs only where there is no Go at all.
    - name: Find Go
      id: go
      shell: bash
      run: |
        go=$(command -v go || find "$RUNNER_TOOL_CACHE/go" -path '*/bin/go*' ! -name 'gofmt*' 2>/dev/null | sort -V | tail -n 1) || true
        echo "path=$go" >>"$GITHUB_OUTPUT"

    - uses: actions/setup-go@v6
      if: steps.go.outputs.path == ''
      with:
        go-version: "1.26"
        cache: false

    # Go fetches the version that go.mod asks for.
    - name: Build tfmend
      shell: bash
      env:
        TFMEND_GO: ${{ steps.go.outputs.path }}
        GOTOOLCHAIN: auto
        GOFLAGS: ""
      run: env -u GOROOT "${TFMEND_GO:-go}" build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/tfmend" ./cmd/tfmend

    # Inputs go through the environment, so that the shell never reads them as code.
    - name: Check
      shell: bash
      env:
        TFMEND_PATH: ${{ inputs.path }}
        TFMEND_SINCE: ${{ inputs.since }}
        TFMEND_NEW: ${{ inputs.new }}
        TFMEND_ONLY: ${{ inputs.only }}
        TFMEND_FAIL: ${{ inputs.fail }}
      run: |
        check() { "$RUNNER_TEMP/tfmend" check --format "$1" --since "$TFMEND_SINCE" --new="${TFMEND_NEW:-false}" --only "$TFMEND_ONLY" -- "$TFMEND_PATH"; }
        status=0
        check github || status=$?
        check markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        if [ "$status" = 1 ] && [ "$TFMEND_FAIL" != true ]; then status=0; fi
        exit "$status"
