rule "google-gke-zone" {
  match = [
    "google_container_cluster",
    "google_container_node_pool",
    "data.google_container_cluster",
    "data.google_container_engine_versions",
  ]

  needs   = { google = ">= 2.3" }
  message = "zone is now location"
  grade   = "safe"

  rename "zone" { to = "location" }
}

rule "google-gke-region" {
  match = [
    "google_container_cluster",
    "google_container_node_pool",
    "data.google_container_cluster",
    "data.google_container_engine_versions",
  ]

  needs   = { google = ">= 2.3" }
  message = "region is now location"
  grade   = "safe"

  rename "region" { to = "location" }
}

rule "google-gke-additional-zones" {
  match   = ["google_container_cluster", "data.google_container_cluster"]
  needs   = { google = ">= 2.3" }
  message = "additional_zones is now node_locations"
  grade   = "safe"

  rename "additional_zones" { to = "node_locations" }
}

rule "google-gke-dashboard" {
  match = "google_container_cluster"
  unless = {
    "addons_config.http_load_balancing"        = null
    "addons_config.horizontal_pod_autoscaling" = null
    "addons_config.network_policy_config"      = null
    "addons_config.istio_config"               = null
    "addons_config.cloudrun_config"            = null
  }

  needs   = { google = ">= 3.0" }
  message = "kubernetes_dashboard is gone; GKE no longer has the add-on"

  remove "addons_config.kubernetes_dashboard" {}
}

rule "google-gke-only-dashboard" {
  match = "google_container_cluster"
  where = {
    "addons_config.http_load_balancing"        = null
    "addons_config.horizontal_pod_autoscaling" = null
    "addons_config.network_policy_config"      = null
    "addons_config.istio_config"               = null
    "addons_config.cloudrun_config"            = null
  }

  needs   = { google = ">= 3.0" }
  message = "kubernetes_dashboard is gone; remove it, and addons_config too if nothing else is in it, as that block cannot be empty"
  grade   = "manual"

  remove "addons_config.kubernetes_dashboard" {}
}

rule "google-gke-ip-aliases" {
  match   = "google_container_cluster"
  needs   = { google = ">= 3.0" }
  message = "use_ip_aliases is gone; a cluster is VPC-native when it has an ip_allocation_policy"

  to_presence "ip_allocation_policy.use_ip_aliases" {}
}

rule "google-gke-create-subnetwork" {
  match   = "google_container_cluster"
  needs   = { google = ">= 3.0" }
  message = "create_subnetwork, subnetwork_name and node_ipv4_cidr_block are gone; write and import a google_compute_subnetwork, and name it in subnetwork"
  grade   = "manual"

  remove "ip_allocation_policy.create_subnetwork" {}
  remove "ip_allocation_policy.subnetwork_name" {}
  remove "ip_allocation_policy.node_ipv4_cidr_block" {}
}

rule "google-gke-basic-authentication" {
  match   = "google_container_cluster"
  has     = "master_auth.client_certificate_config"
  needs   = { google = ">= 4.0" }
  message = "username and password are gone, as GKE no longer has basic authentication"

  remove "master_auth.username" {}
  remove "master_auth.password" {}
}

rule "google-gke-master-auth" {
  match   = "google_container_cluster"
  where   = { "master_auth.client_certificate_config" = null }
  has     = "master_auth.username"
  needs   = { google = ">= 4.0" }
  message = "GKE no longer has basic authentication; remove this master_auth block, whose attributes you can still read"
  grade   = "manual"

  remove "master_auth.username" {}
}

rule "google-gke-node-metadata" {
  match   = "google_container_cluster"
  needs   = { google = ">= 4.0" }
  message = "node_metadata is now mode; its values have new names, and none stands for \"SECURE\", which the provider rejects"

  rename "node_config.workload_metadata_config.node_metadata" {
    to    = "mode"
    value = old == "GKE_METADATA_SERVER" ? "GKE_METADATA" : (old == "EXPOSE" ? "GCE_METADATA" : (old == "UNSPECIFIED" ? "MODE_UNSPECIFIED" : old))
  }
  rename "node_pool.node_config.workload_metadata_config.node_metadata" {
    to    = "mode"
    value = old == "GKE_METADATA_SERVER" ? "GKE_METADATA" : (old == "EXPOSE" ? "GCE_METADATA" : (old == "UNSPECIFIED" ? "MODE_UNSPECIFIED" : old))
  }
}

rule "google-gke-pool-node-metadata" {
  match   = "google_container_node_pool"
  needs   = { google = ">= 4.0" }
  message = "node_metadata is now mode; its values have new names, and none stands for \"SECURE\", which the provider rejects"

  rename "node_config.workload_metadata_config.node_metadata" {
    to    = "mode"
    value = old == "GKE_METADATA_SERVER" ? "GKE_METADATA" : (old == "EXPOSE" ? "GCE_METADATA" : (old == "UNSPECIFIED" ? "MODE_UNSPECIFIED" : old))
  }
}

rule "google-gke-workload-pool" {
  match   = ["google_container_cluster", "data.google_container_cluster"]
  needs   = { google = ">= 3.90" }
  message = "identity_namespace is now workload_pool; the plan may show an update that changes nothing"

  rename "workload_identity_config.identity_namespace" { to = "workload_pool" }
}

rule "google-gke-enable-binary-authorization" {
  match   = "google_container_cluster"
  needs   = { google = ">= 4.31" }
  message = "enable_binary_authorization is now binary_authorization.evaluation_mode; the plan may update the cluster in place"

  rename "enable_binary_authorization" {
    to    = "binary_authorization.evaluation_mode"
    value = old ? "PROJECT_SINGLETON_POLICY_ENFORCE" : "DISABLED"
  }
}

rule "google-gke-binary-authorization" {
  match   = "google_container_cluster"
  needs   = { google = ">= 4.31" }
  message = "enabled is now evaluation_mode; the plan may update the cluster in place"

  rename "binary_authorization.enabled" {
    to    = "evaluation_mode"
    value = old ? "PROJECT_SINGLETON_POLICY_ENFORCE" : "DISABLED"
  }
}

rule "google-gke-relay" {
  match   = "google_container_cluster"
  needs   = { google = ">= 6.0" }
  message = "relay_mode is now enable_relay; GKE no longer makes a load balancer for the relay"

  rename "monitoring_config.advanced_datapath_observability_config.relay_mode" {
    to    = "enable_relay"
    value = old != "DISABLED"
  }
}

rule "google-gke-enterprise-tier" {
  match   = "google_container_cluster"
  needs   = { google = ">= 7.0" }
  message = "enterprise_config is deprecated; GKE no longer has tiers, and every cluster has the Enterprise features"

  remove "enterprise_config" {}
}

rule "google-gke-instance-group-urls" {
  match   = "google_container_cluster"
  needs   = { google = ">= 4.0" }
  message = "instance_group_urls is gone; read managed_instance_group_urls of each node pool"
  grade   = "manual"

  remove "instance_group_urls" {}
}

rule "google-gke-private-cluster" {
  match   = "google_container_cluster"
  needs   = { google = ">= 2.0" }
  message = "private_cluster and master_ipv4_cidr_block are gone; set enable_private_nodes and master_ipv4_cidr_block in private_cluster_config"
  grade   = "manual"

  remove "private_cluster" {}
  remove "master_ipv4_cidr_block" {}
}

rule "google-gke-hub-membership-description" {
  match   = "google_gke_hub_membership"
  needs   = { google = ">= 7.0" }
  message = "description is gone; the provider no longer manages it"

  remove "description" {}
}

rule "google-gke-hub-feature-membership-binauthz" {
  match   = "google_gke_hub_feature_membership"
  needs   = { google = ">= 7.0" }
  message = "binauthz is gone; set binary_authorization on the cluster"
  grade   = "manual"

  remove "configmanagement.binauthz" {}
}

rule "google-gke-taints" {
  match   = ["google_container_cluster", "google_container_node_pool"]
  needs   = { google = ">= 3.0" }
  message = "the list taint is now blocks; having no block leaves the taints of the nodes as they are"

  to_block "node_config.taint" {
    to   = "taint"
    each = true
    content = {
      key    = old.value.key
      value  = old.value.value
      effect = old.value.effect
    }
  }
}
