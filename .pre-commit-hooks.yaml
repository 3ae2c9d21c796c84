- id: tfmend-check
  name: tfmend check
  description: Lists tfmend's findings in the modules of the changed files.
  entry: tfmend check
  language: golang
  files: \.(tf|tofu)(\.json)?$|\.(tf|tofu)test\.(hcl|json)$
  require_serial: true

- id: tfmend-check-new
  name: tfmend check, new findings
  description: Lists only the findings that the commit brings.
  entry: tfmend check --since HEAD --new --skip-untracked
  language: golang
  files: \.(tf|tofu)(\.json)?$|\.(tf|tofu)test\.(hcl|json)$
  require_serial: true

- id: tfmend-fix
  name: tfmend fix
  description: Applies the fixes that are graded safe in the modules of the changed files.
  entry: tfmend fix --yes --safe-only
  language: golang
  files: \.(tf|tofu)(\.json)?$|\.(tf|tofu)test\.(hcl|json)$
  require_serial: true
