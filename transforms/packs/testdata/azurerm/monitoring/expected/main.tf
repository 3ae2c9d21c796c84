variable "logs" {}

variable "metrics" {}

resource "azurerm_log_analytics_workspace" "main" {}

resource "azurerm_log_analytics_workspace" "log_analytics_local_authentication" {
  local_authentication_enabled = false
}

output "log_analytics_local_authentication" {
  value = !azurerm_log_analytics_workspace.log_analytics_local_authentication.local_authentication_enabled
}

resource "azurerm_log_analytics_workspace" "log_analytics_reservation" {
  reservation_capacity_in_gb_per_day = 2
}

resource "azurerm_log_analytics_linked_service" "linked_service_workspace" {
  workspace_id = azurerm_log_analytics_workspace.main.id
}

output "linked_service_workspace" {
  value = basename(azurerm_log_analytics_linked_service.linked_service_workspace.workspace_id)
}

resource "azurerm_log_analytics_linked_service" "linked_service_resource" {
  read_access_id = "example"
}

resource "azurerm_log_analytics_linked_service" "linked_service_name" {
}

resource "azurerm_monitor_diagnostic_setting" "diagnostic_retention" {
  enabled_log {
  }
}

resource "azurerm_monitor_diagnostic_setting" "diagnostic_log" {
  enabled_log {
    category = "AuditEvent"
  }

  dynamic "enabled_log" {
    for_each = [for log in var.logs : log if log.on]
    content {
      category = enabled_log.value.name
    }
  }
}

resource "azurerm_monitor_diagnostic_setting" "diagnostic_metric" {
  dynamic "enabled_metric" {
    for_each = var.metrics ? [1] : []

    content {
      category = "AllMetrics"
    }
  }
}

data "azurerm_monitor_diagnostic_categories" "diagnostic_categories" {}

output "diagnostic_categories" {
  value = data.azurerm_monitor_diagnostic_categories.diagnostic_categories.log_category_types
}

resource "azurerm_monitor_action_group" "action_group_event_hub" {
  event_hub_receiver {
    event_hub_id = "example"
  }
}

resource "azurerm_datadog_monitor_sso_configuration" "datadog_single_sign_on" {
  single_sign_on = "Enable"
}

resource "azurerm_sentinel_alert_rule_scheduled" "sentinel_incident" {
  incident {
    create_incident_enabled = true
    grouping {
      by_entities = ["Host"]
    }
  }
}

resource "azurerm_sentinel_alert_rule_ms_security_incident" "sentinel_name_filter" {
  display_name_filter = ["example"]
}

resource "azurerm_sentinel_automation_rule" "sentinel_condition" {
  condition {
  }
}

resource "azurerm_sentinel_log_analytics_workspace_onboarding" "sentinel_onboarding_workspace" {
  workspace_id = azurerm_log_analytics_workspace.main.id
}

output "sentinel_onboarding_workspace" {
  value = basename(azurerm_sentinel_log_analytics_workspace_onboarding.sentinel_onboarding_workspace.workspace_id)
}

resource "azurerm_monitor_aad_diagnostic_setting" "log" {
  enabled_log {
    category = "AuditLogs"
  }
}

resource "azurerm_monitor_aad_diagnostic_setting" "retention" {
  enabled_log {
    category = "AuditLogs"
  }
}
