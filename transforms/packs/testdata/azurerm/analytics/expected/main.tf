variable "object_id" {}

variable "tenant_id" {}

resource "azurerm_data_factory" "main" {}

resource "azurerm_data_factory_dataset_azure_blob" "data_factory_name" {
  data_factory_id = azurerm_data_factory.main.id
}

output "data_factory_name" {
  value = basename(azurerm_data_factory_dataset_azure_blob.data_factory_name.data_factory_id)
}

resource "azurerm_data_factory_linked_service_azure_databricks" "data_factory_databricks_workspace" {
  msi_workspace_id = "example"
}

resource "azurerm_data_factory_linked_service_azure_blob_storage" "data_factory_blob_sas_token" {
  sas_token_linked_key_vault_key {
    linked_service_name = "vault"
    secret_name         = "sas"
  }
}

resource "azurerm_data_factory_dataset_snowflake" "data_factory_snowflake_columns" {
  schema_column {
    name = "id"
  }
}

resource "azurerm_data_factory_integration_runtime_self_hosted" "data_factory_primary_key" {}

output "data_factory_primary_key" {
  value = azurerm_data_factory_integration_runtime_self_hosted.data_factory_primary_key.primary_authorization_key
}

resource "azurerm_data_factory_integration_runtime_self_hosted" "data_factory_secondary_key" {}

output "data_factory_secondary_key" {
  value = azurerm_data_factory_integration_runtime_self_hosted.data_factory_secondary_key.secondary_authorization_key
}

resource "azurerm_analysis_services_server" "analysis_services_power_bi" {
  power_bi_service_enabled = true
}

resource "azurerm_synapse_workspace" "synapse_aad_admin" {
}

resource "azurerm_synapse_workspace_aad_admin" "synapse_aad_admin" {
  synapse_workspace_id = azurerm_synapse_workspace.synapse_aad_admin.id

  login     = "admins"
  object_id = var.object_id
  tenant_id = var.tenant_id
}

resource "azurerm_synapse_workspace" "synapse_sql_aad_admin" {
}

resource "azurerm_synapse_workspace_sql_aad_admin" "synapse_sql_aad_admin" {
  synapse_workspace_id = azurerm_synapse_workspace.synapse_sql_aad_admin.id

  login     = "admins"
  object_id = var.object_id
  tenant_id = var.tenant_id
}

resource "azurerm_synapse_workspace_key" "synapse_key_name" {
  customer_managed_key_name = "example"
}

resource "azurerm_purview_account" "purview_account_sku_name" {
}

resource "azurerm_hdinsight_hadoop_cluster" "hdinsight_gateway" {
  gateway {
  }
}

resource "azurerm_cognitive_account" "cognitive_outbound_access" {
  outbound_network_access_restricted = true
}

resource "azurerm_cognitive_deployment" "cognitive_deployment_scale" {
  sku {
    name     = "Standard"
    capacity = 10
  }
}
