variable "logs" {}

variable "metrics" {}

resource "azurerm_log_analytics_workspace" "main" {}

resource "azurerm_log_analytics_workspace" "log_analytics_local_authentication" {
  local_authentication_disabled = true
}

output "log_analytics_local_authentication" {
  value = azurerm_log_analytics_workspace.log_analytics_local_authentication.local_authentication_disabled
}

resource "azurerm_log_analytics_workspace" "log_analytics_reservation" {
  reservation_capcity_in_gb_per_day = 2
}

resource "azurerm_log_analytics_linked_service" "linked_service_workspace" {
  workspace_name = azurerm_log_analytics_workspace.main.name
}

output "linked_service_workspace" {
  value = azurerm_log_analytics_linked_service.linked_service_workspace.workspace_name
}

resource "azurerm_log_analytics_linked_service" "linked_service_resource" {
  resource_id = "example"
}

resource "azurerm_log_analytics_linked_service" "linked_service_name" {
  linked_service_name = "example"
}

resource "azurerm_monitor_diagnostic_setting" "diagnostic_retention" {
  enabled_log {
    retention_policy {
    }
  }
}

resource "azurerm_monitor_diagnostic_setting" "diagnostic_log" {
  log {
    category = "AuditEvent"
    enabled  = true

    retention_policy {
      enabled = false
    }
  }

  log {
    category = "Other"
    enabled  = false
  }

  dynamic "log" {
    for_each = var.logs
    content {
      category = log.value.name
      enabled  = log.value.on
    }
  }
}

resource "azurerm_monitor_diagnostic_setting" "diagnostic_metric" {
  metric {
    category = "AllMetrics"
    enabled  = var.metrics
  }
}

data "azurerm_monitor_diagnostic_categories" "diagnostic_categories" {}

output "diagnostic_categories" {
  value = data.azurerm_monitor_diagnostic_categories.diagnostic_categories.logs
}

resource "azurerm_monitor_action_group" "action_group_event_hub" {
  event_hub_receiver {
    event_hub_id = "example"
  }
}

resource "azurerm_datadog_monitor_sso_configuration" "datadog_single_sign_on" {
  single_sign_on_enabled = "Enable"
}

resource "azurerm_sentinel_alert_rule_scheduled" "sentinel_incident" {
  incident_configuration {
    create_incident = true
    grouping {
      group_by_entities = ["Host"]
    }
  }
}

resource "azurerm_sentinel_alert_rule_ms_security_incident" "sentinel_name_filter" {
  text_whitelist = ["example"]
}

resource "azurerm_sentinel_automation_rule" "sentinel_condition" {
  condition {
  }
}

resource "azurerm_sentinel_log_analytics_workspace_onboarding" "sentinel_onboarding_workspace" {
  workspace_name      = azurerm_log_analytics_workspace.main.name
  resource_group_name = "example"
}

output "sentinel_onboarding_workspace" {
  value = azurerm_sentinel_log_analytics_workspace_onboarding.sentinel_onboarding_workspace.workspace_name
}

resource "azurerm_monitor_aad_diagnostic_setting" "log" {
  log {
    category = "AuditLogs"
    enabled  = true
    retention_policy {}
  }
}

resource "azurerm_monitor_aad_diagnostic_setting" "retention" {
  enabled_log {
    category = "AuditLogs"
    retention_policy {}
  }
}
