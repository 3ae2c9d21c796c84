resource "aws_s3_bucket" "data" {
  for_each = var.buckets
  bucket   = each.key
}

# Audits need old versions.
resource "aws_s3_bucket_versioning" "data" {
  for_each = var.buckets

  bucket = aws_s3_bucket.data[each.key].id

  versioning_configuration {
    status     = each.value.versioned ? "Enabled" : "Suspended"
    mfa_delete = "Disabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "data" {
  for_each = var.buckets

  bucket = aws_s3_bucket.data[each.key].id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

resource "aws_s3_bucket_logging" "data" {
  for_each = { for key, value in var.buckets : key => value if value.logged }

  bucket = aws_s3_bucket.data[each.key].id

  target_bucket = "audit"
  target_prefix = ""
}

resource "aws_s3_bucket_cors_configuration" "data" {
  for_each = { for key, value in var.buckets : key => value if length(var.origins) > 0 }

  bucket = aws_s3_bucket.data[each.key].id

  dynamic "cors_rule" {
    for_each = var.origins
    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value]
    }
  }
}

resource "aws_s3_bucket_accelerate_configuration" "data" {
  for_each = var.buckets

  bucket = aws_s3_bucket.data[each.key].id
  status = "Enabled"
}

resource "aws_s3_bucket_request_payment_configuration" "data" {
  for_each = var.buckets

  bucket = aws_s3_bucket.data[each.key].id
  payer  = "Requester"
}

variable "policy" {
  default = ""
}

resource "aws_s3_bucket" "site" {
  count  = 2
  region = "eu-west-1"
}

resource "aws_s3_bucket_public_access_block" "site" {
  count  = 2
  bucket = aws_s3_bucket.site[count.index].id
}

resource "aws_s3_bucket_acl" "site" {
  count = 2

  bucket = aws_s3_bucket.site[count.index].id
  region = "eu-west-1"
  acl    = "public-read"

  depends_on = [aws_s3_bucket_public_access_block.site]
}

resource "aws_s3_bucket_policy" "site" {
  count = var.policy != "" ? 2 : 0

  bucket = aws_s3_bucket.site[count.index].id
  region = "eu-west-1"
  policy = var.policy

  depends_on = [aws_s3_bucket_public_access_block.site]
}

resource "aws_s3_bucket_website_configuration" "site" {
  count = 2

  bucket = aws_s3_bucket.site[count.index].id
  region = "eu-west-1"

  index_document {
    suffix = "index.html"
  }

  # from the build
  error_document {
    key = "404.html"
  }
}

output "site" {
  value = [aws_s3_bucket_website_configuration.site[0].website_endpoint, aws_s3_bucket_website_configuration.site[*].website_domain]
}

resource "aws_s3_bucket" "www" {
}

resource "aws_s3_bucket_website_configuration" "www" {
  bucket = aws_s3_bucket.www.id

  redirect_all_requests_to {
    host_name = var.domain
    protocol  = "https"
  }
}

resource "aws_s3_bucket" "alias" {
}

resource "aws_s3_bucket_website_configuration" "alias" {
  bucket = aws_s3_bucket.alias.id

  redirect_all_requests_to {
    host_name = "example.com"
  }
}

resource "aws_s3_bucket" "unknown" {
  website {
    redirect_all_requests_to = var.target
  }
}

resource "aws_s3_bucket" "locked" {
  object_lock_enabled = true
}

resource "aws_s3_bucket_object_lock_configuration" "locked" {
  bucket = aws_s3_bucket.locked.id

  rule {
    default_retention {
      mode = "COMPLIANCE"
      days = 5
    }
  }
}

data "aws_canonical_user_id" "current" {}

resource "aws_s3_bucket" "granted" {
}

resource "aws_s3_bucket_acl" "granted" {
  bucket = aws_s3_bucket.granted.id

  access_control_policy {
    owner {
      id = data.aws_canonical_user_id.current.id
    }

    grant {
      grantee {
        type = "CanonicalUser"
        id   = data.aws_canonical_user_id.current.id
      }
      permission = "FULL_CONTROL"
    }

    grant {
      grantee {
        type = "Group"
        uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
      }
      permission = "WRITE"
    }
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
}

resource "aws_s3_bucket_logging" "optional_prefix" {
  bucket = aws_s3_bucket.optional_prefix.id

  target_bucket = var.log_settings.target_bucket
  target_prefix = lookup(var.log_settings, "target_prefix", null) == null ? "" : lookup(var.log_settings, "target_prefix", null)
}
