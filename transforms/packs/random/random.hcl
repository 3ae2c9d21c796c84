rule "random-numeric" {
  match   = ["random_string", "random_password"]
  needs   = { random = ">= 3.3" }
  message = "number is now numeric"
  grade   = "safe"

  rename "number" { to = "numeric" }
}

rule "random-id-b64" {
  match   = "random_id"
  needs   = { random = ">= 2.0" }
  message = "b64 is now b64_url"
  grade   = "safe"

  rename "b64" { to = "b64_url" }
}
