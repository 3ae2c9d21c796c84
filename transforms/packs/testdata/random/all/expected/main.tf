resource "random_password" "a" {
  length  = 8
  numeric = false
}

resource "random_id" "a" {
  byte_length = 8
}

output "id" {
  value = random_id.a.b64_url
}
