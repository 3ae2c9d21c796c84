rule "azurerm-data-factory-name" {
  match = [
    "azurerm_data_factory_dataset_azure_blob",
    "azurerm_data_factory_dataset_binary",
    "azurerm_data_factory_dataset_cosmosdb_sqlapi",
    "azurerm_data_factory_dataset_delimited_text",
    "azurerm_data_factory_dataset_http",
    "azurerm_data_factory_dataset_json",
    "azurerm_data_factory_dataset_mysql",
    "azurerm_data_factory_dataset_parquet",
    "azurerm_data_factory_dataset_postgresql",
    "azurerm_data_factory_dataset_snowflake",
    "azurerm_data_factory_dataset_sql_server_table",
    "azurerm_data_factory_integration_runtime_azure",
    "azurerm_data_factory_integration_runtime_azure_ssis",
    "azurerm_data_factory_integration_runtime_self_hosted",
    "azurerm_data_factory_linked_service_azure_blob_storage",
    "azurerm_data_factory_linked_service_azure_databricks",
    "azurerm_data_factory_linked_service_azure_file_storage",
    "azurerm_data_factory_linked_service_azure_function",
    "azurerm_data_factory_linked_service_azure_sql_database",
    "azurerm_data_factory_linked_service_azure_table_storage",
    "azurerm_data_factory_linked_service_cosmosdb",
    "azurerm_data_factory_linked_service_cosmosdb_mongoapi",
    "azurerm_data_factory_linked_service_data_lake_storage_gen2",
    "azurerm_data_factory_linked_service_key_vault",
    "azurerm_data_factory_linked_service_mysql",
    "azurerm_data_factory_linked_service_odata",
    "azurerm_data_factory_linked_service_postgresql",
    "azurerm_data_factory_linked_service_sftp",
    "azurerm_data_factory_linked_service_snowflake",
    "azurerm_data_factory_linked_service_sql_server",
    "azurerm_data_factory_linked_service_synapse",
    "azurerm_data_factory_linked_service_web",
    "azurerm_data_factory_pipeline",
    "azurerm_data_factory_trigger_schedule",
  ]

  needs   = { azurerm = ">= 3.0" }
  message = "data_factory_name is now data_factory_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "data_factory_name" {
    to    = "data_factory_id"
    via   = "azurerm_data_factory.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}

rule "azurerm-data-factory-databricks-workspace" {
  match   = "azurerm_data_factory_linked_service_azure_databricks"
  needs   = { azurerm = ">= 4.61" }
  message = "msi_work_space_resource_id is now msi_workspace_id"
  grade   = "safe"

  rename "msi_work_space_resource_id" { to = "msi_workspace_id" }
}

rule "azurerm-data-factory-blob-sas-token" {
  match   = "azurerm_data_factory_linked_service_azure_blob_storage"
  needs   = { azurerm = ">= 4.61" }
  message = "key_vault_sas_token is now sas_token_linked_key_vault_key"
  grade   = "safe"

  rename "key_vault_sas_token" { to = "sas_token_linked_key_vault_key" }
}

rule "azurerm-data-factory-snowflake-columns" {
  match   = "azurerm_data_factory_dataset_snowflake"
  needs   = { azurerm = ">= 2.57" }
  message = "structure_column is now schema_column; its type takes the names that Snowflake uses"

  rename "structure_column" { to = "schema_column" }
}

rule "azurerm-data-factory-primary-key" {
  match   = "azurerm_data_factory_integration_runtime_self_hosted"
  needs   = { azurerm = ">= 3.0" }
  message = "auth_key_1 is now primary_authorization_key"
  grade   = "safe"

  rename "auth_key_1" { to = "primary_authorization_key" }
}

rule "azurerm-data-factory-secondary-key" {
  match   = "azurerm_data_factory_integration_runtime_self_hosted"
  needs   = { azurerm = ">= 3.0" }
  message = "auth_key_2 is now secondary_authorization_key"
  grade   = "safe"

  rename "auth_key_2" { to = "secondary_authorization_key" }
}

rule "azurerm-analysis-services-power-bi" {
  match   = "azurerm_analysis_services_server"
  needs   = { azurerm = ">= 4.0" }
  message = "enable_power_bi_service is now power_bi_service_enabled"
  grade   = "safe"

  rename "enable_power_bi_service" { to = "power_bi_service_enabled" }
}

rule "azurerm-synapse-aad-admin" {
  match   = "azurerm_synapse_workspace"
  needs   = { azurerm = ">= 4.0" }
  message = "aad_admin is now an azurerm_synapse_workspace_aad_admin; the plan creates it, which sets the same administrator again"

  extract "aad_admin" {
    to     = "azurerm_synapse_workspace_aad_admin"
    link   = { synapse_workspace_id = "id" }
    unwrap = true
  }
}

rule "azurerm-synapse-sql-aad-admin" {
  match   = "azurerm_synapse_workspace"
  needs   = { azurerm = ">= 4.0" }
  message = "sql_aad_admin is now an azurerm_synapse_workspace_sql_aad_admin; the plan creates it, which sets the same administrator again"

  extract "sql_aad_admin" {
    to     = "azurerm_synapse_workspace_sql_aad_admin"
    link   = { synapse_workspace_id = "id" }
    unwrap = true
  }
}

rule "azurerm-synapse-key-name" {
  match   = "azurerm_synapse_workspace_key"
  needs   = { azurerm = ">= 3.0" }
  message = "cusomter_managed_key_name is now customer_managed_key_name"
  grade   = "safe"

  rename "cusomter_managed_key_name" { to = "customer_managed_key_name" }
}

rule "azurerm-purview-account-sku-name" {
  match   = "azurerm_purview_account"
  needs   = { azurerm = ">= 3.0" }
  message = "sku_name is gone; Azure sizes the account by itself"
  grade   = "safe"

  remove "sku_name" {}
}

rule "azurerm-hdinsight-gateway" {
  match = [
    "azurerm_hdinsight_hadoop_cluster",
    "azurerm_hdinsight_hbase_cluster",
    "azurerm_hdinsight_interactive_query_cluster",
    "azurerm_hdinsight_kafka_cluster",
    "azurerm_hdinsight_spark_cluster",
  ]

  needs   = { azurerm = ">= 3.0" }
  message = "enabled is gone; a gateway is always on"
  grade   = "safe"

  remove "gateway.enabled" {}
}

rule "azurerm-cognitive-outbound-access" {
  match   = "azurerm_cognitive_account"
  needs   = { azurerm = ">= 2.96" }
  message = "outbound_network_access_restrited is now outbound_network_access_restricted"
  grade   = "safe"

  rename "outbound_network_access_restrited" { to = "outbound_network_access_restricted" }
}

rule "azurerm-cognitive-deployment-scale" {
  match   = "azurerm_cognitive_deployment"
  needs   = { azurerm = ">= 4.0" }
  message = "scale is now sku, and its type is the name"
  grade   = "safe"

  rename "scale" { to = "sku" }
  rename "sku.type" { to = "name" }
}
