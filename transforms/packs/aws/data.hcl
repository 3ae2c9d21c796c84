rule "aws-region" {
  match   = "data.aws_region"
  needs   = { aws = ">= 6.0" }
  message = "name is now region"
  grade   = "safe"

  rename "name" { to = "region" }
}
