rule "tls-key-algorithm" {
  match   = ["tls_cert_request", "tls_self_signed_cert"]
  needs   = { tls = ">= 3.2" }
  message = "key_algorithm is now read from the private key"
  grade   = "safe"

  remove "key_algorithm" {}
}

rule "tls-ca-key-algorithm" {
  match   = "tls_locally_signed_cert"
  needs   = { tls = ">= 3.2" }
  message = "ca_key_algorithm is now read from the private key"
  grade   = "safe"

  remove "ca_key_algorithm" {}
}
