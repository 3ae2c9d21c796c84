resource "google_storage_bucket" "bucket_uniform_access" {
  bucket_policy_only = true
}

resource "google_storage_bucket" "bucket_is_live" {
  lifecycle_rule {
    condition {
      is_live = true
    }
  }
}

resource "google_storage_bucket" "bucket_no_age" {
  lifecycle_rule {
    condition {
      no_age = true
    }
  }
}

resource "google_storage_bucket" "bucket_location" {
  name = "logs"
}

resource "google_sql_database_instance" "sql_require_ssl" {
  settings {
    ip_configuration {
      require_ssl = true
    }
  }
}

resource "google_sql_database_instance" "sql_ssl_mode" {
  settings {
    ip_configuration {
      require_ssl = false
      ssl_mode    = "ENCRYPTED_ONLY"
    }
  }
}

resource "google_sql_database_instance" "sql_first_generation" {
  settings {
    authorized_gae_applications = "example"
    crash_safe_replication      = "example"
    replication_type            = "example"
  }
}

resource "google_alloydb_cluster" "alloydb_cluster_network" {
  network = "example"
}

resource "google_bigquery_table" "bigquery_partition_filter_true" {
  time_partitioning {
    type                     = "DAY"
    require_partition_filter = true
  }
}

resource "google_bigquery_table" "bigquery_partition_filter_false" {
  time_partitioning {
    type                     = "DAY"
    require_partition_filter = false
  }
}

resource "google_bigquery_table" "bigquery_table_allow_resource_tags_on_deletion" {
  allow_resource_tags_on_deletion = true
}

resource "google_bigquery_reservation" "bigquery_reservation_multi_region_auxiliary" {
  multi_region_auxiliary = false
}

resource "google_bigtable_table_iam_member" "bigtable_iam_instance" {
  instance = "example"
}

resource "google_bigtable_instance" "bigtable_instance_instance_type" {
  instance_type = "PRODUCTION"
}

resource "google_bigtable_instance" "bigtable_instance_cluster_id" {
  cluster_id   = "example"
  zone         = "example"
  num_nodes    = "example"
  storage_type = "example"
}

resource "google_filestore_instance" "filestore_instance_zone" {
  zone = "example"
}

resource "google_dataproc_cluster" "dataproc_cluster_delete_autogen_bucket" {
  cluster_config {
    delete_autogen_bucket = true
  }
}

resource "google_healthcare_fhir_store" "healthcare_fhir_store_notification_config" {
  notification_config {
    pubsub_topic = "example"
  }
}

variable "ssl_mode" {
  default = null
}

resource "google_sql_database_instance" "optional_ssl_mode" {
  settings {
    ip_configuration {
      require_ssl = true
      ssl_mode    = var.ssl_mode
    }
  }
}

resource "google_sql_database_instance" "only_ssl_mode" {
  settings {
    ip_configuration {
      ssl_mode = var.ssl_mode
    }
  }
}

resource "google_bigtable_gc_policy" "max_age" {
  max_age {
    days = 7
  }
}
