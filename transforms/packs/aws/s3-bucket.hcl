rule "aws-bucket-versioning" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "versioning is now a resource of its own, which the next plan creates; enabled = false becomes Suspended"

  extract "versioning" {
    to   = "aws_s3_bucket_versioning"
    link = { bucket = "id" }
    copy = ["region"]

    rename "versioning" { to = "versioning_configuration" }
    rename "versioning_configuration.enabled" {
      to    = "status"
      value = old == null ? "Suspended" : old ? "Enabled" : "Suspended"
    }
    default "versioning_configuration.status" { value = "Suspended" }
    rename "versioning_configuration.mfa_delete" {
      to    = "mfa_delete"
      value = old ? "Enabled" : "Disabled"
    }
  }
}

rule "aws-bucket-encryption" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "server_side_encryption_configuration is now a resource of its own, which the next plan creates"

  extract "server_side_encryption_configuration" {
    to     = "aws_s3_bucket_server_side_encryption_configuration"
    link   = { bucket = "id" }
    copy   = ["region"]
    unwrap = true
  }
}

rule "aws-bucket-logging" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "logging is now a resource of its own, which the next plan creates"

  extract "logging" {
    to     = "aws_s3_bucket_logging"
    link   = { bucket = "id" }
    copy   = ["region"]
    unwrap = true

    default "target_prefix" { value = "" }
  }
}

rule "aws-bucket-cors" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "the cors_rule blocks are now a resource of their own, which the next plan creates"

  extract "cors_rule" {
    to   = "aws_s3_bucket_cors_configuration"
    link = { bucket = "id" }
    copy = ["region"]
  }
}

rule "aws-bucket-acceleration" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "acceleration_status is now a resource of its own, which the next plan creates"

  extract "acceleration_status" {
    to   = "aws_s3_bucket_accelerate_configuration"
    link = { bucket = "id" }
    copy = ["region"]

    rename "acceleration_status" { to = "status" }
  }
}

rule "aws-bucket-request-payer" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "request_payer is now a resource of its own, which the next plan creates"

  extract "request_payer" {
    to   = "aws_s3_bucket_request_payment_configuration"
    link = { bucket = "id" }
    copy = ["region"]

    rename "request_payer" { to = "payer" }
  }
}
