rule "aws-provider-path-style" {
  match   = "provider.aws"
  needs   = { aws = ">= 4.0" }
  message = "s3_force_path_style is now s3_use_path_style"
  grade   = "safe"

  rename "s3_force_path_style" { to = "s3_use_path_style" }
}

rule "aws-provider-credentials-file" {
  match   = "provider.aws"
  needs   = { aws = ">= 4.0" }
  message = "shared_credentials_file is now the list shared_credentials_files; an empty path there no longer stands for the default file"

  rename "shared_credentials_file" {
    to    = "shared_credentials_files"
    value = [old]
  }
}

rule "aws-provider-role-duration" {
  match   = "provider.aws"
  needs   = { aws = ">= 4.0" }
  message = "duration_seconds is now duration, with a unit"
  grade   = "safe"

  rename "assume_role.duration_seconds" {
    to    = "duration"
    value = "${old}s"
  }
}

rule "aws-provider-ec2-platforms" {
  match   = "provider.aws"
  needs   = { aws = ">= 5.0" }
  message = "skip_get_ec2_platforms went with EC2-Classic"
  grade   = "safe"

  remove "skip_get_ec2_platforms" {}
}

rule "aws-provider-endpoint-names" {
  match   = "provider.aws"
  needs   = { aws = ">= 3.0" }
  message = "the endpoints kinesis_analytics and r53 are now kinesisanalytics and route53"
  grade   = "safe"

  rename "endpoints.kinesis_analytics" { to = "kinesisanalytics" }
  rename "endpoints.r53" { to = "route53" }
}

rule "aws-provider-retired-endpoints" {
  match   = "provider.aws"
  needs   = { aws = ">= 6.0" }
  message = "the provider no longer calls OpsWorks, SimpleDB or WorkLink"
  grade   = "safe"

  remove "endpoints.opsworks" {}
  remove "endpoints.sdb" {}
  remove "endpoints.simpledb" {}
  remove "endpoints.worklink" {}
}
