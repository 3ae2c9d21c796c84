variable "abort_days" {
  default = null
}

resource "aws_s3_bucket" "logs" {
  versioning {
    enabled = true
  }

  # Old logs are cheap to keep.
  lifecycle_rule {
    id      = "cold"
    prefix  = "log/"
    enabled = true

    tags = {
      kind = "log"
    }

    transition {
      date          = "2030-01-12"
      storage_class = "GLACIER"
    }
  }

  lifecycle_rule {
    prefix                                 = "tmp/"
    enabled                                = var.tidy
    abort_incomplete_multipart_upload_days = var.abort_days

    expiration {
      days = 7
    }
  }

  dynamic "lifecycle_rule" {
    for_each = var.days > 0 ? [var.days] : []
    content {
      enabled = true

      noncurrent_version_transition {
        days          = 30
        storage_class = "GLACIER"
      }

      noncurrent_version_expiration {
        days = lifecycle_rule.value
      }
    }
  }

  replication_configuration {
    role = var.role

    rules {
      id     = "tagged"
      status = "Enabled"

      filter {
        prefix = "log/"
        tags   = { kind = "log" }
      }

      source_selection_criteria {
        sse_kms_encrypted_objects {
          enabled = true
        }
      }

      destination {
        bucket             = var.replica
        account_id         = var.account
        replica_kms_key_id = var.key

        metrics {
          status = "Enabled"
        }

        replication_time {
          minutes = 15
        }
      }
    }
  }
}

resource "aws_s3_bucket" "whole" {
  replication_configuration {
    role = var.role

    rules {
      prefix = ""
      status = "Enabled"

      destination {
        bucket = var.replica
      }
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
  lifecycle_rule {
    enabled = true

    expiration {
      days                         = 7
      expired_object_delete_marker = true
    }
  }
}

resource "aws_s3_bucket" "any_tags" {
  lifecycle_rule {
    enabled = true
    tags    = var.tags
  }
}

resource "aws_s3_bucket" "only_marker" {
  lifecycle_rule {
    enabled = true

    expiration {
      days                         = 0
      expired_object_delete_marker = true
    }

    noncurrent_version_transition {
      storage_class = "GLACIER"
    }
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
  lifecycle_rule {
    enabled                                = true
    abort_incomplete_multipart_upload_days = 0

    expiration {
      days = 30
    }
  }

  lifecycle_rule {
    enabled                                = true
    abort_incomplete_multipart_upload_days = var.days_or_zero

    expiration {
      days = 30
    }
  }
}
