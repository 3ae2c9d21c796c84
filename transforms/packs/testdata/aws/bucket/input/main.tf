resource "aws_s3_bucket" "data" {
  for_each            = var.buckets
  bucket              = each.key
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
