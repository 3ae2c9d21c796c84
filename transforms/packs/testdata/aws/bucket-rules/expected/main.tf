variable "abort_days" {
  default = null
}

resource "aws_s3_bucket" "logs" {
}

resource "aws_s3_bucket_versioning" "logs" {
  bucket = aws_s3_bucket.logs.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "logs" {
  bucket = aws_s3_bucket.logs.id

  # Old logs are cheap to keep.
  rule {
    id     = "cold"
    status = "Enabled"

    transition {
      date          = "2030-01-12T00:00:00Z"
      storage_class = "GLACIER"
    }

    filter {
      and {
        prefix = "log/"
        tags = {
          kind = "log"
        }
      }
    }
  }

  rule {
    status = var.tidy ? "Enabled" : "Disabled"
    id     = "rule-2"

    expiration {
      days = 7
    }

    filter {
      prefix = "tmp/"
    }

    dynamic "abort_incomplete_multipart_upload" {
      for_each = (var.abort_days != null ? var.abort_days != 0 : false) ? [1] : []
      content {
        days_after_initiation = var.abort_days == null ? null : (var.abort_days == 0 ? null : var.abort_days)
      }
    }
  }

  dynamic "rule" {
    for_each = var.days > 0 ? [var.days] : []
    content {
      status = "Enabled"
      id     = "rule-3"

      noncurrent_version_transition {
        noncurrent_days = 30
        storage_class   = "GLACIER"
      }

      noncurrent_version_expiration {
        noncurrent_days = rule.value
      }

      filter {}
    }
  }

  depends_on = [aws_s3_bucket_versioning.logs]
}

resource "aws_s3_bucket_replication_configuration" "logs" {
  bucket = aws_s3_bucket.logs.id

  role = var.role

  rule {
    id     = "tagged"
    status = "Enabled"

    filter {
      and {
        prefix = "log/"
        tags   = { kind = "log" }
      }
    }

    source_selection_criteria {
      sse_kms_encrypted_objects {
        status = "Enabled"
      }
    }

    destination {
      bucket  = var.replica
      account = var.account

      metrics {
        status = "Enabled"

        event_threshold {
          minutes = 15
        }
      }

      replication_time {
        status = "Enabled"

        time {
          minutes = 15
        }
      }

      encryption_configuration {
        replica_kms_key_id = var.key
      }
    }

    delete_marker_replication {
      status = "Disabled"
    }
  }

  depends_on = [aws_s3_bucket_versioning.logs]
}

resource "aws_s3_bucket" "whole" {
}

resource "aws_s3_bucket_replication_configuration" "whole" {
  bucket = aws_s3_bucket.whole.id

  role = var.role

  rule {
    status = "Enabled"

    destination {
      bucket = var.replica
    }
  }
}

resource "aws_s3_bucket" "prefixed" {
  replication_configuration {
    role = var.role

    rules {
      prefix = "a/"
      status = "Enabled"

      destination {
        bucket = var.replica
      }
    }
  }
}

resource "aws_s3_bucket" "marker" {
}

resource "aws_s3_bucket_lifecycle_configuration" "marker" {
  bucket = aws_s3_bucket.marker.id

  rule {
    status = "Enabled"
    id     = "rule-1"

    expiration {
      days = 7
    }

    filter {}
  }
}

resource "aws_s3_bucket" "any_tags" {
  lifecycle_rule {
    enabled = true
    tags    = var.tags
  }
}

resource "aws_s3_bucket" "only_marker" {
}

resource "aws_s3_bucket_lifecycle_configuration" "only_marker" {
  bucket = aws_s3_bucket.only_marker.id

  rule {
    status = "Enabled"
    id     = "rule-1"

    expiration {
      expired_object_delete_marker = true
    }

    noncurrent_version_transition {
      storage_class   = "GLACIER"
      noncurrent_days = 0
    }

    filter {}
  }
}

resource "aws_s3_bucket" "days_or_marker" {
  lifecycle_rule {
    enabled = true

    expiration {
      days                         = var.days
      expired_object_delete_marker = true
    }
  }
}

variable "days_or_zero" {
  default = 0
}

resource "aws_s3_bucket" "never_aborts" {
}

resource "aws_s3_bucket_lifecycle_configuration" "never_aborts" {
  bucket = aws_s3_bucket.never_aborts.id

  rule {
    status = "Enabled"
    id     = "rule-1"

    expiration {
      days = 30
    }

    filter {}
  }

  rule {
    status = "Enabled"
    id     = "rule-2"

    expiration {
      days = 30
    }

    filter {}

    dynamic "abort_incomplete_multipart_upload" {
      for_each = var.days_or_zero != 0 ? [1] : []
      content {
        days_after_initiation = var.days_or_zero == 0 ? null : var.days_or_zero
      }
    }
  }
}
