rule "aws-s3-object" {
  match   = "aws_s3_bucket_object"
  needs   = { aws = ">= 4.0" }
  message = "aws_s3_bucket_object is now aws_s3_object"

  retype {
    to       = "aws_s3_object"
    can_move = false
  }
}

rule "aws-s3-object-data" {
  match   = "data.aws_s3_bucket_object"
  needs   = { aws = ">= 4.0" }
  message = "aws_s3_bucket_object is now aws_s3_object"
  grade   = "safe"

  retype { to = "aws_s3_object" }
}

rule "aws-s3-objects-data" {
  match   = "data.aws_s3_bucket_objects"
  needs   = { aws = ">= 4.0" }
  message = "aws_s3_bucket_objects is now aws_s3_objects"
  grade   = "safe"

  retype { to = "aws_s3_objects" }
}

rule "aws-s3-lifecycle-prefix" {
  match   = "aws_s3_bucket_lifecycle_configuration"
  needs   = { aws = ">= 4.9" }
  message = "the prefix of a rule now lies in its filter; the next plan updates the rules in place"

  refuse "rule.prefix" {
    beside  = "filter"
    message = "this rule has both a prefix and a filter; keep one of them"
  }
  default "rule.filter" {
    value  = {}
    beside = "prefix"
  }
  rename "rule.prefix" { to = "filter.prefix" }
}
