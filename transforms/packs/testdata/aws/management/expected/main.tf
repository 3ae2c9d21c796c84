resource "aws_cloudwatch_event_rule" "a" {
  state = var.on ? "ENABLED" : "DISABLED"
}

resource "aws_ssm_association" "a" {
  name = "a"

  targets {
    key    = "InstanceIds"
    values = [var.instance]
  }
}

resource "aws_ssm_maintenance_window_task" "a" {
  logging_info {
    s3_bucket_name = "a"
  }
}

resource "aws_secretsmanager_secret" "a" {
  name = "a"
}

resource "aws_secretsmanager_secret_rotation" "a" {
  secret_id           = aws_secretsmanager_secret.a.id
  rotation_lambda_arn = var.function
  rotate_immediately  = false

  rotation_rules {
    automatically_after_days = 7
  }
}

data "aws_secretsmanager_secret" "a" {}

resource "aws_guardduty_organization_configuration" "a" {
  auto_enable_organization_members = "NEW"
}

resource "aws_budgets_budget" "written" {
  cost_filter {
    name   = "Service"
    values = ["Amazon Redshift"]
  }
}

resource "aws_budgets_budget" "computed" {
  dynamic "cost_filter" {
    for_each = var.filters
    content {
      name   = cost_filter.key
      values = [cost_filter.value]
    }
  }
}

resource "aws_ce_anomaly_subscription" "a" {
  threshold_expression {
    dimension {
      key           = "ANOMALY_TOTAL_IMPACT_ABSOLUTE"
      match_options = ["GREATER_THAN_OR_EQUAL"]
      values        = ["100"]
    }
  }
}

resource "aws_connect_hours_of_operation" "a" {}

resource "aws_fsx_ontap_storage_virtual_machine" "a" {
  active_directory_configuration {
    self_managed_active_directory_configuration {
      organizational_unit_distinguished_name = "OU=a"
    }
  }
}

resource "aws_securitylake_subscriber_notification" "a" {}

resource "aws_rekognition_stream_processor" "a" {}

resource "aws_batch_job_queue" "a" {}

resource "aws_s3_directory_bucket" "a" {}

resource "aws_db_security_group" "a" {}

resource "aws_opsworks_stack" "a" {}

output "read" {
  value = [
    data.aws_secretsmanager_secret.a.rotation_enabled,
    aws_connect_hours_of_operation.a.arn,
    aws_securitylake_subscriber_notification.a.subscriber_endpoint,
    aws_rekognition_stream_processor.a.arn,
    aws_batch_job_queue.a.arn,
    aws_s3_directory_bucket.a.bucket,
  ]
}
