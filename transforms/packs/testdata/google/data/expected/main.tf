resource "google_storage_bucket" "bucket_uniform_access" {
  uniform_bucket_level_access = true
  location                    = "US"
}

resource "google_storage_bucket" "bucket_is_live" {
  lifecycle_rule {
    condition {
      with_state = "LIVE"
    }
  }

  location = "US"
}

resource "google_storage_bucket" "bucket_no_age" {
  lifecycle_rule {
    condition {
      send_age_if_zero = false
    }
  }

  location = "US"
}

resource "google_storage_bucket" "bucket_location" {
  name     = "logs"
  location = "US"
}

resource "google_sql_database_instance" "sql_require_ssl" {
  settings {
    ip_configuration {
      ssl_mode = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
    }
  }

  database_version = "MYSQL_5_6"
}

resource "google_sql_database_instance" "sql_ssl_mode" {
  settings {
    ip_configuration {
      ssl_mode = "ENCRYPTED_ONLY"
    }
  }

  database_version = "MYSQL_5_6"
}

resource "google_sql_database_instance" "sql_first_generation" {
  settings {
  }

  database_version = "MYSQL_5_6"
}

resource "google_alloydb_cluster" "alloydb_cluster_network" {
  network_config {
    network = "example"
  }
}

resource "google_bigquery_table" "bigquery_partition_filter_true" {
  time_partitioning {
    type = "DAY"
  }

  require_partition_filter = true
}

resource "google_bigquery_table" "bigquery_partition_filter_false" {
  time_partitioning {
    type = "DAY"
  }

  require_partition_filter = false
}

resource "google_bigquery_table" "bigquery_table_allow_resource_tags_on_deletion" {
}

resource "google_bigquery_reservation" "bigquery_reservation_multi_region_auxiliary" {
}

resource "google_bigtable_table_iam_member" "bigtable_iam_instance" {
  instance_name = "example"
}

resource "google_bigtable_instance" "bigtable_instance_instance_type" {
}

resource "google_bigtable_instance" "bigtable_instance_cluster_id" {
  cluster_id   = "example"
  zone         = "example"
  num_nodes    = "example"
  storage_type = "example"
}

resource "google_filestore_instance" "filestore_instance_zone" {
  location = "example"
}

resource "google_dataproc_cluster" "dataproc_cluster_delete_autogen_bucket" {
  cluster_config {
  }
}

resource "google_healthcare_fhir_store" "healthcare_fhir_store_notification_config" {
  notification_configs {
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

  database_version = "MYSQL_5_6"
}

resource "google_sql_database_instance" "only_ssl_mode" {
  settings {
    ip_configuration {
      ssl_mode = var.ssl_mode
    }
  }

  database_version = "MYSQL_5_6"
}

resource "google_bigtable_gc_policy" "max_age" {
  max_age {
    duration = "168h"
  }
}
