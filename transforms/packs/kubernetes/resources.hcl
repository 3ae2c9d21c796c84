# The provider cannot move a state between its types, so these rules only give the import route.

rule "kubernetes-api-service" {
  match   = "kubernetes_api_service"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_api_service is now kubernetes_api_service_v1"

  retype {
    to       = "kubernetes_api_service_v1"
    can_move = false
  }
}

rule "kubernetes-certificate-signing-request" {
  match   = "kubernetes_certificate_signing_request"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_certificate_signing_request is now kubernetes_certificate_signing_request_v1, which follows a newer API and takes some other arguments"

  retype {
    to       = "kubernetes_certificate_signing_request_v1"
    can_move = false
  }
}

rule "kubernetes-cluster-role" {
  match   = "kubernetes_cluster_role"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_cluster_role is now kubernetes_cluster_role_v1"

  retype {
    to       = "kubernetes_cluster_role_v1"
    can_move = false
  }
}

rule "kubernetes-cluster-role-binding" {
  match   = "kubernetes_cluster_role_binding"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_cluster_role_binding is now kubernetes_cluster_role_binding_v1"

  retype {
    to       = "kubernetes_cluster_role_binding_v1"
    can_move = false
  }
}

rule "kubernetes-config-map" {
  match   = "kubernetes_config_map"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_config_map is now kubernetes_config_map_v1"

  retype {
    to       = "kubernetes_config_map_v1"
    can_move = false
  }
}

rule "kubernetes-cron-job" {
  match   = "kubernetes_cron_job"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_cron_job is now kubernetes_cron_job_v1, which follows a newer API and takes some other arguments"

  retype {
    to       = "kubernetes_cron_job_v1"
    can_move = false
  }
}

rule "kubernetes-csi-driver" {
  match   = "kubernetes_csi_driver"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_csi_driver is now kubernetes_csi_driver_v1, which follows a newer API and takes some other arguments"

  retype {
    to       = "kubernetes_csi_driver_v1"
    can_move = false
  }
}

rule "kubernetes-daemonset" {
  match   = "kubernetes_daemonset"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_daemonset is now kubernetes_daemon_set_v1"

  retype {
    to       = "kubernetes_daemon_set_v1"
    can_move = false
  }
}

rule "kubernetes-default-service-account" {
  match   = "kubernetes_default_service_account"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_default_service_account is now kubernetes_default_service_account_v1"

  retype {
    to       = "kubernetes_default_service_account_v1"
    can_move = false
  }
}

rule "kubernetes-deployment" {
  match   = "kubernetes_deployment"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_deployment is now kubernetes_deployment_v1"

  retype {
    to       = "kubernetes_deployment_v1"
    can_move = false
  }
}

rule "kubernetes-endpoints" {
  match   = "kubernetes_endpoints"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_endpoints is now kubernetes_endpoints_v1"

  retype {
    to       = "kubernetes_endpoints_v1"
    can_move = false
  }
}

rule "kubernetes-horizontal-pod-autoscaler" {
  match   = "kubernetes_horizontal_pod_autoscaler"
  needs   = { kubernetes = ">= 2.11" }
  message = "kubernetes_horizontal_pod_autoscaler is now kubernetes_horizontal_pod_autoscaler_v2, which follows a newer API and takes some other arguments"

  retype {
    to       = "kubernetes_horizontal_pod_autoscaler_v2"
    can_move = false
  }
}

rule "kubernetes-ingress" {
  match   = "kubernetes_ingress"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_ingress is now kubernetes_ingress_v1, which follows a newer API and takes some other arguments"

  retype {
    to       = "kubernetes_ingress_v1"
    can_move = false
  }
}

rule "kubernetes-ingress-class" {
  match   = "kubernetes_ingress_class"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_ingress_class is now kubernetes_ingress_class_v1"

  retype {
    to       = "kubernetes_ingress_class_v1"
    can_move = false
  }
}

rule "kubernetes-job" {
  match   = "kubernetes_job"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_job is now kubernetes_job_v1"

  retype {
    to       = "kubernetes_job_v1"
    can_move = false
  }
}

rule "kubernetes-limit-range" {
  match   = "kubernetes_limit_range"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_limit_range is now kubernetes_limit_range_v1"

  retype {
    to       = "kubernetes_limit_range_v1"
    can_move = false
  }
}

rule "kubernetes-mutating-webhook-configuration" {
  match   = "kubernetes_mutating_webhook_configuration"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_mutating_webhook_configuration is now kubernetes_mutating_webhook_configuration_v1"

  retype {
    to       = "kubernetes_mutating_webhook_configuration_v1"
    can_move = false
  }
}

rule "kubernetes-namespace" {
  match   = "kubernetes_namespace"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_namespace is now kubernetes_namespace_v1"

  retype {
    to       = "kubernetes_namespace_v1"
    can_move = false
  }
}

rule "kubernetes-network-policy" {
  match   = "kubernetes_network_policy"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_network_policy is now kubernetes_network_policy_v1"

  retype {
    to       = "kubernetes_network_policy_v1"
    can_move = false
  }
}

rule "kubernetes-persistent-volume" {
  match   = "kubernetes_persistent_volume"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_persistent_volume is now kubernetes_persistent_volume_v1"

  retype {
    to       = "kubernetes_persistent_volume_v1"
    can_move = false
  }
}

rule "kubernetes-persistent-volume-claim" {
  match   = "kubernetes_persistent_volume_claim"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_persistent_volume_claim is now kubernetes_persistent_volume_claim_v1"

  retype {
    to       = "kubernetes_persistent_volume_claim_v1"
    can_move = false
  }
}

rule "kubernetes-pod" {
  match   = "kubernetes_pod"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_pod is now kubernetes_pod_v1"

  retype {
    to       = "kubernetes_pod_v1"
    can_move = false
  }
}

rule "kubernetes-pod-disruption-budget" {
  match   = "kubernetes_pod_disruption_budget"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_pod_disruption_budget is now kubernetes_pod_disruption_budget_v1, which follows a newer API and takes some other arguments"

  retype {
    to       = "kubernetes_pod_disruption_budget_v1"
    can_move = false
  }
}

rule "kubernetes-priority-class" {
  match   = "kubernetes_priority_class"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_priority_class is now kubernetes_priority_class_v1"

  retype {
    to       = "kubernetes_priority_class_v1"
    can_move = false
  }
}

rule "kubernetes-replication-controller" {
  match   = "kubernetes_replication_controller"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_replication_controller is now kubernetes_replication_controller_v1"

  retype {
    to       = "kubernetes_replication_controller_v1"
    can_move = false
  }
}

rule "kubernetes-resource-quota" {
  match   = "kubernetes_resource_quota"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_resource_quota is now kubernetes_resource_quota_v1"

  retype {
    to       = "kubernetes_resource_quota_v1"
    can_move = false
  }
}

rule "kubernetes-role" {
  match   = "kubernetes_role"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_role is now kubernetes_role_v1"

  retype {
    to       = "kubernetes_role_v1"
    can_move = false
  }
}

rule "kubernetes-role-binding" {
  match   = "kubernetes_role_binding"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_role_binding is now kubernetes_role_binding_v1"

  retype {
    to       = "kubernetes_role_binding_v1"
    can_move = false
  }
}

rule "kubernetes-secret" {
  match   = "kubernetes_secret"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_secret is now kubernetes_secret_v1"

  retype {
    to       = "kubernetes_secret_v1"
    can_move = false
  }
}

rule "kubernetes-service" {
  match   = "kubernetes_service"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_service is now kubernetes_service_v1"

  retype {
    to       = "kubernetes_service_v1"
    can_move = false
  }
}

rule "kubernetes-service-account" {
  match   = "kubernetes_service_account"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_service_account is now kubernetes_service_account_v1"

  retype {
    to       = "kubernetes_service_account_v1"
    can_move = false
  }
}

rule "kubernetes-stateful-set" {
  match   = "kubernetes_stateful_set"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_stateful_set is now kubernetes_stateful_set_v1"

  retype {
    to       = "kubernetes_stateful_set_v1"
    can_move = false
  }
}

rule "kubernetes-storage-class" {
  match   = "kubernetes_storage_class"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_storage_class is now kubernetes_storage_class_v1"

  retype {
    to       = "kubernetes_storage_class_v1"
    can_move = false
  }
}

rule "kubernetes-validating-webhook-configuration" {
  match   = "kubernetes_validating_webhook_configuration"
  needs   = { kubernetes = ">= 2.7" }
  message = "kubernetes_validating_webhook_configuration is now kubernetes_validating_webhook_configuration_v1"

  retype {
    to       = "kubernetes_validating_webhook_configuration_v1"
    can_move = false
  }
}
