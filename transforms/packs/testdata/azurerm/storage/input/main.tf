variable "account_id" {}

variable "account_name" {}

variable "share_url" {}

variable "vault_id" {}

resource "azurerm_key_vault_key" "main" {}

resource "azurerm_storage_account" "main" {}

resource "azurerm_storage_share" "main" {}

resource "azurerm_storage_table" "main" {}

resource "azurerm_storage_account" "storage_https_only" {
  enable_https_traffic_only = true
}

resource "azurerm_storage_account" "storage_public_access" {
  allow_blob_public_access = true
}

resource "azurerm_storage_account" "storage_encryption" {
  enable_blob_encryption = true
  enable_file_encryption = true
}

resource "azurerm_storage_account" "storage_encryption_source" {
  account_encryption_source = "Microsoft.Storage"
}

resource "azurerm_storage_account" "storage_threat_protection" {
  enable_advanced_threat_protection = true
}

resource "azurerm_storage_account" "storage_static_website" {
  static_website {
    index_document = "index.html"
  }
}

resource "azurerm_storage_container" "storage_resource_group" {
  resource_group_name = "example"
}

resource "azurerm_storage_blob" "storage_blob_attempts" {
  attempts = 1
}

resource "azurerm_storage_account_network_rules" "storage_network_rules_account" {
  storage_account_name = azurerm_storage_account.main.name
  resource_group_name  = "example"
}

output "storage_network_rules_account" {
  value = azurerm_storage_account_network_rules.storage_network_rules_account.storage_account_name
}

resource "azurerm_storage_share_file" "storage_share_id" {
  storage_share_id = var.share_url
}

resource "azurerm_storage_share_directory" "storage_share_directory_share_name" {
  share_name           = azurerm_storage_share.main.name
  storage_account_name = "example"
}

resource "azurerm_storage_table_entity" "storage_table_entity_table_name" {
  table_name           = azurerm_storage_table.main.name
  storage_account_name = "example"
}

resource "azurerm_netapp_volume" "netapp_volume_protocol" {
  export_policy_rule {
    protocols_enabled = ["NFSv3"]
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
  retention_duration = "P30D"
}

resource "azurerm_backup_policy_vm" "unsupported_tags" {
  tags = { team = "a" }
}

resource "azurerm_recovery_services_vault" "recovery_vault_soft_delete" {
  soft_delete_enabled = true
}

resource "azurerm_storage_container" "storage_container_account" {
  storage_account_name = azurerm_storage_account.main.name
}

output "storage_container_account_resource_manager_id" {
  value = azurerm_storage_container.storage_container_account.resource_manager_id
}

output "storage_container_account_storage_account_name" {
  value = azurerm_storage_container.storage_container_account.storage_account_name
}

resource "azurerm_storage_queue" "storage_queue_account" {
  storage_account_name = azurerm_storage_account.main.name
}

output "storage_queue_account_id" {
  value = azurerm_storage_queue.storage_queue_account.id
}

output "storage_queue_account_resource_manager_id" {
  value = azurerm_storage_queue.storage_queue_account.resource_manager_id
}

resource "azurerm_storage_share" "storage_share_account" {
  storage_account_name = azurerm_storage_account.main.name
}

output "storage_share_account" {
  value = azurerm_storage_share.storage_share_account.id
}

resource "azurerm_storage_share" "storage_share_scope" {
  storage_account_name = var.account_name
}

output "storage_share_scope" {
  value = azurerm_storage_share.storage_share_scope.resource_manager_id
}

data "azurerm_storage_queue" "data_storage_queue_account" {
  storage_account_name = azurerm_storage_account.main.name
}

resource "azurerm_storage_container" "storage_resource_manager_id" {
  storage_account_id = var.account_id
}

output "storage_resource_manager_id" {
  value = azurerm_storage_container.storage_resource_manager_id.resource_manager_id
}

resource "azurerm_storage_account" "storage_queue_properties" {
  queue_properties {
    hour_metrics {
      enabled = true
      version = "1.0"
    }
    minute_metrics {
      enabled = false
      version = "1.0"
    }
  }
}

resource "azurerm_storage_account_customer_managed_key" "storage_latest_key" {
  key_vault_id = var.vault_id
  key_name     = azurerm_key_vault_key.main.name
}

resource "azurerm_storage_account_customer_managed_key" "storage_pinned_key" {
  key_vault_id = var.vault_id
  key_name     = azurerm_key_vault_key.main.name
  key_version  = azurerm_key_vault_key.main.version
}

variable "is_public" {
  default = null
}

resource "azurerm_storage_account" "optional_public_access" {
  allow_blob_public_access = var.is_public
}

data "azurerm_storage_account" "public_access" {}

output "public_access" {
  value = [
    azurerm_storage_account.optional_public_access.allow_blob_public_access,
    data.azurerm_storage_account.public_access.allow_blob_public_access,
  ]
}
