rule "kubernetes-data-config-map" {
  match   = "data.kubernetes_config_map"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_config_map_v1"
  grade   = "safe"

  retype { to = "kubernetes_config_map_v1" }
}

rule "kubernetes-data-namespace" {
  match   = "data.kubernetes_namespace"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_namespace_v1"
  grade   = "safe"

  retype { to = "kubernetes_namespace_v1" }
}

rule "kubernetes-data-persistent-volume-claim" {
  match   = "data.kubernetes_persistent_volume_claim"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_persistent_volume_claim_v1"
  grade   = "safe"

  retype { to = "kubernetes_persistent_volume_claim_v1" }
}

rule "kubernetes-data-pod" {
  match   = "data.kubernetes_pod"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_pod_v1"
  grade   = "safe"

  retype { to = "kubernetes_pod_v1" }
}

rule "kubernetes-data-secret" {
  match   = "data.kubernetes_secret"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_secret_v1"
  grade   = "safe"

  retype { to = "kubernetes_secret_v1" }
}

rule "kubernetes-data-service" {
  match   = "data.kubernetes_service"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_service_v1"
  grade   = "safe"

  retype { to = "kubernetes_service_v1" }
}

rule "kubernetes-data-service-account" {
  match   = "data.kubernetes_service_account"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_service_account_v1"
  grade   = "safe"

  retype { to = "kubernetes_service_account_v1" }
}

rule "kubernetes-data-storage-class" {
  match   = "data.kubernetes_storage_class"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_storage_class_v1"
  grade   = "safe"

  retype { to = "kubernetes_storage_class_v1" }
}

rule "kubernetes-data-ingress" {
  match   = "data.kubernetes_ingress"
  needs   = { kubernetes = ">= 2.7" }
  message = "the data source is now kubernetes_ingress_v1, which names a backend's service and port differently; change it and its reads"
}
