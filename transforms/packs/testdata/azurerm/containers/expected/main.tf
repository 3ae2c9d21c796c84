variable "key_id" {}

variable "monitored" {}

variable "workspace_id" {}

variable "zone_id" {}

resource "azurerm_kubernetes_cluster" "aks_auto_scaling" {
  default_node_pool {
    auto_scaling_enabled = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_auto_scaling" {
  auto_scaling_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_public_ip" {
  default_node_pool {
    node_public_ip_enabled = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_public_ip" {
  node_public_ip_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_host_encryption" {
  default_node_pool {
    host_encryption_enabled = true
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_host_encryption" {
  host_encryption_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_zones" {
  default_node_pool {
    zones = ["example"]
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_zones" {
  zones = ["example"]
}

resource "azurerm_kubernetes_cluster" "aks_log_files" {
  default_node_pool {
    kubelet_config {
      container_log_max_files = 2
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_log_files" {
  kubelet_config {
    container_log_max_files = 2
  }
}

resource "azurerm_kubernetes_cluster" "aks_huge_page" {
  default_node_pool {
    linux_os_config {
      transparent_huge_page = "example"
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_huge_page" {
  linux_os_config {
    transparent_huge_page = "example"
  }
}

resource "azurerm_kubernetes_cluster" "aks_upgrade_channel" {
  automatic_upgrade_channel = "stable"
}

resource "azurerm_kubernetes_cluster" "aks_node_upgrade_channel" {
  node_os_upgrade_channel = "NodeImage"
}

resource "azurerm_kubernetes_cluster" "aks_authorized_ranges" {
  api_server_access_profile {
    authorized_ip_ranges = ["example"]
  }
}

resource "azurerm_kubernetes_cluster" "aks_vnet_integration" {
  api_server_access_profile {
    virtual_network_integration_enabled = true
  }
}

resource "azurerm_kubernetes_cluster" "aks_private_cluster" {
  private_cluster_enabled = true
}

resource "azurerm_kubernetes_cluster" "aks_data_plane" {
  network_profile {
    network_data_plane = "cilium"
  }
}

resource "azurerm_kubernetes_cluster" "aks_dns_zones" {
  web_app_routing {
    dns_zone_ids = compact([var.zone_id])
  }
}

resource "azurerm_kubernetes_cluster" "aks_identity" {
  identity {
    identity_ids = ["example"]
  }
}

resource "azurerm_kubernetes_cluster" "aks_docker_bridge" {
  network_profile {
  }
}

resource "azurerm_kubernetes_cluster" "aks_public_access" {
}

resource "azurerm_kubernetes_cluster" "aks_pod_security_policy" {
}

resource "azurerm_kubernetes_cluster" "aks_managed_entra" {
  azure_active_directory_role_based_access_control {
    azure_rbac_enabled = true
    tenant_id          = data.azurerm_client_config.current.tenant_id
  }
}

resource "azurerm_kubernetes_cluster" "aks_default_pool_taints" {
  default_node_pool {
    node_taints = []
  }
}

resource "azurerm_kubernetes_cluster" "aks_disk_driver_version" {
  storage_profile {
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
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "aks_pool_message_of_the_day" {
}

resource "azurerm_kubernetes_cluster" "aks_agent_pool_profile" {
  agent_pool_profile {
  }
}

resource "azurerm_kubernetes_cluster" "aks_addon_profile" {
  name = "main"

  azure_policy_enabled = true

  # Operations reads these logs.
  dynamic "oms_agent" {
    for_each = var.monitored ? [1] : []

    content {
      log_analytics_workspace_id = var.workspace_id
    }
  }
}

resource "azurerm_kubernetes_cluster" "aks_rbac" {
  role_based_access_control_enabled = true
  azure_active_directory_role_based_access_control {
    azure_rbac_enabled = true
    tenant_id          = data.azurerm_client_config.current.tenant_id
  }
}

resource "azurerm_container_registry" "container_registry_retention" {
  retention_policy_in_days = 30
}

resource "azurerm_container_registry" "container_registry_encryption" {
  encryption {
    key_vault_key_id = var.key_id
  }
}

resource "azurerm_container_app" "container_app_probe_grace" {
  template {
    container {
      liveness_probe {
      }
      startup_probe {
      }
    }
  }
}

resource "azurerm_kubernetes_fleet_manager" "kubernetes_fleet_manager_hub_profile" {
  hub_profile {
  }
}

resource "azurerm_container_registry" "container_registry_trust_policy" {
  trust_policy_enabled = true
}

resource "azurerm_container_registry" "container_registry_georeplication_locations" {
  georeplication_locations = ["westus"]
}

resource "azurerm_container_registry" "container_registry_storage_account_id" {
}

resource "azurerm_container_registry" "container_registry_virtual_network" {
  network_rule_set {
    virtual_network {
    }
  }
}

resource "azurerm_container_group" "container_group_ports" {
  container {
    name = "web"
    ports {
      port     = 80
      protocol = "TCP"
    }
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
  secret {
    name = "a"
  }
}

resource "azurerm_container_app_job" "container_app_job_registries" {
  registry {
    server = "example.com"
  }
}

variable "is_encrypted" {
  default = null
}

resource "azurerm_container_registry" "optional_encryption" {
  dynamic "encryption" {
    for_each = (var.is_encrypted == null ? false : var.is_encrypted) ? [1] : []

    content {
      key_vault_key_id   = "example"
      identity_client_id = "example"
    }
  }
}

resource "azurerm_kubernetes_cluster" "entra_tenant" {
  role_based_access_control_enabled = true
  azure_active_directory_role_based_access_control {
    tenant_id = data.azurerm_client_config.current.tenant_id
  }
}

data "azurerm_client_config" "current" {}
