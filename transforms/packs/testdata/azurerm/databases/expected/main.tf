resource "azurerm_cosmosdb_account" "cosmosdb_account_enable_free_tier" {
  free_tier_enabled = true
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_enable_automatic_failover" {
  automatic_failover_enabled = true
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_enable_multiple_write_locations" {
  multiple_write_locations_enabled = true
}

resource "azurerm_cosmosdb_account" "cosmosdb_master_keys" {}

output "cosmosdb_master_keys" {
  value = azurerm_cosmosdb_account.cosmosdb_master_keys.primary_key
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_connection_strings" {}

output "cosmosdb_account_connection_strings" {
  value = azurerm_cosmosdb_account.cosmosdb_account_connection_strings.connection_strings
}

resource "azurerm_cosmosdb_account" "cosmosdb_account_prefix" {
  geo_location {
  }
}

resource "azurerm_cosmosdb_sql_container" "cosmosdb_sql_container_partition_key_path" {
  partition_key_paths = ["/id"]
}

output "cosmosdb_sql_container_partition_key_path" {
  value = azurerm_cosmosdb_sql_container.cosmosdb_sql_container_partition_key_path.partition_key_paths[0]
}

resource "azurerm_redis_cache" "redis_cache_enable_non_ssl_port" {
  non_ssl_port_enabled = true
}

resource "azurerm_redis_cache" "redis_cache_enable_authentication" {
  redis_configuration {
    authentication_enabled = true
  }
}

resource "azurerm_redis_enterprise_database" "redis_enterprise_database_resource_group_name" {
}

resource "azurerm_mssql_server" "mssql_server_identity" {
  identity {
    identity_ids = ["example"]
  }
}

resource "azurerm_mssql_server" "mssql_server_auditing" {
}

resource "azurerm_mssql_server_extended_auditing_policy" "mssql_server_auditing" {
  server_id = azurerm_mssql_server.mssql_server_auditing.id

  retention_in_days = 30
}

resource "azurerm_mssql_database" "mssql_database_auditing" {
}

resource "azurerm_mssql_database_extended_auditing_policy" "mssql_database_auditing" {
  database_id = azurerm_mssql_database.mssql_database_auditing.id

  retention_in_days = 30
}

resource "azurerm_mssql_database" "mssql_database_use_server_default" {
  threat_detection_policy {
  }
}

resource "azurerm_mssql_managed_database" "mssql_managed_immutable_backups" {
  long_term_retention_policy {
  }
}

resource "azurerm_mssql_virtual_machine" "mssql_vm_backup_encryption" {
  auto_backup {
  }
}

resource "azurerm_postgresql_server" "postgresql_server_ssl_enforcement" {
  ssl_enforcement_enabled = true
}

resource "azurerm_postgresql_server" "postgresql_storage_profile" {
  storage_mb                   = 5120
  geo_redundant_backup_enabled = false
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_disk_encryption" {
  disk_encryption_enabled = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_streaming_ingest" {
  streaming_ingestion_enabled = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_purge" {
  purge_enabled = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_enable_auto_stop" {
  auto_stop_enabled = true
}

resource "azurerm_kusto_cluster" "kusto_cluster_engine" {
}

resource "azurerm_kusto_attached_database_configuration" "kusto_attached_cluster" {
  cluster_id = "example"
}

resource "azurerm_kusto_eventgrid_data_connection" "kusto_eventgrid_subscription" {
  eventgrid_event_subscription_id = "example"
}

resource "azurerm_kusto_eventgrid_data_connection" "kusto_eventgrid_identity" {
  managed_identity_id = "example"
}
