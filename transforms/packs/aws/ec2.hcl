rule "aws-eip" {
  match   = "aws_eip"
  needs   = { aws = ">= 5.0" }
  message = "vpc is now domain"
  grade   = "safe"

  rename "vpc" {
    to    = "domain"
    value = old ? "vpc" : "standard"
    read  = new == "vpc"
  }
}
