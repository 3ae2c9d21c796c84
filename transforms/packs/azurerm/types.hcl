rule "azurerm-data-sql-server" {
  match   = "data.azurerm_sql_server"
  needs   = { azurerm = ">= 3.0" }
  message = "the data source azurerm_sql_server is now azurerm_mssql_server"

  retype { to = "azurerm_mssql_server" }
  rename "fqdn" { to = "fully_qualified_domain_name" }
}

rule "azurerm-data-app-service-plan" {
  match   = "data.azurerm_app_service_plan"
  needs   = { azurerm = ">= 3.0" }
  message = "the data source azurerm_app_service_plan is now azurerm_service_plan, which has sku_name and worker_count for sku"

  retype { to = "azurerm_service_plan" }
  remove "sku" {}
  remove "is_xenon" {}
  remove "maximum_number_of_workers" {}
  rename "per_site_scaling" { to = "per_site_scaling_enabled" }
  rename "zone_redundant" { to = "zone_balancing_enabled" }
}

rule "azurerm-data-builtin-role-definition" {
  match   = "data.azurerm_builtin_role_definition"
  needs   = { azurerm = ">= 2.0" }
  message = "the data source azurerm_builtin_role_definition is now azurerm_role_definition"

  retype { to = "azurerm_role_definition" }
}

rule "azurerm-sql-server" {
  match   = "azurerm_sql_server"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_server is now azurerm_mssql_server, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_server"
    can_move = false
  }
}

rule "azurerm-sql-database" {
  match   = "azurerm_sql_database"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_database is now azurerm_mssql_database, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_database"
    can_move = false
  }
}

rule "azurerm-sql-elasticpool" {
  match   = "azurerm_sql_elasticpool"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_elasticpool is now azurerm_mssql_elasticpool, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_elasticpool"
    can_move = false
  }
}

rule "azurerm-sql-firewall-rule" {
  match   = "azurerm_sql_firewall_rule"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_firewall_rule is now azurerm_mssql_firewall_rule, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_firewall_rule"
    can_move = false
  }
}

rule "azurerm-sql-failover-group" {
  match   = "azurerm_sql_failover_group"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_failover_group is now azurerm_mssql_failover_group, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_failover_group"
    can_move = false
  }
}

rule "azurerm-sql-virtual-network-rule" {
  match   = "azurerm_sql_virtual_network_rule"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_virtual_network_rule is now azurerm_mssql_virtual_network_rule, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_virtual_network_rule"
    can_move = false
  }
}

rule "azurerm-sql-managed-instance" {
  match   = "azurerm_sql_managed_instance"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_managed_instance is now azurerm_mssql_managed_instance, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_managed_instance"
    can_move = false
  }
}

rule "azurerm-sql-managed-database" {
  match   = "azurerm_sql_managed_database"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_sql_managed_database is now azurerm_mssql_managed_database, which takes some other arguments"

  retype {
    to       = "azurerm_mssql_managed_database"
    can_move = false
  }
}

rule "azurerm-app-service-plan" {
  match   = "azurerm_app_service_plan"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_app_service_plan is now azurerm_service_plan, which takes some other arguments"

  retype {
    to       = "azurerm_service_plan"
    can_move = false
  }
}

rule "azurerm-template-deployment" {
  match   = "azurerm_template_deployment"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_template_deployment is now azurerm_resource_group_template_deployment, which takes some other arguments"

  retype {
    to       = "azurerm_resource_group_template_deployment"
    can_move = false
  }
}

rule "azurerm-autoscale-setting" {
  match   = "azurerm_autoscale_setting"
  needs   = { azurerm = ">= 2.0" }
  message = "azurerm_autoscale_setting is now azurerm_monitor_autoscale_setting, which takes some other arguments"

  retype {
    to       = "azurerm_monitor_autoscale_setting"
    can_move = false
  }
}

rule "azurerm-metric-alertrule" {
  match   = "azurerm_metric_alertrule"
  needs   = { azurerm = ">= 2.0" }
  message = "azurerm_metric_alertrule is now azurerm_monitor_metric_alert, which takes some other arguments"

  retype {
    to       = "azurerm_monitor_metric_alert"
    can_move = false
  }
}

rule "azurerm-data-factory-integration-runtime-managed" {
  match   = "azurerm_data_factory_integration_runtime_managed"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_data_factory_integration_runtime_managed is now azurerm_data_factory_integration_runtime_azure_ssis, which takes some other arguments"

  retype {
    to       = "azurerm_data_factory_integration_runtime_azure_ssis"
    can_move = false
  }
}

rule "azurerm-dashboard" {
  match   = "azurerm_dashboard"
  needs   = { azurerm = ">= 3.0" }
  message = "azurerm_dashboard is now azurerm_portal_dashboard"

  retype {
    to       = "azurerm_portal_dashboard"
    can_move = false
  }
}

rule "azurerm-static-site" {
  match   = "azurerm_static_site"
  needs   = { azurerm = ">= 3.95" }
  message = "azurerm_static_site is now azurerm_static_web_app"

  retype {
    to       = "azurerm_static_web_app"
    can_move = false
  }
}

rule "azurerm-static-site-custom-domain" {
  match   = "azurerm_static_site_custom_domain"
  needs   = { azurerm = ">= 3.95" }
  message = "azurerm_static_site_custom_domain is now azurerm_static_web_app_custom_domain"

  retype {
    to       = "azurerm_static_web_app_custom_domain"
    can_move = false
  }
}

rule "azurerm-api-management-property" {
  match   = "azurerm_api_management_property"
  needs   = { azurerm = ">= 2.7" }
  message = "azurerm_api_management_property is now azurerm_api_management_named_value"

  retype {
    to       = "azurerm_api_management_named_value"
    can_move = false
  }
}

rule "azurerm-ddos-protection-plan" {
  match   = "azurerm_ddos_protection_plan"
  needs   = { azurerm = ">= 1.25" }
  message = "azurerm_ddos_protection_plan is now azurerm_network_ddos_protection_plan"

  retype {
    to       = "azurerm_network_ddos_protection_plan"
    can_move = false
  }
}

rule "azurerm-log-analytics-workspace-linked-service" {
  match   = "azurerm_log_analytics_workspace_linked_service"
  needs   = { azurerm = ">= 1.22" }
  message = "azurerm_log_analytics_workspace_linked_service is now azurerm_log_analytics_linked_service"

  retype {
    to       = "azurerm_log_analytics_linked_service"
    can_move = false
  }
}

rule "azurerm-recovery-services-protected-vm" {
  match   = "azurerm_recovery_services_protected_vm"
  needs   = { azurerm = ">= 1.40" }
  message = "azurerm_recovery_services_protected_vm is now azurerm_backup_protected_vm"

  retype {
    to       = "azurerm_backup_protected_vm"
    can_move = false
  }
}

rule "azurerm-recovery-services-protection-policy-vm" {
  match   = "azurerm_recovery_services_protection_policy_vm"
  needs   = { azurerm = ">= 1.40" }
  message = "azurerm_recovery_services_protection_policy_vm is now azurerm_backup_policy_vm"

  retype {
    to       = "azurerm_backup_policy_vm"
    can_move = false
  }
}

rule "azurerm-private-link-endpoint" {
  match   = "azurerm_private_link_endpoint"
  needs   = { azurerm = ">= 1.39" }
  message = "azurerm_private_link_endpoint is now azurerm_private_endpoint"

  retype {
    to       = "azurerm_private_endpoint"
    can_move = false
  }
}

rule "azurerm-restore-point-collection" {
  match   = "azurerm_restore_point_collection"
  needs   = { azurerm = ">= 3.112" }
  message = "azurerm_restore_point_collection is now azurerm_virtual_machine_restore_point_collection"

  retype {
    to       = "azurerm_virtual_machine_restore_point_collection"
    can_move = false
  }
}

rule "azurerm-graph-account" {
  match   = "azurerm_graph_account"
  needs   = { azurerm = ">= 3.69" }
  message = "azurerm_graph_account is now azurerm_graph_services_account"

  retype {
    to       = "azurerm_graph_services_account"
    can_move = false
  }
}

rule "azurerm-databricks-workspace-customer-managed-key" {
  match   = "azurerm_databricks_workspace_customer_managed_key"
  needs   = { azurerm = ">= 3.71" }
  message = "azurerm_databricks_workspace_customer_managed_key is now azurerm_databricks_workspace_root_dbfs_customer_managed_key"

  retype {
    to       = "azurerm_databricks_workspace_root_dbfs_customer_managed_key"
    can_move = false
  }
}

rule "azurerm-virtual-machine-configuration-policy-assignment" {
  match   = "azurerm_virtual_machine_configuration_policy_assignment"
  needs   = { azurerm = ">= 2.67" }
  message = "azurerm_virtual_machine_configuration_policy_assignment is now azurerm_policy_virtual_machine_configuration_assignment"

  retype {
    to       = "azurerm_policy_virtual_machine_configuration_assignment"
    can_move = false
  }
}

rule "azurerm-app-service" {
  match   = ["azurerm_app_service", "azurerm_app_service_slot"]
  needs   = { azurerm = ">= 3.0" }
  message = "App Service now has a type for each system, such as azurerm_linux_web_app and azurerm_windows_web_app_slot; the provider cannot move a state, so forget the old address with a removed block that has destroy = false, and import the new one"
}

rule "azurerm-function-app" {
  match   = ["azurerm_function_app", "azurerm_function_app_slot"]
  needs   = { azurerm = ">= 3.0" }
  message = "a function app now has a type for each system, such as azurerm_linux_function_app; the provider cannot move a state, so forget the old address with a removed block that has destroy = false, and import the new one"
}

rule "azurerm-scale-set" {
  match   = "azurerm_virtual_machine_scale_set"
  needs   = { azurerm = ">= 2.0" }
  message = "a scale set is now an azurerm_linux_virtual_machine_scale_set or an azurerm_windows_virtual_machine_scale_set; the provider cannot move a state, so forget the old address with a removed block that has destroy = false, and import the new one"
}

rule "azurerm-policy-assignment" {
  match   = ["azurerm_policy_assignment", "azurerm_policy_remediation"]
  needs   = { azurerm = ">= 3.0" }
  message = "this now has a type for each scope, such as azurerm_subscription_policy_assignment; the provider cannot move a state, so forget the old address with a removed block that has destroy = false, and import the new one"
}

rule "azurerm-traffic-manager-endpoint" {
  match   = "azurerm_traffic_manager_endpoint"
  needs   = { azurerm = ">= 3.0" }
  message = "an endpoint now has a type for each kind, such as azurerm_traffic_manager_azure_endpoint; the provider cannot move a state, so forget the old address with a removed block that has destroy = false, and import the new one"
}

rule "azurerm-sql-administrator" {
  match   = "azurerm_sql_active_directory_administrator"
  needs   = { azurerm = ">= 4.0" }
  message = "this type is gone; write the azuread_administrator block of azurerm_mssql_server, and forget this address with a removed block that has destroy = false"
}

rule "azurerm-servicebus-network-rule-set" {
  match   = "azurerm_servicebus_namespace_network_rule_set"
  needs   = { azurerm = ">= 4.0" }
  message = "this type is gone; write the network_rule_set block of the namespace, and forget this address with a removed block that has destroy = false"
}

rule "azurerm-mysql-single-server" {
  match = [
    "azurerm_mysql_server",
    "azurerm_mysql_database",
    "azurerm_mysql_configuration",
    "azurerm_mysql_firewall_rule",
    "azurerm_mysql_virtual_network_rule",
    "azurerm_mysql_server_key",
    "azurerm_mysql_active_directory_administrator",
    "azurerm_mariadb_server",
    "azurerm_mariadb_database",
    "azurerm_mariadb_configuration",
    "azurerm_mariadb_firewall_rule",
    "azurerm_mariadb_virtual_network_rule",
    "data.azurerm_mysql_server",
    "data.azurerm_mariadb_server",
  ]

  needs   = { azurerm = ">= 4.0" }
  message = "Azure has retired MariaDB and single servers of MySQL; migrate the data to an azurerm_mysql_flexible_server"
}

rule "azurerm-azuread" {
  match = [
    "azurerm_azuread_application",
    "azurerm_azuread_service_principal",
    "azurerm_azuread_service_principal_password",
    "data.azurerm_azuread_application",
    "data.azurerm_azuread_service_principal",
  ]

  needs   = { azurerm = ">= 2.0" }
  message = "this type now belongs to the hashicorp/azuread provider"
}

rule "azurerm-retired-services" {
  match = [
    "azurerm_container_service",
    "azurerm_app_service_environment",
    "data.azurerm_app_service_environment",
    "azurerm_integration_service_environment",
    "azurerm_data_lake_store",
    "azurerm_data_lake_store_file",
    "azurerm_data_lake_store_firewall_rule",
    "azurerm_data_lake_analytics_account",
    "azurerm_data_lake_analytics_firewall_rule",
    "azurerm_media_services",
    "azurerm_media_services_account",
    "azurerm_media_asset",
    "azurerm_monitor_log_profile",
    "azurerm_scheduler_job",
    "azurerm_scheduler_job_collection",
    "azurerm_devspace_controller",
  ]

  needs   = { azurerm = ">= 4.0" }
  message = "Azure has retired this service or this version of it, and the provider no longer has the type"
}
