variable "account_id" {}

variable "account_name" {}

variable "share_url" {}

variable "vault_id" {}

resource "azurerm_key_vault_key" "main" {}

resource "azurerm_storage_account" "main" {}

resource "azurerm_storage_share" "main" {}

resource "azurerm_storage_table" "main" {}

resource "azurerm_storage_account" "storage_https_only" {
  https_traffic_only_enabled = true
}

resource "azurerm_storage_account" "storage_public_access" {
  allow_nested_items_to_be_public = true
}

resource "azurerm_storage_account" "storage_encryption" {
}

resource "azurerm_storage_account" "storage_encryption_source" {
}

resource "azurerm_storage_account" "storage_threat_protection" {
  enable_advanced_threat_protection = true
}

resource "azurerm_storage_account" "storage_static_website" {
}

resource "azurerm_storage_account_static_website" "storage_static_website" {
  storage_account_id = azurerm_storage_account.storage_static_website.id

  index_document = "index.html"
}

resource "azurerm_storage_container" "storage_resource_group" {
}

resource "azurerm_storage_blob" "storage_blob_attempts" {
}

resource "azurerm_storage_account_network_rules" "storage_network_rules_account" {
  storage_account_id = azurerm_storage_account.main.id
}

output "storage_network_rules_account" {
  value = basename(azurerm_storage_account_network_rules.storage_network_rules_account.storage_account_id)
}

resource "azurerm_storage_share_file" "storage_share_id" {
  storage_share_url = var.share_url
}

resource "azurerm_storage_share_directory" "storage_share_directory_share_name" {
  storage_share_url = azurerm_storage_share.main.url
}

resource "azurerm_storage_table_entity" "storage_table_entity_table_name" {
  storage_table_id = azurerm_storage_table.main.id
}

resource "azurerm_netapp_volume" "netapp_volume_protocol" {
  export_policy_rule {
    protocol = ["NFSv3"]
  }
}

resource "azurerm_netapp_volume" "netapp_volume_protocol_flags" {
  export_policy_rule {
    cifs_enabled  = true
    nfsv3_enabled = true
    nfsv4_enabled = true
  }
}

resource "azurerm_data_protection_backup_policy_blob_storage" "backup_blob_retention" {
  operational_default_retention_duration = "P30D"
}

resource "azurerm_backup_policy_vm" "unsupported_tags" {
}

resource "azurerm_recovery_services_vault" "recovery_vault_soft_delete" {
}

resource "azurerm_storage_container" "storage_container_account" {
  storage_account_id = azurerm_storage_account.main.id
}

output "storage_container_account_resource_manager_id" {
  value = azurerm_storage_container.storage_container_account.id
}

output "storage_container_account_storage_account_name" {
  value = basename(azurerm_storage_container.storage_container_account.storage_account_id)
}

resource "azurerm_storage_queue" "storage_queue_account" {
  storage_account_id = azurerm_storage_account.main.id
}

output "storage_queue_account_id" {
  value = azurerm_storage_queue.storage_queue_account.url
}

output "storage_queue_account_resource_manager_id" {
  value = azurerm_storage_queue.storage_queue_account.id
}

resource "azurerm_storage_share" "storage_share_account" {
  storage_account_id = azurerm_storage_account.main.id
}

output "storage_share_account" {
  value = azurerm_storage_share.storage_share_account.url
}

resource "azurerm_storage_share" "storage_share_scope" {
  storage_account_name = var.account_name
}

output "storage_share_scope" {
  value = azurerm_storage_share.storage_share_scope.rbac_scope_id
}

data "azurerm_storage_queue" "data_storage_queue_account" {
  storage_account_id = azurerm_storage_account.main.id
}

resource "azurerm_storage_container" "storage_resource_manager_id" {
  storage_account_id = var.account_id
}

output "storage_resource_manager_id" {
  value = azurerm_storage_container.storage_resource_manager_id.id
}

resource "azurerm_storage_account" "storage_queue_properties" {
}

resource "azurerm_storage_account_queue_properties" "storage_queue_properties" {
  storage_account_id = azurerm_storage_account.storage_queue_properties.id

  hour_metrics {
    version = "1.0"
  }
}

resource "azurerm_storage_account_customer_managed_key" "storage_latest_key" {
  key_vault_key_id = azurerm_key_vault_key.main.versionless_id
}

resource "azurerm_storage_account_customer_managed_key" "storage_pinned_key" {
  key_vault_key_id = azurerm_key_vault_key.main.id
}

variable "is_public" {
  default = null
}

resource "azurerm_storage_account" "optional_public_access" {
  allow_nested_items_to_be_public = var.is_public == null ? false : var.is_public
}

data "azurerm_storage_account" "public_access" {}

output "public_access" {
  value = [
    azurerm_storage_account.optional_public_access.allow_nested_items_to_be_public,
    data.azurerm_storage_account.public_access.allow_nested_items_to_be_public,
  ]
}
