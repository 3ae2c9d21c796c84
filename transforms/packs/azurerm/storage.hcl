rule "azurerm-storage-https-only" {
  match   = ["azurerm_storage_account", "data.azurerm_storage_account"]
  needs   = { azurerm = ">= 3.114" }
  message = "enable_https_traffic_only is now https_traffic_only_enabled"
  grade   = "safe"

  rename "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
}

# The old default was false, and the new one is true.
rule "azurerm-storage-public-access" {
  match   = "azurerm_storage_account"
  needs   = { azurerm = ">= 3.0" }
  message = "allow_blob_public_access is now allow_nested_items_to_be_public"
  grade   = "safe"

  rename "allow_blob_public_access" {
    to    = "allow_nested_items_to_be_public"
    value = old == null ? false : old
    read  = new
  }
}

rule "azurerm-data-storage-public-access" {
  match   = "data.azurerm_storage_account"
  needs   = { azurerm = ">= 3.1" }
  message = "allow_blob_public_access is now allow_nested_items_to_be_public"
  grade   = "safe"

  rename "allow_blob_public_access" { to = "allow_nested_items_to_be_public" }
}

rule "azurerm-storage-encryption" {
  match   = "azurerm_storage_account"
  needs   = { azurerm = ">= 2.0" }
  message = "enable_blob_encryption and enable_file_encryption are gone; Azure always encrypts"
  grade   = "safe"

  remove "enable_blob_encryption" {}
  remove "enable_file_encryption" {}
}

rule "azurerm-storage-encryption-source" {
  match   = "azurerm_storage_account"
  where   = { account_encryption_source = "Microsoft.Storage" }
  needs   = { azurerm = ">= 2.0" }
  message = "account_encryption_source is gone; Microsoft manages the keys unless a customer-managed key is set"
  grade   = "safe"

  remove "account_encryption_source" {}
}

rule "azurerm-storage-threat-protection" {
  match   = "azurerm_storage_account"
  needs   = { azurerm = ">= 2.0" }
  message = "enable_advanced_threat_protection is gone; write an azurerm_advanced_threat_protection"
  grade   = "manual"

  remove "enable_advanced_threat_protection" {}
}

rule "azurerm-storage-static-website" {
  match   = "azurerm_storage_account"
  needs   = { azurerm = ">= 4.9" }
  message = "static_website is now an azurerm_storage_account_static_website; the plan creates it, which sets the same website again"

  extract "static_website" {
    to     = "azurerm_storage_account_static_website"
    link   = { storage_account_id = "id" }
    unwrap = true
  }
}

rule "azurerm-storage-resource-group" {
  match = [
    "azurerm_storage_container",
    "azurerm_storage_blob",
    "azurerm_storage_queue",
    "azurerm_storage_share",
    "azurerm_storage_table",
  ]

  needs   = { azurerm = ">= 2.0" }
  message = "resource_group_name is gone; the provider finds the group from the account"
  grade   = "safe"

  remove "resource_group_name" {}
}

rule "azurerm-storage-blob-attempts" {
  match   = "azurerm_storage_blob"
  needs   = { azurerm = ">= 2.0" }
  message = "attempts is gone; it had no effect"
  grade   = "safe"

  remove "attempts" {}
}

rule "azurerm-storage-network-rules-account" {
  match   = "azurerm_storage_account_network_rules"
  needs   = { azurerm = ">= 2.78" }
  message = "storage_account_name is now storage_account_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "storage_account_name" {
    to    = "storage_account_id"
    via   = "azurerm_storage_account.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}

rule "azurerm-storage-share-id" {
  match   = ["azurerm_storage_share_file", "azurerm_storage_share_directory"]
  needs   = { azurerm = ">= 4.54" }
  message = "storage_share_id is now storage_share_url; give it the url of the share, as the id of a share that has a storage_account_id is no URL"

  rename "storage_share_id" { to = "storage_share_url" }
}

rule "azurerm-storage-share-directory-share-name" {
  match   = "azurerm_storage_share_directory"
  needs   = { azurerm = ">= 4.54" }
  message = "share_name is now storage_share_url, which also stands for storage_account_name"
  grade   = "safe"

  rename "share_name" {
    to    = "storage_share_url"
    via   = "azurerm_storage_share.name"
    value = old.url
  }
  remove "storage_account_name" {}
}

rule "azurerm-storage-table-entity-table-name" {
  match   = "azurerm_storage_table_entity"
  needs   = { azurerm = ">= 3.96" }
  message = "table_name is now storage_table_id, which also stands for storage_account_name"
  grade   = "safe"

  rename "table_name" {
    to    = "storage_table_id"
    via   = "azurerm_storage_table.name"
    value = old.id
  }
  remove "storage_account_name" {}
}

rule "azurerm-netapp-volume-protocol" {
  match   = "azurerm_netapp_volume"
  needs   = { azurerm = ">= 4.37" }
  message = "protocols_enabled is now protocol"
  grade   = "safe"

  rename "export_policy_rule.protocols_enabled" { to = "protocol" }
}

rule "azurerm-netapp-volume-protocol-flags" {
  match   = "azurerm_netapp_volume"
  needs   = { azurerm = ">= 3.0" }
  message = "cifs_enabled, nfsv3_enabled and nfsv4_enabled are gone; name the one that is on in protocol"
  grade   = "manual"

  remove "export_policy_rule.cifs_enabled" {}
  remove "export_policy_rule.nfsv3_enabled" {}
  remove "export_policy_rule.nfsv4_enabled" {}
}

rule "azurerm-backup-blob-retention" {
  match   = "azurerm_data_protection_backup_policy_blob_storage"
  needs   = { azurerm = ">= 3.107" }
  message = "retention_duration is now operational_default_retention_duration"
  grade   = "safe"

  rename "retention_duration" { to = "operational_default_retention_duration" }
}

rule "azurerm-unsupported-tags" {
  match = [
    "azurerm_backup_policy_vm",
    "azurerm_backup_protected_vm",
    "azurerm_backup_policy_file_share",
    "azurerm_netapp_snapshot",
    "azurerm_log_analytics_linked_service",
    "azurerm_log_analytics_storage_insights",
  ]

  needs   = { azurerm = ">= 3.0" }
  message = "tags is gone; Azure keeps no tags on this type"
  grade   = "safe"

  remove "tags" {}
}

rule "azurerm-recovery-vault-soft-delete" {
  match   = "azurerm_recovery_services_vault"
  where   = { soft_delete_enabled = true }
  needs   = { azurerm = ">= 4.0" }
  message = "soft_delete_enabled is deprecated, and soft delete is on without it"
  grade   = "safe"

  remove "soft_delete_enabled" {}
}

rule "azurerm-storage-container-account" {
  match   = "azurerm_storage_container"
  has     = "storage_account_name"
  needs   = { azurerm = ">= 4.20" }
  message = "storage_account_name is now storage_account_id; the plan updates the container in place, and its id changes from a URL to a Resource Manager ID, so check what reads the id"

  rename "resource_manager_id" { to = "id" }
  rename "storage_account_name" {
    to    = "storage_account_id"
    via   = "azurerm_storage_account.name"
    value = old.id
    read  = basename(new)
  }
}

rule "azurerm-storage-queue-account" {
  match   = "azurerm_storage_queue"
  has     = "storage_account_name"
  needs   = { azurerm = ">= 4.49" }
  message = "storage_account_name is now storage_account_id; the plan updates the queue in place, and its id changes from a URL to a Resource Manager ID"

  rename "id" { to = "url" }
  rename "resource_manager_id" { to = "id" }
  rename "storage_account_name" {
    to    = "storage_account_id"
    via   = "azurerm_storage_account.name"
    value = old.id
    read  = basename(new)
  }
}

rule "azurerm-storage-share-account" {
  match   = "azurerm_storage_share"
  has     = "storage_account_name"
  needs   = { azurerm = ">= 4.69" }
  message = "storage_account_name is now storage_account_id; the plan updates the share in place, and its id changes from a URL to a Resource Manager ID"

  rename "id" { to = "url" }
  rename "resource_manager_id" { to = "rbac_scope_id" }
  rename "storage_account_name" {
    to    = "storage_account_id"
    via   = "azurerm_storage_account.name"
    value = old.id
    read  = basename(new)
  }
}

rule "azurerm-storage-share-scope" {
  match   = ["azurerm_storage_share", "data.azurerm_storage_share"]
  where   = { storage_account_id = null }
  needs   = { azurerm = ">= 4.69" }
  message = "resource_manager_id is deprecated, and rbac_scope_id has the same value"
  grade   = "safe"

  rename "resource_manager_id" { to = "rbac_scope_id" }
}

rule "azurerm-data-storage-queue-account" {
  match   = "data.azurerm_storage_queue"
  has     = "storage_account_name"
  needs   = { azurerm = ">= 4.46" }
  message = "storage_account_name is now storage_account_id, and the id changes from a URL to a Resource Manager ID"

  rename "id" { to = "url" }
  rename "resource_manager_id" { to = "id" }
  rename "storage_account_name" {
    to    = "storage_account_id"
    via   = "azurerm_storage_account.name"
    value = old.id
    read  = basename(new)
  }
}

rule "azurerm-storage-resource-manager-id" {
  match = [
    "azurerm_storage_container",
    "azurerm_storage_queue",
    "azurerm_storage_share",
    "data.azurerm_storage_container",
    "data.azurerm_storage_queue",
    "data.azurerm_storage_share",
  ]

  where   = { storage_account_name = null }
  has     = "storage_account_id"
  needs   = { azurerm = ">= 4.9" }
  message = "resource_manager_id is deprecated, and with a storage_account_id it equals id"
  grade   = "safe"

  rename "resource_manager_id" { to = "id" }
}

rule "azurerm-storage-queue-properties" {
  match   = "azurerm_storage_account"
  needs   = { azurerm = ">= 4.9" }
  message = "queue_properties is now an azurerm_storage_account_queue_properties; the plan creates it, which sets the same properties again"

  extract "queue_properties" {
    to     = "azurerm_storage_account_queue_properties"
    link   = { storage_account_id = "id" }
    unwrap = true

    to_presence "hour_metrics.enabled" {}
    to_presence "minute_metrics.enabled" {}
  }
}

rule "azurerm-storage-latest-key" {
  match   = "azurerm_storage_account_customer_managed_key"
  where   = { key_version = null }
  has     = "key_name"
  needs   = { azurerm = ">= 4.58" }
  message = "key_vault_key_id now names the vault and the key; an ID without a version keeps the key rotating"

  rename "key_name" {
    to    = "key_vault_key_id"
    via   = "azurerm_key_vault_key.name"
    value = old.versionless_id
  }
  remove "key_vault_id" {}
  remove "key_vault_uri" {}
}

rule "azurerm-storage-pinned-key" {
  match   = "azurerm_storage_account_customer_managed_key"
  has     = "key_version"
  needs   = { azurerm = ">= 4.58" }
  message = "key_vault_key_id now names the vault, the key and its version"

  rename "key_version" {
    to    = "key_vault_key_id"
    via   = "azurerm_key_vault_key.version"
    value = old.id
  }
  remove "key_name" {}
  remove "key_vault_id" {}
  remove "key_vault_uri" {}
}
