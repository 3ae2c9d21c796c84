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
  with:
    description: Opt-in transforms to run as well, separated by commas, such as missing-move.
    default: ""
  rules:
    description: Files of rules, one to a line.
    default: ""
  fail-on:
    description: The grade from which on a finding fails the step, which is safe, review or manual.
    default: safe
  fail:
    description: Whether a finding fails the step. An error always does.
    default: "true"

runs:
  using: composite
  steps:
    # The key comes from the sources, since a ref such as main moves. hashFiles sees only the workspace.
    - name: Name the build
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sources=$(find go.mod go.sum cmd rewrite transforms -type f ! -name '*_test.go' ! -path '*/testdata/*' | LC_ALL=C sort)
        digest=$({ echo "$sources"; echo "$sources" | xargs cat; } | git hash-object --stdin)
        echo "key=tfmend-$RUNNER_OS-$RUNNER_ARCH-$digest" >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/tfmend
        key: ${{ steps.build.outputs.key }}

    # setup-go changes PATH for the caller's later steps, so it runs only where there is no Go at all.
    - name: Find Go
      id: go
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        go=$(command -v go || find "$RUNNER_TOOL_CACHE/go" -path '*/bin/go*' ! -name 'gofmt*' 2>/dev/null | sort -V | tail -n 1) || true
        echo "path=$go" >>"$GITHUB_OUTPUT"

    - uses: actions/setup-go@v6
      if: steps.cache.outputs.cache-hit != 'true' && steps.go.outputs.path == ''
      with:
        go-version: "1.26"
        cache: false

    # Go fetches the version that go.mod asks for. Without cgo, the build runs on every image that shares the cache.
    - name: Build tfmend
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        TFMEND_GO: ${{ steps.go.outputs.path }}
        GOTOOLCHAIN: auto
        GOFLAGS: ""
        CGO_ENABLED: "0"
      run: env -u GOROOT "${TFMEND_GO:-go}" build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/tfmend" ./cmd/tfmend

    # It is saved here, since actions/cache saves nothing in a job that a finding has failed.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/tfmend
        key: ${{ steps.build.outputs.key }}

    # Inputs go through the environment, so that the shell never reads them as code.
    - name: Check
      shell: bash
      env:
        TFMEND_PATH: ${{ inputs.path }}
        TFMEND_SINCE: ${{ inputs.since }}
        TFMEND_NEW: ${{ inputs.new }}
        TFMEND_ONLY: ${{ inputs.only }}
        TFMEND_WITH: ${{ inputs.with }}
        TFMEND_RULES: ${{ inputs.rules }}
        TFMEND_FAIL_ON: ${{ inputs.fail-on }}
        TFMEND_FAIL: ${{ inputs.fail }}
      run: |
        flags=(--since "$TFMEND_SINCE" --new="${TFMEND_NEW:-false}" --only "$TFMEND_ONLY" --with "$TFMEND_WITH" --fail-on "${TFMEND_FAIL_ON:-safe}")
        while read -r file; do
          if [ -n "$file" ]; then flags+=(--rules "$file"); fi
        done <<<"$TFMEND_RULES"
        check() { "$RUNNER_TEMP/tfmend" check --format "$1" "${flags[@]}" -- "$TFMEND_PATH"; }
        status=0
        check github || status=$?
        check markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        if [ "$status" = 1 ] && [ "$TFMEND_FAIL" != true ]; then status=0; fi
        exit "$status"
