rule "kubernetes-load-config-file" {
  match   = "provider.kubernetes"
  needs   = { kubernetes = ">= 2.0" }
  message = "load_config_file is gone; the provider reads a kubeconfig only if config_path, config_paths or KUBE_CONFIG_PATH names one"

  remove "load_config_file" {}
}

rule "kubernetes-manifest-experiment" {
  match   = "provider.kubernetes"
  needs   = { kubernetes = ">= 2.8" }
  message = "kubernetes_manifest is no longer an experiment"
  grade   = "safe"

  remove "experiments.manifest_resource" {}
}

rule "kubernetes-manifest-wait" {
  match   = "kubernetes_manifest"
  needs   = { kubernetes = ">= 2.10" }
  message = "wait_for is deprecated; write its fields in a wait block"
  grade   = "manual"

  remove "wait_for" {}
}

rule "kubernetes-load-balancer-ingress" {
  match   = ["kubernetes_service", "kubernetes_ingress", "data.kubernetes_service", "data.kubernetes_ingress"]
  needs   = { kubernetes = ">= 2.0" }
  message = "load_balancer_ingress is now part of status"
  grade   = "safe"

  rename "load_balancer_ingress" {
    to   = "status"
    read = new[0].load_balancer[0].ingress
  }
}

rule "kubernetes-workload-limits" {
  match   = ["kubernetes_daemonset", "kubernetes_deployment", "kubernetes_job", "kubernetes_replication_controller", "kubernetes_stateful_set"]
  needs   = { kubernetes = ">= 2.0" }
  message = "limits and requests are now maps"
  grade   = "safe"

  to_argument "spec.template.spec.container.resources.limits" { as = "object" }
  to_argument "spec.template.spec.container.resources.requests" { as = "object" }
  to_argument "spec.template.spec.init_container.resources.limits" { as = "object" }
  to_argument "spec.template.spec.init_container.resources.requests" { as = "object" }
}

rule "kubernetes-pod-limits" {
  match   = "kubernetes_pod"
  needs   = { kubernetes = ">= 2.0" }
  message = "limits and requests are now maps"
  grade   = "safe"

  to_argument "spec.container.resources.limits" { as = "object" }
  to_argument "spec.container.resources.requests" { as = "object" }
  to_argument "spec.init_container.resources.limits" { as = "object" }
  to_argument "spec.init_container.resources.requests" { as = "object" }
}

rule "kubernetes-cron-job-limits" {
  match   = "kubernetes_cron_job"
  needs   = { kubernetes = ">= 2.0" }
  message = "limits and requests are now maps"
  grade   = "safe"

  to_argument "spec.job_template.spec.template.spec.container.resources.limits" { as = "object" }
  to_argument "spec.job_template.spec.template.spec.container.resources.requests" { as = "object" }
  to_argument "spec.job_template.spec.template.spec.init_container.resources.limits" { as = "object" }
  to_argument "spec.job_template.spec.template.spec.init_container.resources.requests" { as = "object" }
}

rule "kubernetes-pod-security-policy" {
  match   = ["kubernetes_pod_security_policy", "kubernetes_pod_security_policy_v1beta1"]
  needs   = { kubernetes = ">= 3.0" }
  message = "Kubernetes 1.25 has no pod security policies; label the namespace for Pod Security Admission, and take this resource out of the state"
}
