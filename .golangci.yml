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
          files: ["**/rewrite/{patch,plan,store,suggest}/**", "**/rewrite/module/{syntax,constraint}/**", "!$test"]
          deny: &project
            - pkg: github.com/tfmend/tfmend
              desc: this import goes against the layers in docs/architecture.md
        module:
          list-mode: lax
          files: ["**/rewrite/module/*.go", "**/rewrite/walk/**", "!$test"]
          allow: [github.com/tfmend/tfmend/rewrite/module/]
          deny: *project
        edit:
          list-mode: lax
          files: ["**/rewrite/edit/**", "!$test"]
          allow: [github.com/tfmend/tfmend/rewrite/syntax]
          deny: *project
        pipeline:
          list-mode: lax
          files: ["**/rewrite/*.go", "!$test"]
          allow: [github.com/tfmend/tfmend/rewrite/edit, github.com/tfmend/tfmend/rewrite/module]
          deny: *project
        config:
          list-mode: lax
          files: ["**/rewrite/config/**", "!$test"]
          allow: [github.com/tfmend/tfmend/rewrite/suggest]
          deny: *project
        report:
          list-mode: lax
          files: ["**/rewrite/report/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/patch
            - github.com/tfmend/tfmend/rewrite/plan
            - github.com/tfmend/tfmend/rewrite/suggest
          deny: *project
        transforms:
          list-mode: lax
          files: ["**/transforms/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite$
            - github.com/tfmend/tfmend/rewrite/edit
            - github.com/tfmend/tfmend/rewrite/module$
            - github.com/tfmend/tfmend/rewrite/syntax
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/transforms/internal
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: a transform asks a module and returns edits
            - pkg: os
              desc: a transform does no I/O
            - pkg: bytes
              desc: a transform counts no bytes; add a helper to rewrite/edit
        commands:
          list-mode: lax
          files: ["**/cmd/**", "!$test"]
          allow:
            - github.com/tfmend/tfmend/rewrite/driver
            - github.com/tfmend/tfmend/rewrite/report
            - github.com/tfmend/tfmend/rewrite/suggest
            - github.com/tfmend/tfmend/transforms$
          deny:
            - pkg: github.com/tfmend/tfmend
              desc: a command calls the driver
            - pkg: github.com/hashicorp/hcl
              desc: a command holds no HCL

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
