resource "azurerm_cosmosdb_account" "cosmosdb_account_enable_free_tier" {
  enable_free_tier = true
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_enable_automatic_failover" {
  enable_automatic_failover = true
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_enable_multiple_write_locations" {
  enable_multiple_write_locations = true
}

resource "azurerm_cosmosdb_account" "cosmosdb_master_keys" {}

output "cosmosdb_master_keys" {
  value = azurerm_cosmosdb_account.cosmosdb_master_keys.primary_master_key
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_connection_strings" {}

output "cosmosdb_account_connection_strings" {
  value = azurerm_cosmosdb_account.cosmosdb_account_connection_strings.connection_strings
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_prefix" {
  geo_location {
    prefix = "example"
  }
}

resource "azurerm_cosmosdb_sql_container" "cosmosdb_sql_container_partition_key_path" {
  partition_key_path = "/id"
}

output "cosmosdb_sql_container_partition_key_path" {
  value = azurerm_cosmosdb_sql_container.cosmosdb_sql_container_partition_key_path.partition_key_path
}

resource "azurerm_redis_cache" "redis_cache_enable_non_ssl_port" {
  enable_non_ssl_port = true
}

resource "azurerm_redis_cache" "redis_cache_enable_authentication" {
  redis_configuration {
    enable_authentication = true
  }
}

resource "azurerm_redis_enterprise_database" "redis_enterprise_database_resource_group_name" {
  resource_group_name = "example"
}

resource "azurerm_mssql_server" "mssql_server_identity" {
  identity {
    user_assigned_identity_ids = ["example"]
  }
}

resource "azurerm_mssql_server" "mssql_server_auditing" {
  extended_auditing_policy {
    retention_in_days = 30
  }
}

resource "azurerm_mssql_database" "mssql_database_auditing" {
  extended_auditing_policy {
    retention_in_days = 30
  }
}

resource "azurerm_mssql_database" "mssql_database_use_server_default" {
  threat_detection_policy {
    use_server_default = "example"
  }
}

resource "azurerm_mssql_managed_database" "mssql_managed_immutable_backups" {
  long_term_retention_policy {
    immutable_backups_enabled = true
  }
}

resource "azurerm_mssql_virtual_machine" "mssql_vm_backup_encryption" {
  auto_backup {
    encryption_enabled = true
  }
}

resource "azurerm_postgresql_server" "postgresql_server_ssl_enforcement" {
  ssl_enforcement = "Enabled"
}

resource "azurerm_postgresql_server" "postgresql_storage_profile" {
  storage_profile {
    storage_mb           = 5120
    geo_redundant_backup = "Disabled"
  }
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_disk_encryption" {
  enable_disk_encryption = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_streaming_ingest" {
  enable_streaming_ingest = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_purge" {
  enable_purge = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_auto_stop" {
  enable_auto_stop = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_engine" {
  engine = "V3"
}

resource "azurerm_kusto_attached_database_configuration" "kusto_attached_cluster" {
  cluster_resource_id = "example"
}

resource "azurerm_kusto_eventgrid_data_connection" "kusto_eventgrid_subscription" {
  eventgrid_resource_id = "example"
}

resource "azurerm_kusto_eventgrid_data_connection" "kusto_eventgrid_identity" {
  managed_identity_resource_id = "example"
}
