provider "aws" {
  s3_use_path_style        = true
  shared_credentials_files = ["~/.aws/other"]

  assume_role {
    role_arn = var.role
    duration = "900s"
  }

  endpoints {
    route53 = var.endpoint
  }
}
