resource "kubernetes_api_service" "a" {}
resource "kubernetes_certificate_signing_request" "a" {}
resource "kubernetes_cluster_role" "a" {}
resource "kubernetes_cluster_role_binding" "a" {}
resource "kubernetes_config_map" "a" {}
resource "kubernetes_cron_job" "a" {}
resource "kubernetes_csi_driver" "a" {}
resource "kubernetes_daemonset" "a" {}
resource "kubernetes_default_service_account" "a" {}
resource "kubernetes_deployment" "a" {}
resource "kubernetes_endpoints" "a" {}
resource "kubernetes_horizontal_pod_autoscaler" "a" {}
resource "kubernetes_ingress" "a" {}
resource "kubernetes_ingress_class" "a" {}
resource "kubernetes_job" "a" {}
resource "kubernetes_limit_range" "a" {}
resource "kubernetes_mutating_webhook_configuration" "a" {}
resource "kubernetes_namespace" "a" {}
resource "kubernetes_network_policy" "a" {}
resource "kubernetes_persistent_volume" "a" {}
resource "kubernetes_persistent_volume_claim" "a" {}
resource "kubernetes_pod" "a" {}
resource "kubernetes_pod_disruption_budget" "a" {}
resource "kubernetes_priority_class" "a" {}
resource "kubernetes_replication_controller" "a" {}
resource "kubernetes_resource_quota" "a" {}
resource "kubernetes_role" "a" {}
resource "kubernetes_role_binding" "a" {}
resource "kubernetes_secret" "a" {}
resource "kubernetes_service" "a" {}
resource "kubernetes_service_account" "a" {}
resource "kubernetes_stateful_set" "a" {}
resource "kubernetes_storage_class" "a" {}
resource "kubernetes_validating_webhook_configuration" "a" {}
data "kubernetes_config_map_v1" "a" {}
data "kubernetes_namespace_v1" "a" {}
data "kubernetes_persistent_volume_claim_v1" "a" {}
data "kubernetes_pod_v1" "a" {}
data "kubernetes_secret_v1" "a" {}
data "kubernetes_service_v1" "a" {}
data "kubernetes_service_account_v1" "a" {}
data "kubernetes_storage_class_v1" "a" {}
data "kubernetes_ingress" "a" {}
resource "kubernetes_pod_security_policy" "a" {}

output "host" {
  value = data.kubernetes_service_v1.a.status[0].load_balancer[0].ingress[0].hostname
}
