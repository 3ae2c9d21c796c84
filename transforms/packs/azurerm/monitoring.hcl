rule "azurerm-log-analytics-local-authentication" {
  match   = "azurerm_log_analytics_workspace"
  needs   = { azurerm = ">= 4.35" }
  message = "local_authentication_disabled is now local_authentication_enabled, which means the opposite"
  grade   = "safe"

  rename "local_authentication_disabled" {
    to    = "local_authentication_enabled"
    value = !old
    read  = !new
  }
}

rule "azurerm-log-analytics-reservation" {
  match   = "azurerm_log_analytics_workspace"
  needs   = { azurerm = ">= 2.92" }
  message = "reservation_capcity_in_gb_per_day is now reservation_capacity_in_gb_per_day"
  grade   = "safe"

  rename "reservation_capcity_in_gb_per_day" { to = "reservation_capacity_in_gb_per_day" }
}

rule "azurerm-linked-service-workspace" {
  match   = "azurerm_log_analytics_linked_service"
  needs   = { azurerm = ">= 2.41" }
  message = "workspace_name is now workspace_id"
  grade   = "safe"

  rename "workspace_name" {
    to    = "workspace_id"
    via   = "azurerm_log_analytics_workspace.name"
    value = old.id
    read  = basename(new)
  }
}

rule "azurerm-linked-service-resource" {
  match   = "azurerm_log_analytics_linked_service"
  needs   = { azurerm = ">= 2.41" }
  message = "resource_id is now read_access_id"
  grade   = "safe"

  rename "resource_id" { to = "read_access_id" }
}

rule "azurerm-linked-service-name" {
  match   = "azurerm_log_analytics_linked_service"
  needs   = { azurerm = ">= 3.0" }
  message = "linked_service_name is gone; the linked resource implies it"
  grade   = "safe"

  remove "linked_service_name" {}
}

rule "azurerm-diagnostic-retention" {
  match   = "azurerm_monitor_diagnostic_setting"
  needs   = { azurerm = ">= 4.0" }
  message = "retention_policy is deprecated; Azure has retired it, and an azurerm_storage_management_policy now deletes old logs"

  remove "enabled_log.retention_policy" {}
}

# This type required a retention_policy for longer.
rule "azurerm-entra-diagnostic-retention" {
  match   = "azurerm_monitor_aad_diagnostic_setting"
  needs   = { azurerm = ">= 4.11" }
  message = "retention_policy is deprecated; Azure has retired it, and an azurerm_storage_management_policy now deletes old logs"

  remove "enabled_log.retention_policy" {}
}

rule "azurerm-diagnostic-log" {
  match   = "azurerm_monitor_diagnostic_setting"
  needs   = { azurerm = ">= 4.0" }
  message = "log is now enabled_log, which lists only the logs that are on and has no retention_policy; the plan may update the setting in place"

  to_presence "log.enabled" {}
  remove "log.retention_policy" {}
  rename "log" { to = "enabled_log" }
}

# This type required a retention_policy for longer.
rule "azurerm-entra-diagnostic-log" {
  match   = "azurerm_monitor_aad_diagnostic_setting"
  needs   = { azurerm = ">= 4.11" }
  message = "log is now enabled_log, which lists only the logs that are on and has no retention_policy; the plan may update the setting in place"

  to_presence "log.enabled" {}
  remove "log.retention_policy" {}
  rename "log" { to = "enabled_log" }
}

rule "azurerm-diagnostic-metric" {
  match   = "azurerm_monitor_diagnostic_setting"
  needs   = { azurerm = ">= 4.31" }
  message = "metric is now enabled_metric, which lists only the metrics that are on and has no retention_policy; the plan may update the setting in place"

  to_presence "metric.enabled" {}
  remove "metric.retention_policy" {}
  rename "metric" { to = "enabled_metric" }
}

rule "azurerm-diagnostic-categories" {
  match   = "data.azurerm_monitor_diagnostic_categories"
  needs   = { azurerm = ">= 3.21" }
  message = "logs is now log_category_types"
  grade   = "safe"

  rename "logs" { to = "log_category_types" }
}

rule "azurerm-action-group-event-hub" {
  match   = "azurerm_monitor_action_group"
  needs   = { azurerm = ">= 4.0" }
  message = "event_hub_id is gone; set event_hub_name, event_hub_namespace and subscription_id"
  grade   = "manual"

  remove "event_hub_receiver.event_hub_id" {}
}

rule "azurerm-datadog-single-sign-on" {
  match   = "azurerm_datadog_monitor_sso_configuration"
  needs   = { azurerm = ">= 4.23" }
  message = "single_sign_on_enabled is now single_sign_on"
  grade   = "safe"

  rename "single_sign_on_enabled" { to = "single_sign_on" }
}

rule "azurerm-sentinel-incident" {
  match   = "azurerm_sentinel_alert_rule_scheduled"
  needs   = { azurerm = ">= 3.109" }
  message = "incident_configuration is now incident, with new names for its arguments"
  grade   = "safe"

  rename "incident_configuration" { to = "incident" }
  rename "incident.create_incident" { to = "create_incident_enabled" }
  rename "incident.grouping.group_by_entities" { to = "by_entities" }
  rename "incident.grouping.group_by_alert_details" { to = "by_alert_details" }
  rename "incident.grouping.group_by_custom_details" { to = "by_custom_details" }
}

rule "azurerm-sentinel-name-filter" {
  match   = "azurerm_sentinel_alert_rule_ms_security_incident"
  needs   = { azurerm = ">= 2.17" }
  message = "text_whitelist is now display_name_filter"
  grade   = "safe"

  rename "text_whitelist" { to = "display_name_filter" }
}

rule "azurerm-sentinel-condition" {
  match   = "azurerm_sentinel_automation_rule"
  needs   = { azurerm = ">= 4.0" }
  message = "condition is gone; write the conditions as condition_json"
  grade   = "manual"

  remove "condition" {}
}

rule "azurerm-sentinel-onboarding-workspace" {
  match   = "azurerm_sentinel_log_analytics_workspace_onboarding"
  needs   = { azurerm = ">= 3.112" }
  message = "workspace_name is now workspace_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "workspace_name" {
    to    = "workspace_id"
    via   = "azurerm_log_analytics_workspace.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}
