- id: tfmend-check
  name: tfmend check
  description: Lists tfmend's findings in the modules of the changed files.
  entry: tfmend check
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
