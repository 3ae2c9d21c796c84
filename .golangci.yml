version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - revive
    - unconvert
    - unparam
  settings:
    # Data goes one way. Each rule lists the project's packages that a layer may import.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/rewrite/{addr,diag,internal,patch,shell,suggest}/**", "!$test"]
          deny: &project
            - pkg: github.com/tfmend/tfmend
              desc: this import goes against the layers in docs/architecture.md
        formats:
          list-mode: lax
          files: ["**/rewrite/script/**", "**/rewrite/{owners,schema,store}/**", "**/rewrite/deployment/{constraint,terragrunt,versionfile}/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        syntax:
          list-mode: lax
          files: ["**/rewrite/syntax/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/internal
          deny: *project
        walk:
          list-mode: lax
          files: ["**/rewrite/walk/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        edit:
          list-mode: lax
          files: ["**/rewrite/edit/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        config:
          list-mode: lax
          files: ["**/rewrite/config/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        plan:
          list-mode: lax
          files: ["**/rewrite/plan/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: plans are read, and not made, here
            - pkg: os/exec
              desc: rewrite/engine runs the programs
        module:
          list-mode: lax
          files: ["**/rewrite/module/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/deployment/constraint
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/rewrite/walk
          deny: *project
        deployment:
          list-mode: lax
          files: ["**/rewrite/deployment/*.go", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/deployment/
            - github.com/tfmend/tfmend/rewrite/script
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/rewrite/walk
          deny: *project
        analysis:
          list-mode: lax
          files: ["**/rewrite/{analysis,flow}/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/flow
            - github.com/tfmend/tfmend/rewrite/schema
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/syntax
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: an analysis asks modules and the deployment index
            - pkg: os
              desc: an analysis does no I/O
        pipeline:
          list-mode: lax
          files: ["**/rewrite/*.go", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/analysis
            - github.com/tfmend/tfmend/rewrite/config
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/edit
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        refactor:
          list-mode: lax
          files: ["**/rewrite/refactor/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/refactor$
            - github.com/tfmend/tfmend/rewrite/schema
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/analysis
            - github.com/tfmend/tfmend/rewrite/deployment
            - github.com/tfmend/tfmend/rewrite/edit
            - github.com/tfmend/tfmend/rewrite/flow
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/script
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        rule:
          list-mode: lax
          files: ["**/rewrite/rule/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/deployment
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/refactor
            - github.com/tfmend/tfmend/rewrite/schema
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/rewrite/syntax
          deny: *project
        transforms:
          list-mode: lax
          files: ["**/transforms/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/rule$
            - github.com/tfmend/tfmend/transforms/packs
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/analysis
            - github.com/tfmend/tfmend/rewrite/config
            - github.com/tfmend/tfmend/rewrite/deployment
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/edit
            - github.com/tfmend/tfmend/rewrite/flow
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/refactor
            - github.com/tfmend/tfmend/rewrite/schema
            - github.com/tfmend/tfmend/rewrite/script
            - github.com/tfmend/tfmend/rewrite/shell
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/transforms/internal
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: a transform asks its pass and returns edits
            - pkg: os
              desc: a transform does no I/O
            - pkg: bytes
              desc: a transform counts no bytes; add a helper to rewrite/edit
        propose:
          list-mode: lax
          files: ["**/rewrite/propose/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/rule$
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/analysis
            - github.com/tfmend/tfmend/rewrite/config
            - github.com/tfmend/tfmend/rewrite/deployment
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/edit
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/owners
            - github.com/tfmend/tfmend/rewrite/script
            - github.com/tfmend/tfmend/rewrite/store
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/rewrite/walk
            - github.com/tfmend/tfmend/transforms$
          deny: *project
        ruletest:
          list-mode: lax
          files: ["**/rewrite/ruletest/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/patch
            - github.com/tfmend/tfmend/rewrite/propose
            - github.com/tfmend/tfmend/transforms$
          deny: *project
        engine:
          list-mode: lax
          files: ["**/rewrite/engine/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/plan
          deny: *project
        target:
          list-mode: lax
          files: ["**/rewrite/target/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/config
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/engine
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/propose
          deny: *project
        verify:
          list-mode: lax
          files: ["**/rewrite/verify/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/analysis
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/engine
            - github.com/tfmend/tfmend/rewrite/flow
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/propose
            - github.com/tfmend/tfmend/rewrite/schema
            - github.com/tfmend/tfmend/rewrite/state
            - github.com/tfmend/tfmend/rewrite/store
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/rewrite/target
          deny: *project
        narrow:
          list-mode: lax
          files: ["**/rewrite/narrow/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/engine
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/propose
            - github.com/tfmend/tfmend/rewrite/store
            - github.com/tfmend/tfmend/rewrite/target
            - github.com/tfmend/tfmend/rewrite/verify
            - github.com/tfmend/tfmend/transforms$
          deny: *project
        state:
          list-mode: lax
          files: ["**/rewrite/state/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/syntax
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: a state is converted, and neither pulled nor pushed, here
            - pkg: os
              desc: the conversion does no I/O
        status:
          list-mode: lax
          files: ["**/rewrite/status/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/deployment$
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/engine
            - github.com/tfmend/tfmend/rewrite/module
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/propose
            - github.com/tfmend/tfmend/rewrite/shell
            - github.com/tfmend/tfmend/rewrite/state
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/rewrite/target
            - github.com/tfmend/tfmend/transforms$
          deny: *project
        report:
          list-mode: lax
          files: ["**/rewrite/report/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/deployment/constraint
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/diag
            - github.com/tfmend/tfmend/rewrite/edit
            - github.com/tfmend/tfmend/rewrite/internal
            - github.com/tfmend/tfmend/rewrite/patch
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/status
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/rewrite/target
            - github.com/tfmend/tfmend/rewrite/verify
          deny: *project
        commands:
          list-mode: lax
          files: ["**/cmd/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/ruletest
            - github.com/tfmend/tfmend/transforms/packs
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/addr
            - github.com/tfmend/tfmend/rewrite/engine
            - github.com/tfmend/tfmend/rewrite/narrow
            - github.com/tfmend/tfmend/rewrite/propose
            - github.com/tfmend/tfmend/rewrite/report
            - github.com/tfmend/tfmend/rewrite/state
            - github.com/tfmend/tfmend/rewrite/status
            - github.com/tfmend/tfmend/rewrite/store
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/rewrite/target
            - github.com/tfmend/tfmend/rewrite/verify
            - github.com/tfmend/tfmend/rewrite/walk
            - github.com/tfmend/tfmend/transforms$
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: a command asks, prints and chooses the exit code
            - pkg: github.com/hashicorp/hcl
              desc: a command holds no HCL

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
