variable "object_id" {}

variable "tenant_id" {}

resource "azurerm_data_factory" "main" {}

resource "azurerm_data_factory_dataset_azure_blob" "data_factory_name" {
  data_factory_name   = azurerm_data_factory.main.name
  resource_group_name = "example"
}

output "data_factory_name" {
  value = azurerm_data_factory_dataset_azure_blob.data_factory_name.data_factory_name
}

resource "azurerm_data_factory_linked_service_azure_databricks" "data_factory_databricks_workspace" {
  msi_work_space_resource_id = "example"
}

resource "azurerm_data_factory_linked_service_azure_blob_storage" "data_factory_blob_sas_token" {
  key_vault_sas_token {
    linked_service_name = "vault"
    secret_name         = "sas"
  }
}

resource "azurerm_data_factory_dataset_snowflake" "data_factory_snowflake_columns" {
  structure_column {
    name = "id"
  }
}

resource "azurerm_data_factory_integration_runtime_self_hosted" "data_factory_primary_key" {}

output "data_factory_primary_key" {
  value = azurerm_data_factory_integration_runtime_self_hosted.data_factory_primary_key.auth_key_1
}

resource "azurerm_data_factory_integration_runtime_self_hosted" "data_factory_secondary_key" {}

output "data_factory_secondary_key" {
  value = azurerm_data_factory_integration_runtime_self_hosted.data_factory_secondary_key.auth_key_2
}

resource "azurerm_analysis_services_server" "analysis_services_power_bi" {
  enable_power_bi_service = true
}

resource "azurerm_synapse_workspace" "synapse_aad_admin" {
  aad_admin {
    login     = "admins"
    object_id = var.object_id
    tenant_id = var.tenant_id
  }
}

resource "azurerm_synapse_workspace" "synapse_sql_aad_admin" {
  sql_aad_admin {
    login     = "admins"
    object_id = var.object_id
    tenant_id = var.tenant_id
  }
}

resource "azurerm_synapse_workspace_key" "synapse_key_name" {
  cusomter_managed_key_name = "example"
}

resource "azurerm_purview_account" "purview_account_sku_name" {
  sku_name = "example"
}

resource "azurerm_hdinsight_hadoop_cluster" "hdinsight_gateway" {
  gateway {
    enabled = true
  }
}

resource "azurerm_cognitive_account" "cognitive_outbound_access" {
  outbound_network_access_restrited = true
}

resource "azurerm_cognitive_deployment" "cognitive_deployment_scale" {
  scale {
    type     = "Standard"
    capacity = 10
  }
}
