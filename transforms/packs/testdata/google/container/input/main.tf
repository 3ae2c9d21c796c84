resource "google_container_cluster" "gke_zone" {
  zone = "europe-west1-b"
}

resource "google_container_cluster" "gke_region" {
  region = "europe-west1"
}

resource "google_container_cluster" "gke_additional_zones" {
  additional_zones = ["example"]
}

resource "google_container_cluster" "gke_dashboard" {
  addons_config {
    kubernetes_dashboard {
      disabled = true
    }
  }
}

resource "google_container_cluster" "gke_ip_aliases" {
  ip_allocation_policy {
    use_ip_aliases               = true
    cluster_secondary_range_name = "pods"
  }
}

resource "google_container_cluster" "gke_create_subnetwork" {
  ip_allocation_policy {
    create_subnetwork    = "example"
    subnetwork_name      = "example"
    node_ipv4_cidr_block = "example"
  }
}

resource "google_container_cluster" "gke_basic_authentication" {
  master_auth {
    username = ""
    password = ""

    client_certificate_config {
      issue_client_certificate = false
    }
  }
}

resource "google_container_cluster" "gke_master_auth" {
  master_auth {
    username = ""
    password = ""
  }
}

resource "google_container_cluster" "gke_node_metadata" {
  node_config {
    workload_metadata_config {
      node_metadata = "GKE_METADATA_SERVER"
    }
  }
  node_pool {
    node_config {
      workload_metadata_config {
        node_metadata = "GKE_METADATA_SERVER"
      }
    }
  }
}

resource "google_container_node_pool" "gke_pool_node_metadata" {
  node_config {
    workload_metadata_config {
      node_metadata = "EXPOSE"
    }
  }
}

resource "google_container_cluster" "gke_workload_pool" {
  workload_identity_config {
    identity_namespace = "example"
  }
}

resource "google_container_cluster" "gke_enable_binary_authorization" {
  enable_binary_authorization = true
}

resource "google_container_cluster" "gke_binary_authorization" {
  binary_authorization {
    enabled = false
  }
}

resource "google_container_cluster" "gke_relay" {
  monitoring_config {
    advanced_datapath_observability_config {
      relay_mode = "INTERNAL_VPC_LB"
    }
  }
}

resource "google_container_cluster" "gke_enterprise_tier" {
  enterprise_config {
    desired_tier = "ENTERPRISE"
  }
}

resource "google_container_cluster" "gke_instance_group_urls" {}

output "gke_instance_group_urls" {
  value = google_container_cluster.gke_instance_group_urls.instance_group_urls
}

resource "google_container_cluster" "gke_private_cluster" {
  private_cluster        = "example"
  master_ipv4_cidr_block = "example"
}

resource "google_gke_hub_membership" "gke_hub_membership_description" {
  description = "example"
}

resource "google_gke_hub_feature_membership" "gke_hub_feature_membership_binauthz" {
  configmanagement {
    binauthz {
    }
  }
}

resource "google_container_node_pool" "taints" {
  node_config {
    taint = [{ key = "kind", value = "spot", effect = "NO_SCHEDULE" }]
  }
}

resource "google_container_cluster" "dashboard_among_others" {
  addons_config {
    kubernetes_dashboard {
      disabled = true
    }

    http_load_balancing {
      disabled = false
    }
  }
}
