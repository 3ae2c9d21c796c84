# Version 4.83 has auto too, but the change replaces the secret there, and updates it in 4.84.
rule "google-secret-automatic-replication" {
  match   = "google_secret_manager_secret"
  where   = { "replication.automatic" = true }
  needs   = { google = ">= 5.0" }
  message = "automatic = true is now an auto block"
  grade   = "safe"

  set "replication.auto" {
    value  = {}
    beside = "automatic"
  }
  remove "replication.automatic" {}
}

rule "google-project-skip-delete" {
  match   = "google_project"
  needs   = { google = ">= 5.44" }
  message = "skip_delete is now deletion_policy; the plan updates the project in place, which changes only the state"

  rename "skip_delete" {
    to    = "deletion_policy"
    value = old ? "ABANDON" : "DELETE"
  }
}

rule "google-project-app-engine" {
  match   = "google_project"
  needs   = { google = ">= 2.0" }
  message = "app_engine is gone; write and import a google_app_engine_application"
  grade   = "manual"

  remove "app_engine" {}
}

rule "google-policy-data" {
  match   = ["google_project", "google_service_account"]
  needs   = { google = ">= 2.0" }
  message = "policy_data is gone; grant the roles with IAM resources of their own"
  grade   = "manual"

  remove "policy_data" {}
}

rule "google-bigquery-service-name" {
  match   = "google_project_service"
  where   = { service = "bigquery-json.googleapis.com" }
  needs   = { google = ">= 3.0" }
  message = "bigquery-json.googleapis.com is now bigquery.googleapis.com; check that the plan does not replace the resource, which would turn the service off"

  set "service" { value = "bigquery.googleapis.com" }
}

rule "google-project-services" {
  match   = "google_project_services"
  needs   = { google = ">= 3.0" }
  message = "this type is gone; write a google_project_service for each service, and forget this address with a removed block that has destroy = false"
}

rule "google-kms-self-link" {
  match   = ["google_kms_crypto_key", "google_kms_key_ring", "data.google_kms_crypto_key", "data.google_kms_key_ring"]
  needs   = { google = ">= 4.0" }
  message = "self_link is gone, and id has the same value"
  grade   = "safe"

  rename "self_link" { to = "id" }
}

rule "google-subscription-path" {
  match   = "google_pubsub_subscription"
  needs   = { google = ">= 4.0" }
  message = "path is gone, and id has the same value"
  grade   = "safe"

  rename "path" { to = "id" }
}

rule "google-service-account-key-pgp" {
  match   = "google_service_account_key"
  needs   = { google = ">= 3.0" }
  message = "pgp_key, private_key_encrypted and private_key_fingerprint are gone; the key now lies in the state as private_key, so protect the state"
  grade   = "manual"

  remove "pgp_key" {}
  remove "private_key_encrypted" {}
  remove "private_key_fingerprint" {}
}

rule "google-data-service-account-key-project" {
  match   = "data.google_service_account_key"
  needs   = { google = ">= 7.0" }
  message = "project is gone; the name of the key implies it"
  grade   = "safe"

  remove "project" {}
}

rule "google-function-triggers" {
  match   = "google_cloudfunctions_function"
  needs   = { google = ">= 2.0" }
  message = "trigger_bucket, trigger_topic and retry_on_failure are gone; write an event_trigger block"
  grade   = "manual"

  remove "trigger_bucket" {}
  remove "trigger_topic" {}
  remove "retry_on_failure" {}
}

rule "google-cloud-run-job-probe" {
  match   = "google_cloud_run_v2_job"
  needs   = { google = ">= 5.0" }
  message = "liveness_probe is gone; Cloud Run never ran it for a job"
  grade   = "safe"

  remove "template.template.containers.liveness_probe" {}
}

rule "google-cloud-run-working-dir" {
  match   = "google_cloud_run_service"
  needs   = { google = ">= 3.0" }
  message = "working_dir is deprecated; Cloud Run does not support it, and removing it can replace the service"
  grade   = "manual"

  remove "template.spec.containers.working_dir" {}
}

rule "google-uptime-check-internal" {
  match   = "google_monitoring_uptime_check_config"
  needs   = { google = ">= 3.0" }
  message = "is_internal is gone; it had no effect"
  grade   = "safe"

  remove "is_internal" {}
}

rule "google-monitoring-alert-policy-labels" {
  match   = "google_monitoring_alert_policy"
  needs   = { google = ">= 3.0" }
  message = "labels is gone; write them as a map in user_labels"
  grade   = "manual"

  remove "labels" {}
}

rule "google-integrations-client-create-sample-workflows" {
  match   = "google_integrations_client"
  needs   = { google = ">= 6.0" }
  message = "create_sample_workflows is now create_sample_integrations; check that the plan does not replace the client"

  rename "create_sample_workflows" { to = "create_sample_integrations" }
}

rule "google-endpoints-service-protoc-output" {
  match   = "google_endpoints_service"
  needs   = { google = ">= 2.0" }
  message = "protoc_output is gone; set protoc_output_base64 with filebase64"
  grade   = "manual"

  remove "protoc_output" {}
}

rule "google-retired-services" {
  match = [
    "google_cloudiot_registry",
    "google_cloudiot_device",
    "google_game_services_realm",
    "google_game_services_game_server_cluster",
    "google_game_services_game_server_config",
    "google_game_services_game_server_deployment",
    "google_game_services_game_server_deployment_rollout",
  ]

  needs   = { google = ">= 5.0" }
  message = "Google has retired this service; forget the address with a removed block that has destroy = false"
}

rule "google-certificate-chain" {
  match   = "google_privateca_certificate"
  needs   = { google = ">= 4.20" }
  message = "pem_certificates is now pem_certificate_chain; check in the plan that what reads it keeps its value"

  rename "pem_certificates" { to = "pem_certificate_chain" }
}

rule "google-backup-vault-force-delete" {
  match   = "google_backup_dr_backup_vault"
  needs   = { google = ">= 6.13" }
  message = "force_delete is now ignore_inactive_datasources; the plan updates the vault in place"

  rename "force_delete" { to = "ignore_inactive_datasources" }
}
