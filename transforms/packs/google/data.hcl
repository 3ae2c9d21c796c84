rule "google-bucket-uniform-access" {
  match   = ["google_storage_bucket", "data.google_storage_bucket"]
  needs   = { google = ">= 3.38" }
  message = "bucket_policy_only is now uniform_bucket_level_access"
  grade   = "safe"

  rename "bucket_policy_only" { to = "uniform_bucket_level_access" }
}

rule "google-bucket-is-live" {
  match   = "google_storage_bucket"
  needs   = { google = ">= 2.4" }
  message = "is_live is now with_state"
  grade   = "safe"

  rename "lifecycle_rule.condition.is_live" {
    to    = "with_state"
    value = old ? "LIVE" : "ARCHIVED"
  }
}

rule "google-bucket-no-age" {
  match   = "google_storage_bucket"
  needs   = { google = ">= 6.0" }
  message = "no_age is now send_age_if_zero, which means the opposite; check in the plan that no rule gains or loses age = 0"

  rename "lifecycle_rule.condition.no_age" {
    to    = "send_age_if_zero"
    value = !old
  }
}

rule "google-bucket-location" {
  match   = "google_storage_bucket"
  where   = { location = null }
  needs   = { google = ">= 4.0" }
  message = "location is now required, and it was \"US\" by default"

  default "location" { value = "US" }
}

rule "google-sql-require-ssl" {
  match   = "google_sql_database_instance"
  where   = { "settings.ip_configuration.ssl_mode" = null }
  needs   = { google = ">= 5.6" }
  message = "require_ssl is now ssl_mode; SQL Server has no client certificates, and takes \"ENCRYPTED_ONLY\" for true"

  rename "settings.ip_configuration.require_ssl" {
    to    = "ssl_mode"
    value = old ? "TRUSTED_CLIENT_CERTIFICATE_REQUIRED" : "ALLOW_UNENCRYPTED_AND_ENCRYPTED"
  }
}

rule "google-sql-ssl-mode" {
  match   = "google_sql_database_instance"
  has     = "settings.ip_configuration.ssl_mode"
  needs   = { google = ">= 6.0" }
  message = "require_ssl is gone, and ssl_mode says it all"
  grade   = "safe"

  refuse "settings.ip_configuration.ssl_mode" {
    beside      = "require_ssl"
    if_computed = true
    message     = "where this is null, require_ssl is all that demands encryption; give ssl_mode a value for that case, and remove require_ssl"
  }
  remove "settings.ip_configuration.require_ssl" {}
}

rule "google-sql-first-generation" {
  match   = "google_sql_database_instance"
  needs   = { google = ">= 4.0" }
  message = "authorized_gae_applications, crash_safe_replication and replication_type are gone; only first-generation instances had them"
  grade   = "safe"

  remove "settings.authorized_gae_applications" {}
  remove "settings.crash_safe_replication" {}
  remove "settings.replication_type" {}
}

rule "google-alloydb-cluster-network" {
  match   = "google_alloydb_cluster"
  needs   = { google = ">= 5.0" }
  message = "network is now network_config.network"
  grade   = "safe"

  rename "network" { to = "network_config.network" }
}

rule "google-bigquery-partition-filter-true" {
  match   = "google_bigquery_table"
  where   = { "time_partitioning.require_partition_filter" = true }
  needs   = { google = ">= 5.3" }
  message = "require_partition_filter is now an argument of the table itself; the plan may update the table in place"

  remove "time_partitioning.require_partition_filter" {}
  default "require_partition_filter" { value = true }
}

rule "google-bigquery-partition-filter-false" {
  match   = "google_bigquery_table"
  where   = { "time_partitioning.require_partition_filter" = false }
  needs   = { google = ">= 5.3" }
  message = "require_partition_filter is now an argument of the table itself; the plan may update the table in place"

  remove "time_partitioning.require_partition_filter" {}
  default "require_partition_filter" { value = false }
}

rule "google-bigquery-table-allow-resource-tags-on-deletion" {
  match   = "google_bigquery_table"
  needs   = { google = ">= 6.0" }
  message = "allow_resource_tags_on_deletion is gone; a table with tags can always be deleted"
  grade   = "safe"

  remove "allow_resource_tags_on_deletion" {}
}

rule "google-bigquery-reservation-multi-region-auxiliary" {
  match   = "google_bigquery_reservation"
  needs   = { google = ">= 6.0" }
  message = "multi_region_auxiliary is gone; BigQuery no longer supports it"

  remove "multi_region_auxiliary" {}
}

rule "google-bigtable-iam-instance" {
  match = [
    "google_bigtable_table_iam_member",
    "google_bigtable_table_iam_binding",
    "google_bigtable_table_iam_policy",
    "data.google_bigtable_table_iam_policy",
  ]

  needs   = { google = ">= 7.0" }
  message = "instance is now instance_name"
  grade   = "safe"

  rename "instance" { to = "instance_name" }
}

rule "google-bigtable-instance-instance-type" {
  match   = "google_bigtable_instance"
  where   = { instance_type = "PRODUCTION" }
  needs   = { google = ">= 3.0" }
  message = "instance_type is deprecated, and \"PRODUCTION\" is its default"
  grade   = "safe"

  remove "instance_type" {}
}

rule "google-bigtable-instance-cluster-id" {
  match   = "google_bigtable_instance"
  needs   = { google = ">= 2.0" }
  message = "cluster_id, zone, num_nodes and storage_type are gone; move them into a cluster block"
  grade   = "manual"

  remove "cluster_id" {}
  remove "zone" {}
  remove "num_nodes" {}
  remove "storage_type" {}
}

rule "google-filestore-instance-zone" {
  match   = "google_filestore_instance"
  needs   = { google = ">= 4.4" }
  message = "zone is now location; check that the plan does not replace the instance"

  rename "zone" { to = "location" }
}

rule "google-dataproc-cluster-delete-autogen-bucket" {
  match   = "google_dataproc_cluster"
  needs   = { google = ">= 2.0" }
  message = "delete_autogen_bucket is gone; the provider no longer deletes the bucket that Dataproc makes"

  remove "cluster_config.delete_autogen_bucket" {}
}

rule "google-healthcare-fhir-store-notification-config" {
  match   = "google_healthcare_fhir_store"
  needs   = { google = ">= 5.33" }
  message = "notification_config is now notification_configs; the plan updates the store in place"

  rename "notification_config" { to = "notification_configs" }
}

rule "google-sql-database-version" {
  match   = "google_sql_database_instance"
  where   = { database_version = null }
  needs   = { google = ">= 4.0" }
  message = "database_version is now required, and it was \"MYSQL_5_6\" by default"

  default "database_version" { value = "MYSQL_5_6" }
}

rule "google-bigtable-max-age" {
  match   = "google_bigtable_gc_policy"
  needs   = { google = ">= 4.0" }
  message = "days is now duration; check that the plan does not replace the policy"

  rename "max_age.days" {
    to    = "duration"
    value = "${old * 24}h"
  }
}
