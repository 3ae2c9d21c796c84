resource "local_file" "a" {
  filename          = "a"
  sensitive_content = "a"
}
