# The settings of a bucket. Those that others wait for come first.

rule "aws-bucket-versioning" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "versioning is now a resource of its own, which the next plan creates; a bucket without versioning gets the status Suspended"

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

# An aws_s3_bucket_acl would fail on a bucket that has ACLs switched off, as every new bucket has.
rule "aws-bucket-private" {
  match   = "aws_s3_bucket"
  where   = { acl = "private" }
  needs   = { aws = ">= 4.9" }
  message = "acl is deprecated, and a bucket is private without it"

  remove "acl" {}
}

rule "aws-bucket-acl" {
  match   = "aws_s3_bucket"
  unless  = { acl = "private" }
  needs   = { aws = ">= 4.9" }
  message = "acl is now a resource of its own, which the next plan creates; applying it fails if the bucket has ACLs switched off, as a new bucket has"

  refuse "acl" {
    beside  = "grant"
    message = "acl and grant both become the one aws_s3_bucket_acl of this bucket; write it by hand"
  }
  extract "acl" {
    to    = "aws_s3_bucket_acl"
    link  = { bucket = "id" }
    copy  = ["region"]
    after = ["aws_s3_bucket_ownership_controls", "aws_s3_bucket_public_access_block"]
  }
}

rule "aws-bucket-grant" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "the grant blocks are now an aws_s3_bucket_acl, which the next plan creates; check that data.aws_canonical_user_id.current is the bucket's owner"

  refuse "grant" {
    beside  = "acl"
    message = "acl and grant both become the one aws_s3_bucket_acl of this bucket; write it by hand"
  }
  refuse "grant.permissions" {
    if_computed = true
    message     = "each permission now takes a grant of its own; write the aws_s3_bucket_acl by hand"
  }
  extract "grant" {
    to    = "aws_s3_bucket_acl"
    link  = { bucket = "id" }
    copy  = ["region"]
    after = ["aws_s3_bucket_ownership_controls", "aws_s3_bucket_public_access_block"]

    default "access_control_policy.owner.id" { value = data.aws_canonical_user_id.current.id }
    rename "grant" { to = "access_control_policy.grant" }
    rename "access_control_policy.grant.permissions" {
      to    = "permission"
      value = one(old)
    }
    rename "access_control_policy.grant.type" { to = "grantee.type" }
    rename "access_control_policy.grant.id" { to = "grantee.id" }
    rename "access_control_policy.grant.uri" { to = "grantee.uri" }
  }
}

rule "aws-bucket-policy" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "policy is now a resource of its own, which the next plan creates; what uses the bucket no longer waits for its policy"

  extract "policy" {
    to    = "aws_s3_bucket_policy"
    link  = { bucket = "id" }
    copy  = ["region"]
    after = ["aws_s3_bucket_public_access_block"]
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

    rename "target_prefix" {
      to    = "target_prefix"
      value = old == null ? "" : old
    }
    default "target_prefix" { value = "" }
  }
}

rule "aws-bucket-cors" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "the cors_rule blocks are now a resource of their own, which the next plan creates; it does not keep their order, which counts where two match one request"

  extract "cors_rule" {
    to   = "aws_s3_bucket_cors_configuration"
    link = { bucket = "id" }
    copy = ["region"]
  }
}

rule "aws-bucket-website" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "website is now a resource of its own, which the next plan creates"

  refuse "website.redirect_all_requests_to" {
    if_computed = true
    message     = "the new resource takes the protocol and the host name apart; write the aws_s3_bucket_website_configuration by hand"
  }
  extract "website" {
    to     = "aws_s3_bucket_website_configuration"
    link   = { bucket = "id" }
    copy   = ["region"]
    unwrap = true

    to_block "index_document" {
      to      = "index_document"
      content = { suffix = old }
    }
    to_block "error_document" {
      to      = "error_document"
      content = { key = old }
    }
    to_block "redirect_all_requests_to" {
      to = "redirect_all_requests_to"
      content = {
        host_name = startswith(old, "https://") ? trimprefix(old, "https://") : trimprefix(old, "http://")
        protocol  = startswith(old, "https://") ? "https" : startswith(old, "http://") ? "http" : null
      }
    }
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

rule "aws-bucket-object-lock" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "object_lock_configuration is now object_lock_enabled, and its rule is a resource of its own, which the next plan creates"

  extract "object_lock_configuration.rule" {
    to    = "aws_s3_bucket_object_lock_configuration"
    link  = { bucket = "id" }
    copy  = ["region"]
    after = ["aws_s3_bucket_versioning"]
  }
  rename "object_lock_configuration" {
    to    = "object_lock_enabled"
    value = old.object_lock_enabled == "Enabled"
  }
}

rule "aws-bucket-lifecycle" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "the lifecycle_rule blocks are now a resource of their own, which the next plan creates; a rule without an id gets one"

  refuse "lifecycle_rule.tags" {
    if_computed = true
    message     = "the form of the new filter depends on whether there are tags; write the aws_s3_bucket_lifecycle_configuration by hand"
  }
  refuse "lifecycle_rule.expiration.days" {
    beside      = "expired_object_delete_marker"
    if_computed = true
    message     = "the new resource takes days or expired_object_delete_marker, and the bucket took days unless it was 0; keep one, and run again"
  }
  extract "lifecycle_rule" {
    to    = "aws_s3_bucket_lifecycle_configuration"
    link  = { bucket = "id" }
    copy  = ["region"]
    after = ["aws_s3_bucket_versioning"]

    rename "lifecycle_rule" { to = "rule" }
    default "rule.id" {
      value    = "rule"
      numbered = true
    }
    rename "rule.enabled" {
      to    = "status"
      value = old ? "Enabled" : "Disabled"
    }
    default "rule.filter" { value = {} }
    rename "rule.prefix" {
      to     = "filter.and.prefix"
      beside = "tags"
    }
    rename "rule.tags" { to = "filter.and.tags" }
    rename "rule.prefix" { to = "filter.prefix" }

    # The bucket took 0 for unset, and S3 rejects it.
    rename "rule.abort_incomplete_multipart_upload_days" {
      to    = "abort_incomplete_multipart_upload_days"
      value = old == null ? null : (old == 0 ? null : old)
    }
    to_block "rule.abort_incomplete_multipart_upload_days" {
      to      = "abort_incomplete_multipart_upload"
      content = { days_after_initiation = old }
    }

    # The bucket sent only the first of date, days and the marker.
    rename "rule.expiration.days" {
      to     = "days"
      beside = "expired_object_delete_marker"
      value  = old == 0 ? null : old
    }
    remove "rule.expiration.expired_object_delete_marker" { beside = "days" }
    remove "rule.expiration.expired_object_delete_marker" { beside = "date" }

    rename "rule.expiration.date" {
      to    = "date"
      value = "${old}T00:00:00Z"
    }
    rename "rule.transition.date" {
      to    = "date"
      value = "${old}T00:00:00Z"
    }
    rename "rule.noncurrent_version_expiration.days" { to = "noncurrent_days" }
    rename "rule.noncurrent_version_transition.days" { to = "noncurrent_days" }
    default "rule.noncurrent_version_transition.noncurrent_days" {
      value  = 0
      beside = "storage_class"
    }
  }
}

rule "aws-bucket-replication" {
  match   = "aws_s3_bucket"
  needs   = { aws = ">= 4.9" }
  message = "replication_configuration is now a resource of its own, which the next plan creates; on a first apply it must also wait for the versioning of the destination"

  refuse "replication_configuration.rules.filter.tags" {
    if_computed = true
    message     = "the form of the new filter depends on whether there are tags; write the aws_s3_bucket_replication_configuration by hand"
  }
  extract "replication_configuration" {
    to     = "aws_s3_bucket_replication_configuration"
    link   = { bucket = "id" }
    copy   = ["region"]
    after  = ["aws_s3_bucket_versioning"]
    unwrap = true

    rename "rules" { to = "rule" }
    rename "rule.prefix" {
      to    = "prefix"
      value = old == "" ? null : old
    }
    rename "rule.filter.prefix" {
      to     = "and.prefix"
      beside = "tags"
    }
    rename "rule.filter.tags" { to = "and.tags" }
    to_block "rule.delete_marker_replication_status" {
      to      = "delete_marker_replication"
      content = { status = old }
    }
    default "rule.delete_marker_replication" {
      value  = { status = "Disabled" }
      beside = "filter"
    }
    rename "rule.source_selection_criteria.sse_kms_encrypted_objects.enabled" {
      to    = "status"
      value = old ? "Enabled" : "Disabled"
    }
    rename "rule.destination.account_id" { to = "account" }
    to_block "rule.destination.replica_kms_key_id" {
      to      = "encryption_configuration"
      content = { replica_kms_key_id = old }
    }
    default "rule.destination.metrics.status" {
      value  = "Enabled"
      beside = "minutes"
    }
    to_block "rule.destination.metrics.minutes" {
      to      = "event_threshold"
      content = { minutes = old }
    }
    default "rule.destination.metrics.event_threshold" {
      value  = { minutes = 15 }
      beside = "status"
    }
    default "rule.destination.replication_time.status" {
      value  = "Enabled"
      beside = "minutes"
    }
    to_block "rule.destination.replication_time.minutes" {
      to      = "time"
      content = { minutes = old }
    }
    default "rule.destination.replication_time.time" {
      value  = { minutes = 15 }
      beside = "status"
    }
  }
}
