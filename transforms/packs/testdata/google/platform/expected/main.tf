resource "google_secret_manager_secret" "secret_automatic_replication" {
  replication {
    auto {}
  }
}

resource "google_project" "project_skip_delete" {
  deletion_policy = "ABANDON"
}

resource "google_project" "project_app_engine" {
  app_engine {
  }
}

resource "google_project" "policy_data" {
  policy_data = "example"
}

resource "google_project_service" "bigquery_service_name" {
  service = "bigquery.googleapis.com"
}

resource "google_project_services" "project_services" {}

resource "google_kms_crypto_key" "kms_self_link" {}

output "kms_self_link" {
  value = google_kms_crypto_key.kms_self_link.id
}

resource "google_pubsub_subscription" "subscription_path" {}

output "subscription_path" {
  value = google_pubsub_subscription.subscription_path.id
}

resource "google_service_account_key" "service_account_key_pgp" {
  pgp_key                 = "example"
  private_key_encrypted   = "example"
  private_key_fingerprint = "example"
}

data "google_service_account_key" "data_service_account_key_project" {
}

resource "google_cloudfunctions_function" "function_triggers" {
  trigger_bucket   = "example"
  trigger_topic    = "example"
  retry_on_failure = "example"
}

resource "google_cloud_run_v2_job" "cloud_run_job_probe" {
  template {
    template {
      containers {
      }
    }
  }
}

resource "google_cloud_run_service" "cloud_run_working_dir" {
  template {
    spec {
      containers {
        working_dir = "example"
      }
    }
  }
}

resource "google_monitoring_uptime_check_config" "uptime_check_internal" {
}

resource "google_monitoring_alert_policy" "monitoring_alert_policy_labels" {
  labels = ["a"]
}

resource "google_integrations_client" "integrations_client_create_sample_workflows" {
  create_sample_integrations = true
}

resource "google_endpoints_service" "endpoints_service_protoc_output" {
  protoc_output = "example"
}

resource "google_cloudiot_registry" "retired_services" {}

variable "locations" {
  type = list(string)
}

resource "google_secret_manager_secret" "either_replication" {
  dynamic "replication" {
    for_each = length(var.locations) == 0 ? [1] : []
    content {
      auto {}
    }
  }

  dynamic "replication" {
    for_each = length(var.locations) == 0 ? [] : [1]
    content {
      user_managed {
        replicas {
          location = var.locations[0]
        }
      }
    }
  }
}

resource "google_privateca_certificate" "chain" {}

output "chain" {
  value = google_privateca_certificate.chain.pem_certificate_chain
}

resource "google_backup_dr_backup_vault" "force_delete" {
  ignore_inactive_datasources = true
}
