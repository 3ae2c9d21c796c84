resource "tls_cert_request" "a" {
  private_key_pem = var.key
}

resource "tls_locally_signed_cert" "a" {
  ca_private_key_pem = var.key
}
