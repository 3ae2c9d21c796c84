rule "local-sensitive-content" {
  match   = "local_file"
  needs   = { local = ">= 2.2" }
  message = "sensitive_content is deprecated; use a local_sensitive_file with content, which deletes the file and writes it again with the mode 0700"
  grade   = "manual"

  remove "sensitive_content" {}
}
