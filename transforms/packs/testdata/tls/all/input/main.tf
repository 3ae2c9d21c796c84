resource "tls_cert_request" "a" {
  key_algorithm   = "RSA"
  private_key_pem = var.key
}

resource "tls_locally_signed_cert" "a" {
  ca_key_algorithm   = tls_cert_request.a.key_algorithm
  ca_private_key_pem = var.key
}
