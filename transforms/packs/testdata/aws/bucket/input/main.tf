resource "aws_s3_bucket" "data" {
  for_each            = var.buckets
  bucket              = each.key
  acl                 = "private"
  acceleration_status = "Enabled"
  request_payer       = "Requester"

  # Audits need old versions.
  versioning {
    enabled    = each.value.versioned
    mfa_delete = false
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  dynamic "logging" {
    for_each = each.value.logged ? [1] : []
    content {
      target_bucket = "audit"
    }
  }

  dynamic "cors_rule" {
    for_each = var.origins
    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value]
    }
  }
}

variable "policy" {
  default = ""
}

resource "aws_s3_bucket" "site" {
  count  = 2
  region = "eu-west-1"
  acl    = "public-read"
  policy = var.policy

  website {
    index_document = "index.html"
    error_document = "404.html" # from the build
  }
}

resource "aws_s3_bucket_public_access_block" "site" {
  count  = 2
  bucket = aws_s3_bucket.site[count.index].id
}

output "site" {
  value = [aws_s3_bucket.site[0].website_endpoint, aws_s3_bucket.site[*].website_domain]
}

resource "aws_s3_bucket" "www" {
  website {
    redirect_all_requests_to = "https://${var.domain}"
  }
}

resource "aws_s3_bucket" "alias" {
  website {
    redirect_all_requests_to = "example.com"
  }
}

resource "aws_s3_bucket" "unknown" {
  website {
    redirect_all_requests_to = var.target
  }
}

resource "aws_s3_bucket" "locked" {
  object_lock_configuration {
    object_lock_enabled = "Enabled"

    rule {
      default_retention {
        mode = "COMPLIANCE"
        days = 5
      }
    }
  }
}

data "aws_canonical_user_id" "current" {}

resource "aws_s3_bucket" "granted" {
  grant {
    id          = data.aws_canonical_user_id.current.id
    type        = "CanonicalUser"
    permissions = ["FULL_CONTROL"]
  }

  grant {
    type        = "Group"
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    permissions = ["WRITE"]
  }
}

resource "aws_s3_bucket" "two_permissions" {
  grant {
    type        = "Group"
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    permissions = ["READ_ACP", "WRITE"]
  }
}

variable "log_settings" {
  type = map(string)
}

resource "aws_s3_bucket" "optional_prefix" {
  logging {
    target_bucket = var.log_settings.target_bucket
    target_prefix = lookup(var.log_settings, "target_prefix", null)
  }
}
