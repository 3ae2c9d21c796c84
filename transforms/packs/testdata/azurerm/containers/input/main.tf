variable "key_id" {}

variable "monitored" {}

variable "workspace_id" {}

variable "zone_id" {}

resource "azurerm_kubernetes_cluster" "aks_auto_scaling" {
  default_node_pool {
    enable_auto_scaling = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_auto_scaling" {
  enable_auto_scaling = true
}

resource "azurerm_kubernetes_cluster" "aks_public_ip" {
  default_node_pool {
    enable_node_public_ip = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_public_ip" {
  enable_node_public_ip = true
}

resource "azurerm_kubernetes_cluster" "aks_host_encryption" {
  default_node_pool {
    enable_host_encryption = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_host_encryption" {
  enable_host_encryption = true
}

resource "azurerm_kubernetes_cluster" "aks_zones" {
  default_node_pool {
    availability_zones = ["example"]
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_zones" {
  availability_zones = ["example"]
}

resource "azurerm_kubernetes_cluster" "aks_log_files" {
  default_node_pool {
    kubelet_config {
      container_log_max_line = 2
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_log_files" {
  kubelet_config {
    container_log_max_line = 2
  }
}

resource "azurerm_kubernetes_cluster" "aks_huge_page" {
  default_node_pool {
    linux_os_config {
      transparent_huge_page_enabled = "example"
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_huge_page" {
  linux_os_config {
    transparent_huge_page_enabled = "example"
  }
}

resource "azurerm_kubernetes_cluster" "aks_upgrade_channel" {
  automatic_channel_upgrade = "stable"
}

resource "azurerm_kubernetes_cluster" "aks_node_upgrade_channel" {
  node_os_channel_upgrade = "NodeImage"
}

resource "azurerm_kubernetes_cluster" "aks_authorized_ranges" {
  api_server_authorized_ip_ranges = ["example"]
}

resource "azurerm_kubernetes_cluster" "aks_vnet_integration" {
  api_server_access_profile {
    vnet_integration_enabled = true
  }
}

resource "azurerm_kubernetes_cluster" "aks_private_cluster" {
  private_link_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_data_plane" {
  network_profile {
    ebpf_data_plane = "cilium"
  }
}

resource "azurerm_kubernetes_cluster" "aks_dns_zones" {
  web_app_routing {
    dns_zone_id = var.zone_id
  }
}

resource "azurerm_kubernetes_cluster" "aks_identity" {
  identity {
    user_assigned_identity_id = "example"
  }
}

resource "azurerm_kubernetes_cluster" "aks_docker_bridge" {
  network_profile {
    docker_bridge_cidr = "example"
  }
}

resource "azurerm_kubernetes_cluster" "aks_public_access" {
  public_network_access_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_pod_security_policy" {
  enable_pod_security_policy = false
}

resource "azurerm_kubernetes_cluster" "aks_managed_entra" {
  azure_active_directory_role_based_access_control {
    managed            = true
    azure_rbac_enabled = true
  }
}

resource "azurerm_kubernetes_cluster" "aks_default_pool_taints" {
  default_node_pool {
    node_taints = []
  }
}

resource "azurerm_kubernetes_cluster" "aks_disk_driver_version" {
  storage_profile {
    disk_driver_version = "v1"
  }
}

resource "azurerm_kubernetes_cluster" "aks_custom_ca" {
  default_node_pool {
    custom_ca_trust_enabled = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_custom_ca" {
  custom_ca_trust_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_message_of_the_day" {
  default_node_pool {
    message_of_the_day = "example"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_message_of_the_day" {
  message_of_the_day = "example"
}

resource "azurerm_kubernetes_cluster" "aks_agent_pool_profile" {
  agent_pool_profile {
  }
}

resource "azurerm_kubernetes_cluster" "aks_addon_profile" {
  name = "main"

  addon_profile {
    azure_policy {
      enabled = true
    }

    kube_dashboard {
      enabled = false
    }

    # Operations reads these logs.
    oms_agent {
      enabled                    = var.monitored
      log_analytics_workspace_id = var.workspace_id
    }
  }
}

resource "azurerm_kubernetes_cluster" "aks_rbac" {
  role_based_access_control {
    enabled = true

    azure_active_directory {
      azure_rbac_enabled = true
    }
  }
}

resource "azurerm_container_registry" "container_registry_retention" {
  retention_policy {
    enabled = true
    days    = 30
  }
}

resource "azurerm_container_registry" "container_registry_encryption" {
  encryption {
    enabled          = true
    key_vault_key_id = var.key_id
  }
}

resource "azurerm_container_app" "container_app_probe_grace" {
  template {
    container {
      liveness_probe {
        termination_grace_period_seconds = 30
      }
      startup_probe {
        termination_grace_period_seconds = 30
      }
    }
  }
}

resource "azurerm_kubernetes_fleet_manager" "kubernetes_fleet_manager_hub_profile" {
  hub_profile {
  }
}

resource "azurerm_container_registry" "container_registry_trust_policy" {
  trust_policy {
    enabled = true
  }
}

resource "azurerm_container_registry" "container_registry_georeplication_locations" {
  georeplication_locations = ["westus"]
}

resource "azurerm_container_registry" "container_registry_storage_account_id" {
  storage_account_id = "example"
}

resource "azurerm_container_registry" "container_registry_virtual_network" {
  network_rule_set {
    virtual_network {
    }
  }
}

resource "azurerm_container_group" "container_group_ports" {
  container {
    name     = "web"
    port     = 80
    protocol = "tcp"
  }
}

resource "azurerm_container_group" "container_group_gpu" {
  container {
    gpu {
    }
    gpu_limit {
    }
  }
}

resource "azurerm_container_group" "container_group_network_profile_id" {
  network_profile_id = "example"
}

resource "azurerm_container_app_job" "container_app_job_secrets" {
  secrets {
    name = "a"
  }
}

resource "azurerm_container_app_job" "container_app_job_registries" {
  registries {
    server = "example.com"
  }
}

variable "is_encrypted" {
  default = null
}

resource "azurerm_container_registry" "optional_encryption" {
  encryption {
    enabled            = var.is_encrypted
    key_vault_key_id   = "example"
    identity_client_id = "example"
  }
}

resource "azurerm_kubernetes_cluster" "entra_tenant" {
  role_based_access_control {
    enabled = true

    azure_active_directory {
      managed = true
    }
  }
}

data "azurerm_client_config" "current" {}
