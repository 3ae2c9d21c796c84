name: tfmend
description: Annotates a pull request with tfmend's findings. It writes no file of the repository.

inputs:
  path:
    description: The directory to check.
    default: .
  since:
    description: Check only the modules that changed since the merge base with this ref. The checkout needs its history.
    default: ""
  only:
    description: The transforms to run, separated by commas. By default, those that are on.
    default: ""
  fail:
    description: Whether a finding fails the step. An error always does.
    default: "true"

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false

    - name: Build tfmend
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/tfmend" ./cmd/tfmend

    # Inputs go through the environment, so that the shell never reads them as code.
    - name: Check
      shell: bash
      env:
        TFMEND_PATH: ${{ inputs.path }}
        TFMEND_SINCE: ${{ inputs.since }}
        TFMEND_ONLY: ${{ inputs.only }}
        TFMEND_FAIL: ${{ inputs.fail }}
      run: |
        check() { "$RUNNER_TEMP/tfmend" check --format "$1" --since "$TFMEND_SINCE" --only "$TFMEND_ONLY" -- "$TFMEND_PATH"; }
        status=0
        check github || status=$?
        check markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        if [ "$status" = 1 ] && [ "$TFMEND_FAIL" != true ]; then status=0; fi
        exit "$status"
