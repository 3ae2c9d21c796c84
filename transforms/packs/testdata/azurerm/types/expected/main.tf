data "azurerm_mssql_server" "data_sql_server" {
  name = "db"
}

output "data_sql_server" {
  value = data.azurerm_mssql_server.data_sql_server.fully_qualified_domain_name
}

data "azurerm_service_plan" "data_app_service_plan" {
  name = "plan"
}

output "data_app_service_plan" {
  value = data.azurerm_service_plan.data_app_service_plan.id
}

data "azurerm_role_definition" "data_builtin_role_definition" {
  name = "Reader"
}

output "data_builtin_role_definition" {
  value = data.azurerm_role_definition.data_builtin_role_definition.id
}

resource "azurerm_sql_server" "sql_server" {}

resource "azurerm_sql_database" "sql_database" {}

resource "azurerm_sql_elasticpool" "sql_elasticpool" {}

resource "azurerm_sql_firewall_rule" "sql_firewall_rule" {}

resource "azurerm_sql_failover_group" "sql_failover_group" {}

resource "azurerm_sql_virtual_network_rule" "sql_virtual_network_rule" {}

resource "azurerm_sql_managed_instance" "sql_managed_instance" {}

resource "azurerm_sql_managed_database" "sql_managed_database" {}

resource "azurerm_app_service_plan" "app_service_plan" {}

resource "azurerm_template_deployment" "template_deployment" {}

resource "azurerm_autoscale_setting" "autoscale_setting" {}

resource "azurerm_metric_alertrule" "metric_alertrule" {}

resource "azurerm_data_factory_integration_runtime_managed" "data_factory_integration_runtime_managed" {}

resource "azurerm_dashboard" "dashboard" {}

resource "azurerm_static_site" "static_site" {}

resource "azurerm_static_site_custom_domain" "static_site_custom_domain" {}

resource "azurerm_api_management_property" "api_management_property" {}

resource "azurerm_ddos_protection_plan" "ddos_protection_plan" {}

resource "azurerm_log_analytics_workspace_linked_service" "log_analytics_workspace_linked_service" {}

resource "azurerm_recovery_services_protected_vm" "recovery_services_protected_vm" {}

resource "azurerm_recovery_services_protection_policy_vm" "recovery_services_protection_policy_vm" {}

resource "azurerm_private_link_endpoint" "private_link_endpoint" {}

resource "azurerm_restore_point_collection" "restore_point_collection" {}

resource "azurerm_graph_account" "graph_account" {}

resource "azurerm_databricks_workspace_customer_managed_key" "databricks_workspace_customer_managed_key" {}

resource "azurerm_virtual_machine_configuration_policy_assignment" "virtual_machine_configuration_policy_assignment" {}

resource "azurerm_app_service" "app_service" {}

resource "azurerm_function_app" "function_app" {}

resource "azurerm_virtual_machine_scale_set" "scale_set" {}

resource "azurerm_policy_assignment" "policy_assignment" {}

resource "azurerm_traffic_manager_endpoint" "traffic_manager_endpoint" {}

resource "azurerm_sql_active_directory_administrator" "sql_administrator" {}

resource "azurerm_servicebus_namespace_network_rule_set" "servicebus_network_rule_set" {}

resource "azurerm_mysql_server" "mysql_single_server" {}

resource "azurerm_azuread_application" "azuread" {}

resource "azurerm_container_service" "retired_services" {}
