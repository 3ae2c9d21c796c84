provider "aws" {
  s3_force_path_style     = true
  shared_credentials_file = "~/.aws/other"
  skip_get_ec2_platforms  = true

  assume_role {
    role_arn         = var.role
    duration_seconds = 900
  }

  endpoints {
    r53 = var.endpoint
    sdb = var.endpoint
  }
}
