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
