rule "azurerm-cosmosdb-account-enable-free-tier" {
  match   = ["azurerm_cosmosdb_account", "data.azurerm_cosmosdb_account"]
  needs   = { azurerm = ">= 3.99" }
  message = "enable_free_tier is now free_tier_enabled"
  grade   = "safe"

  rename "enable_free_tier" { to = "free_tier_enabled" }
}

rule "azurerm-cosmosdb-account-enable-automatic-failover" {
  match   = ["azurerm_cosmosdb_account", "data.azurerm_cosmosdb_account"]
  needs   = { azurerm = ">= 3.99" }
  message = "enable_automatic_failover is now automatic_failover_enabled"
  grade   = "safe"

  rename "enable_automatic_failover" { to = "automatic_failover_enabled" }
}

rule "azurerm-cosmosdb-account-enable-multiple-write-locations" {
  match   = ["azurerm_cosmosdb_account", "data.azurerm_cosmosdb_account"]
  needs   = { azurerm = ">= 3.99" }
  message = "enable_multiple_write_locations is now multiple_write_locations_enabled"
  grade   = "safe"

  rename "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
}

rule "azurerm-cosmosdb-master-keys" {
  match   = ["azurerm_cosmosdb_account", "data.azurerm_cosmosdb_account"]
  needs   = { azurerm = ">= 2.30" }
  message = "the attributes of the keys no longer have master in their names"
  grade   = "safe"

  rename "primary_master_key" { to = "primary_key" }
  rename "secondary_master_key" { to = "secondary_key" }
  rename "primary_readonly_master_key" { to = "primary_readonly_key" }
  rename "secondary_readonly_master_key" { to = "secondary_readonly_key" }
}

rule "azurerm-cosmosdb-account-connection-strings" {
  match   = ["azurerm_cosmosdb_account", "data.azurerm_cosmosdb_account"]
  needs   = { azurerm = ">= 4.0" }
  message = "connection_strings is gone; read primary_sql_connection_string, primary_mongodb_connection_string or one of their relatives"
  grade   = "manual"

  remove "connection_strings" {}
}

rule "azurerm-cosmosdb-account-prefix" {
  match   = "azurerm_cosmosdb_account"
  needs   = { azurerm = ">= 3.0" }
  message = "prefix is gone; Azure ignores it"
  grade   = "safe"

  remove "geo_location.prefix" {}
}

rule "azurerm-cosmosdb-sql-container-partition-key-path" {
  match   = "azurerm_cosmosdb_sql_container"
  needs   = { azurerm = ">= 3.109" }
  message = "partition_key_path is now partition_key_paths, a list"
  grade   = "safe"

  rename "partition_key_path" {
    to    = "partition_key_paths"
    value = [old]
    read  = new[0]
  }
}

rule "azurerm-redis-cache-enable-non-ssl-port" {
  match   = ["azurerm_redis_cache", "data.azurerm_redis_cache"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_non_ssl_port is now non_ssl_port_enabled"
  grade   = "safe"

  rename "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
}

rule "azurerm-redis-cache-enable-authentication" {
  match   = ["azurerm_redis_cache", "data.azurerm_redis_cache"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_authentication is now authentication_enabled"
  grade   = "safe"

  rename "redis_configuration.enable_authentication" { to = "authentication_enabled" }
}

rule "azurerm-redis-enterprise-database-resource-group-name" {
  match   = "azurerm_redis_enterprise_database"
  needs   = { azurerm = ">= 4.0" }
  message = "resource_group_name is gone; cluster_id names the group"
  grade   = "safe"

  remove "resource_group_name" {}
}

rule "azurerm-mssql-server-identity" {
  match   = ["azurerm_mssql_server", "data.azurerm_mssql_server"]
  needs   = { azurerm = ">= 3.0" }
  message = "user_assigned_identity_ids is now identity_ids"
  grade   = "safe"

  rename "identity.user_assigned_identity_ids" { to = "identity_ids" }
}

rule "azurerm-mssql-server-auditing" {
  match   = "azurerm_mssql_server"
  needs   = { azurerm = ">= 3.0" }
  message = "extended_auditing_policy is now an azurerm_mssql_server_extended_auditing_policy; the plan creates it, and where auditing is on already you must import it instead"

  extract "extended_auditing_policy" {
    to     = "azurerm_mssql_server_extended_auditing_policy"
    link   = { server_id = "id" }
    unwrap = true
  }
}

rule "azurerm-mssql-database-auditing" {
  match   = "azurerm_mssql_database"
  needs   = { azurerm = ">= 3.0" }
  message = "extended_auditing_policy is now an azurerm_mssql_database_extended_auditing_policy; the plan creates it, and where auditing is on already you must import it instead"

  extract "extended_auditing_policy" {
    to     = "azurerm_mssql_database_extended_auditing_policy"
    link   = { database_id = "id" }
    unwrap = true
  }
}

rule "azurerm-mssql-database-use-server-default" {
  match   = "azurerm_mssql_database"
  needs   = { azurerm = ">= 3.0" }
  message = "use_server_default is gone; Azure ignores it"
  grade   = "safe"

  remove "threat_detection_policy.use_server_default" {}
}

rule "azurerm-mssql-managed-immutable-backups" {
  match   = "azurerm_mssql_managed_database"
  needs   = { azurerm = ">= 4.0" }
  message = "immutable_backups_enabled is deprecated; it has no effect, so do not count on the backups being immutable"

  remove "long_term_retention_policy.immutable_backups_enabled" {}
}

rule "azurerm-mssql-vm-backup-encryption" {
  match   = "azurerm_mssql_virtual_machine"
  needs   = { azurerm = ">= 4.20" }
  message = "encryption_enabled is deprecated; backups are encrypted exactly when encryption_password is set"

  remove "auto_backup.encryption_enabled" {}
}

rule "azurerm-postgresql-server-ssl-enforcement" {
  match   = "azurerm_postgresql_server"
  needs   = { azurerm = ">= 2.8" }
  message = "ssl_enforcement is now ssl_enforcement_enabled"
  grade   = "safe"

  rename "ssl_enforcement" {
    to    = "ssl_enforcement_enabled"
    value = lower(old) == "enabled"
  }
}

rule "azurerm-postgresql-storage-profile" {
  match   = "azurerm_postgresql_server"
  needs   = { azurerm = ">= 2.8" }
  message = "the settings of storage_profile are now arguments of the server"
  grade   = "safe"

  flatten "storage_profile" {}
  rename "auto_grow" {
    to    = "auto_grow_enabled"
    value = lower(old) == "enabled"
  }
  rename "geo_redundant_backup" {
    to    = "geo_redundant_backup_enabled"
    value = lower(old) == "enabled"
  }
}

rule "azurerm-kusto-cluster-enable-disk-encryption" {
  match   = "azurerm_kusto_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "enable_disk_encryption is now disk_encryption_enabled"
  grade   = "safe"

  rename "enable_disk_encryption" { to = "disk_encryption_enabled" }
}

rule "azurerm-kusto-cluster-enable-streaming-ingest" {
  match   = "azurerm_kusto_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "enable_streaming_ingest is now streaming_ingestion_enabled"
  grade   = "safe"

  rename "enable_streaming_ingest" { to = "streaming_ingestion_enabled" }
}

rule "azurerm-kusto-cluster-enable-purge" {
  match   = "azurerm_kusto_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "enable_purge is now purge_enabled"
  grade   = "safe"

  rename "enable_purge" { to = "purge_enabled" }
}

rule "azurerm-kusto-cluster-enable-auto-stop" {
  match   = "azurerm_kusto_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "enable_auto_stop is now auto_stop_enabled"
  grade   = "safe"

  rename "enable_auto_stop" { to = "auto_stop_enabled" }
}

rule "azurerm-kusto-cluster-engine" {
  match   = "azurerm_kusto_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "engine is gone; Azure ignores it"
  grade   = "safe"

  remove "engine" {}
}

rule "azurerm-kusto-attached-cluster" {
  match   = "azurerm_kusto_attached_database_configuration"
  needs   = { azurerm = ">= 4.20" }
  message = "cluster_resource_id is now cluster_id"
  grade   = "safe"

  rename "cluster_resource_id" { to = "cluster_id" }
}

rule "azurerm-kusto-eventgrid-subscription" {
  match   = "azurerm_kusto_eventgrid_data_connection"
  needs   = { azurerm = ">= 4.20" }
  message = "eventgrid_resource_id is now eventgrid_event_subscription_id"
  grade   = "safe"

  rename "eventgrid_resource_id" { to = "eventgrid_event_subscription_id" }
}

rule "azurerm-kusto-eventgrid-identity" {
  match   = "azurerm_kusto_eventgrid_data_connection"
  needs   = { azurerm = ">= 4.20" }
  message = "managed_identity_resource_id is now managed_identity_id"
  grade   = "safe"

  rename "managed_identity_resource_id" { to = "managed_identity_id" }
}
