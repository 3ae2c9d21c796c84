rule "aws-event-rule-state" {
  match   = "aws_cloudwatch_event_rule"
  needs   = { aws = ">= 5.27" }
  message = "is_enabled is now state; the next plan may update the rule in place"

  rename "is_enabled" {
    to    = "state"
    value = old ? "ENABLED" : "DISABLED"
    read  = new != "DISABLED"
  }
}

rule "aws-ssm-association-target" {
  match   = "aws_ssm_association"
  needs   = { aws = ">= 5.0" }
  message = "instance_id is now a targets block; check whether the plan updates or replaces the association"

  to_block "instance_id" {
    to = "targets"
    content = {
      key    = "InstanceIds"
      values = [old]
    }
  }
}

rule "aws-ssm-task-parameters" {
  match   = "aws_ssm_maintenance_window_task"
  needs   = { aws = ">= 3.0" }
  message = "logging_info and task_parameters are gone; write them in the part of task_invocation_parameters that is for this type of task"
  grade   = "manual"

  remove "logging_info" {}
  remove "task_parameters" {}
}

rule "aws-secret-rotation" {
  match   = "aws_secretsmanager_secret"
  needs   = { aws = ">= 5.45" }
  message = "the rotation of a secret is now a resource of its own, which the next plan creates"

  extract "rotation_lambda_arn" {
    to   = "aws_secretsmanager_secret_rotation"
    link = { secret_id = "id" }
    copy = ["region", "rotation_rules"]

    default "rotate_immediately" { value = false }
  }
  remove "rotation_rules" {}
}

rule "aws-secret-rotation-data" {
  match   = "data.aws_secretsmanager_secret"
  needs   = { aws = ">= 5.0" }
  message = "the rotation of a secret is now read from the data source aws_secretsmanager_secret_rotation"
  grade   = "manual"

  remove "rotation_enabled" {}
  remove "rotation_lambda_arn" {}
  remove "rotation_rules" {}
}

rule "aws-guardduty-members" {
  match   = "aws_guardduty_organization_configuration"
  needs   = { aws = ">= 5.0" }
  message = "auto_enable is now auto_enable_organization_members; the next plan may update it in place"

  rename "auto_enable" {
    to    = "auto_enable_organization_members"
    value = old ? "NEW" : "NONE"
    read  = new != "NONE"
  }
}

rule "aws-budget-filters" {
  match   = "aws_budgets_budget"
  needs   = { aws = ">= 3.74" }
  message = "the map cost_filters is now cost_filter blocks; the next plan may update the budget in place"

  to_block "cost_filters" {
    to   = "cost_filter"
    each = true
    content = {
      name   = old.key
      values = [old.value]
    }
  }
}

rule "aws-anomaly-threshold" {
  match   = "aws_ce_anomaly_subscription"
  needs   = { aws = ">= 4.67" }
  message = "threshold is now threshold_expression; the next plan may update the subscription in place"

  to_block "threshold" {
    to = "threshold_expression"
    content = {
      dimension = {
        key           = "ANOMALY_TOTAL_IMPACT_ABSOLUTE"
        match_options = ["GREATER_THAN_OR_EQUAL"]
        values        = [tostring(old)]
      }
    }
  }
}

rule "aws-connect-hours-arn" {
  match   = ["aws_connect_hours_of_operation", "data.aws_connect_hours_of_operation"]
  needs   = { aws = ">= 4.67" }
  message = "hours_of_operation_arn is now arn"
  grade   = "safe"

  rename "hours_of_operation_arn" { to = "arn" }
}

rule "aws-fsx-organizational-unit" {
  match   = "aws_fsx_ontap_storage_virtual_machine"
  needs   = { aws = ">= 3.74" }
  message = "organizational_unit_distinguidshed_name is now organizational_unit_distinguished_name"
  grade   = "safe"

  rename "active_directory_configuration.self_managed_active_directory_configuration.organizational_unit_distinguidshed_name" { to = "organizational_unit_distinguished_name" }
}

rule "aws-security-lake-endpoint" {
  match   = "aws_securitylake_subscriber_notification"
  needs   = { aws = ">= 5.100" }
  message = "endpoint_id is now subscriber_endpoint"
  grade   = "safe"

  rename "endpoint_id" { to = "subscriber_endpoint" }
}

rule "aws-stream-processor-arn" {
  match   = "aws_rekognition_stream_processor"
  needs   = { aws = ">= 5.100" }
  message = "stream_processor_arn is now arn"
  grade   = "safe"

  rename "stream_processor_arn" { to = "arn" }
}

rule "aws-id-is-arn" {
  match = [
    "aws_batch_job_queue",
    "aws_codeconnections_connection",
    "aws_codeconnections_host",
    "aws_rds_integration",
    "aws_resourceexplorer2_index",
    "aws_resourceexplorer2_view",
    "aws_securitylake_data_lake",
    "aws_ssoadmin_application",
  ]
  needs   = { aws = ">= 6.0" }
  message = "id is deprecated, and arn has the same value"
  grade   = "safe"

  rename "id" { to = "arn" }
}

rule "aws-directory-bucket-id" {
  match   = "aws_s3_directory_bucket"
  needs   = { aws = ">= 6.0" }
  message = "id is now bucket"
  grade   = "safe"

  rename "id" { to = "bucket" }
}

rule "aws-classic-types" {
  match = [
    "aws_db_security_group",
    "aws_elasticache_security_group",
    "aws_redshift_security_group",
    "aws_macie_member_account_association",
    "aws_macie_s3_bucket_association",
  ]
  needs   = { aws = ">= 5.0" }
  message = "this type went with EC2-Classic or Macie Classic; destroy the resource, or take it out of the state, before the upgrade"
  grade   = "manual"
}

rule "aws-retired-types" {
  match   = ["aws_opsworks_*", "aws_simpledb_domain", "aws_worklink_*"]
  needs   = { aws = ">= 6.0" }
  message = "the provider no longer has OpsWorks, SimpleDB or WorkLink; destroy the resource, or take it out of the state, before the upgrade"
  grade   = "manual"
}
