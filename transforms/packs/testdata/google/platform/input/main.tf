resource "google_secret_manager_secret" "secret_automatic_replication" {
  replication {
    automatic = true
  }
}

resource "google_project" "project_skip_delete" {
  skip_delete = true
}

resource "google_project" "project_app_engine" {
  app_engine {
  }
}

resource "google_project" "policy_data" {
  policy_data = "example"
}

resource "google_project_service" "bigquery_service_name" {
  service = "bigquery-json.googleapis.com"
}

resource "google_project_services" "project_services" {}

resource "google_kms_crypto_key" "kms_self_link" {}

output "kms_self_link" {
  value = google_kms_crypto_key.kms_self_link.self_link
}

resource "google_pubsub_subscription" "subscription_path" {}

output "subscription_path" {
  value = google_pubsub_subscription.subscription_path.path
}

resource "google_service_account_key" "service_account_key_pgp" {
  pgp_key                 = "example"
  private_key_encrypted   = "example"
  private_key_fingerprint = "example"
}

data "google_service_account_key" "data_service_account_key_project" {
  project = "example"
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
        liveness_probe {
        }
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
  is_internal = false
}

resource "google_monitoring_alert_policy" "monitoring_alert_policy_labels" {
  labels = ["a"]
}

resource "google_integrations_client" "integrations_client_create_sample_workflows" {
  create_sample_workflows = true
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
      automatic = true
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
  value = google_privateca_certificate.chain.pem_certificates
}

resource "google_backup_dr_backup_vault" "force_delete" {
  force_delete = true
}
