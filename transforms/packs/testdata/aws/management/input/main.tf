resource "aws_cloudwatch_event_rule" "a" {
  is_enabled = var.on
}

resource "aws_ssm_association" "a" {
  instance_id = var.instance
  name        = "a"
}

resource "aws_ssm_maintenance_window_task" "a" {
  logging_info {
    s3_bucket_name = "a"
  }
}

resource "aws_secretsmanager_secret" "a" {
  name                = "a"
  rotation_lambda_arn = var.function

  rotation_rules {
    automatically_after_days = 7
  }
}

data "aws_secretsmanager_secret" "a" {}

resource "aws_guardduty_organization_configuration" "a" {
  auto_enable = true
}

resource "aws_budgets_budget" "written" {
  cost_filters = { Service = "Amazon Redshift" }
}

resource "aws_budgets_budget" "computed" {
  cost_filters = var.filters
}

resource "aws_ce_anomaly_subscription" "a" {
  threshold = 100
}

resource "aws_connect_hours_of_operation" "a" {}

resource "aws_fsx_ontap_storage_virtual_machine" "a" {
  active_directory_configuration {
    self_managed_active_directory_configuration {
      organizational_unit_distinguidshed_name = "OU=a"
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
    aws_connect_hours_of_operation.a.hours_of_operation_arn,
    aws_securitylake_subscriber_notification.a.endpoint_id,
    aws_rekognition_stream_processor.a.stream_processor_arn,
    aws_batch_job_queue.a.id,
    aws_s3_directory_bucket.a.id,
  ]
}
