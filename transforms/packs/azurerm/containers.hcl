rule "azurerm-aks-auto-scaling" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "enable_auto_scaling is now auto_scaling_enabled"
  grade   = "safe"

  rename "default_node_pool.enable_auto_scaling" { to = "auto_scaling_enabled" }
}

rule "azurerm-aks-pool-auto-scaling" {
  match   = ["azurerm_kubernetes_cluster_node_pool", "data.azurerm_kubernetes_cluster_node_pool"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_auto_scaling is now auto_scaling_enabled"
  grade   = "safe"

  rename "enable_auto_scaling" { to = "auto_scaling_enabled" }
}

rule "azurerm-aks-public-ip" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "enable_node_public_ip is now node_public_ip_enabled"
  grade   = "safe"

  rename "default_node_pool.enable_node_public_ip" { to = "node_public_ip_enabled" }
}

rule "azurerm-aks-pool-public-ip" {
  match   = ["azurerm_kubernetes_cluster_node_pool", "data.azurerm_kubernetes_cluster_node_pool"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_node_public_ip is now node_public_ip_enabled"
  grade   = "safe"

  rename "enable_node_public_ip" { to = "node_public_ip_enabled" }
}

rule "azurerm-aks-host-encryption" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "enable_host_encryption is now host_encryption_enabled"
  grade   = "safe"

  rename "default_node_pool.enable_host_encryption" { to = "host_encryption_enabled" }
}

rule "azurerm-aks-pool-host-encryption" {
  match   = "azurerm_kubernetes_cluster_node_pool"
  needs   = { azurerm = ">= 4.0" }
  message = "enable_host_encryption is now host_encryption_enabled"
  grade   = "safe"

  rename "enable_host_encryption" { to = "host_encryption_enabled" }
}

rule "azurerm-aks-zones" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "availability_zones is now zones"
  grade   = "safe"

  rename "default_node_pool.availability_zones" { to = "zones" }
}

rule "azurerm-aks-pool-zones" {
  match   = ["azurerm_kubernetes_cluster_node_pool", "data.azurerm_kubernetes_cluster_node_pool"]
  needs   = { azurerm = ">= 3.0" }
  message = "availability_zones is now zones"
  grade   = "safe"

  rename "availability_zones" { to = "zones" }
}

rule "azurerm-aks-log-files" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.71" }
  message = "container_log_max_line is now container_log_max_files"
  grade   = "safe"

  rename "default_node_pool.kubelet_config.container_log_max_line" { to = "container_log_max_files" }
}

rule "azurerm-aks-pool-log-files" {
  match   = "azurerm_kubernetes_cluster_node_pool"
  needs   = { azurerm = ">= 4.71" }
  message = "container_log_max_line is now container_log_max_files"
  grade   = "safe"

  rename "kubelet_config.container_log_max_line" { to = "container_log_max_files" }
}

rule "azurerm-aks-huge-page" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.36" }
  message = "transparent_huge_page_enabled is now transparent_huge_page"
  grade   = "safe"

  rename "default_node_pool.linux_os_config.transparent_huge_page_enabled" { to = "transparent_huge_page" }
}

rule "azurerm-aks-pool-huge-page" {
  match   = "azurerm_kubernetes_cluster_node_pool"
  needs   = { azurerm = ">= 4.36" }
  message = "transparent_huge_page_enabled is now transparent_huge_page"
  grade   = "safe"

  rename "linux_os_config.transparent_huge_page_enabled" { to = "transparent_huge_page" }
}

rule "azurerm-aks-upgrade-channel" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "automatic_channel_upgrade is now automatic_upgrade_channel"
  grade   = "safe"

  rename "automatic_channel_upgrade" { to = "automatic_upgrade_channel" }
}

rule "azurerm-aks-node-upgrade-channel" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "node_os_channel_upgrade is now node_os_upgrade_channel"
  grade   = "safe"

  rename "node_os_channel_upgrade" { to = "node_os_upgrade_channel" }
}

rule "azurerm-aks-authorized-ranges" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.39" }
  message = "api_server_authorized_ip_ranges is now api_server_access_profile.authorized_ip_ranges; where it was null or empty, the plan may update the cluster in place"

  rename "api_server_authorized_ip_ranges" { to = "api_server_access_profile.authorized_ip_ranges" }
}

rule "azurerm-aks-vnet-integration" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.46" }
  message = "vnet_integration_enabled is now virtual_network_integration_enabled"
  grade   = "safe"

  rename "api_server_access_profile.vnet_integration_enabled" { to = "virtual_network_integration_enabled" }
}

rule "azurerm-aks-private-cluster" {
  match   = ["azurerm_kubernetes_cluster", "data.azurerm_kubernetes_cluster"]
  needs   = { azurerm = ">= 2.7" }
  message = "private_link_enabled is now private_cluster_enabled"
  grade   = "safe"

  rename "private_link_enabled" { to = "private_cluster_enabled" }
}

rule "azurerm-aks-data-plane" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.108" }
  message = "ebpf_data_plane is now network_data_plane"
  grade   = "safe"

  rename "network_profile.ebpf_data_plane" { to = "network_data_plane" }
}

rule "azurerm-aks-dns-zones" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.107" }
  message = "dns_zone_id is now dns_zone_ids"
  grade   = "safe"

  rename "web_app_routing.dns_zone_id" {
    to    = "dns_zone_ids"
    value = old == null ? [] : compact([old])
    read  = new[0]
  }
}

rule "azurerm-aks-identity" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "user_assigned_identity_id is now identity_ids, a list"
  grade   = "safe"

  rename "identity.user_assigned_identity_id" {
    to    = "identity_ids"
    value = [old]
    read  = one(new)
  }
}

rule "azurerm-aks-docker-bridge" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.50" }
  message = "docker_bridge_cidr is gone; AKS no longer uses Docker"
  grade   = "safe"

  remove "network_profile.docker_bridge_cidr" {}
}

rule "azurerm-aks-public-access" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "public_network_access_enabled is gone; to keep the API server off the internet, a cluster needs private_cluster_enabled or api_server_access_profile"

  remove "public_network_access_enabled" {}
}

rule "azurerm-aks-pod-security-policy" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "enable_pod_security_policy is gone; Kubernetes no longer has pod security policies"
  grade   = "safe"

  remove "enable_pod_security_policy" {}
}

rule "azurerm-aks-managed-entra" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "managed and the arguments of the legacy Entra ID integration are gone; a cluster that still has the legacy one changes to the managed one, which cannot be undone"

  remove "azure_active_directory_role_based_access_control.managed" {}
  remove "azure_active_directory_role_based_access_control.client_app_id" {}
  remove "azure_active_directory_role_based_access_control.server_app_id" {}
  remove "azure_active_directory_role_based_access_control.server_app_secret" {}
}

rule "azurerm-aks-entra-tenant" {
  match = "azurerm_kubernetes_cluster"
  where = {
    "azure_active_directory_role_based_access_control.tenant_id"              = null
    "azure_active_directory_role_based_access_control.admin_group_object_ids" = null
  }

  has     = "azure_active_directory_role_based_access_control"
  needs   = { azurerm = ">= 4.0" }
  message = "this block now needs tenant_id or admin_group_object_ids; check that the cluster uses the provider's tenant, as it does by default"

  default "azure_active_directory_role_based_access_control.tenant_id" { value = data.azurerm_client_config.current.tenant_id }
}

rule "azurerm-aks-default-pool-taints" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "the default pool no longer takes node_taints; only_critical_addons_enabled sets the one taint that it may have"
  grade   = "manual"

  remove "default_node_pool.node_taints" {}
}

rule "azurerm-aks-disk-driver-version" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "disk_driver_version is gone; it was a preview, and the cluster gets the default driver"

  remove "storage_profile.disk_driver_version" {}
}

rule "azurerm-aks-custom-ca" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "custom_ca_trust_enabled is gone; put the certificates in custom_ca_trust_certificates_base64"
  grade   = "manual"

  remove "default_node_pool.custom_ca_trust_enabled" {}
}

rule "azurerm-aks-pool-custom-ca" {
  match   = "azurerm_kubernetes_cluster_node_pool"
  needs   = { azurerm = ">= 4.0" }
  message = "custom_ca_trust_enabled is gone; put the certificates in the cluster's custom_ca_trust_certificates_base64"
  grade   = "manual"

  remove "custom_ca_trust_enabled" {}
}

rule "azurerm-aks-message-of-the-day" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 4.0" }
  message = "message_of_the_day is gone; it was a preview, and the provider no longer manages the message"

  remove "default_node_pool.message_of_the_day" {}
}

rule "azurerm-aks-pool-message-of-the-day" {
  match   = "azurerm_kubernetes_cluster_node_pool"
  needs   = { azurerm = ">= 4.0" }
  message = "message_of_the_day is gone; it was a preview, and the provider no longer manages the message"

  remove "message_of_the_day" {}
}

rule "azurerm-aks-agent-pool-profile" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 2.0" }
  message = "agent_pool_profile is gone; write the first as default_node_pool, with node_count for count and no os_type, and import the others as azurerm_kubernetes_cluster_node_pool"
  grade   = "manual"

  remove "agent_pool_profile" {}
}

rule "azurerm-aks-addon-profile" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 3.0" }
  message = "the add-ons are now settings of the cluster itself, and a block that is there is on"
  grade   = "safe"

  flatten "addon_profile" {}
  remove "kube_dashboard" {}
  rename "azure_policy" {
    to    = "azure_policy_enabled"
    value = old.enabled
  }
  rename "http_application_routing" {
    to    = "http_application_routing_enabled"
    value = old.enabled
  }
  rename "open_service_mesh" {
    to    = "open_service_mesh_enabled"
    value = old.enabled
  }
  rename "azure_keyvault_secrets_provider" { to = "key_vault_secrets_provider" }
  to_presence "oms_agent.enabled" {}
  to_presence "aci_connector_linux.enabled" {}
  to_presence "ingress_application_gateway.enabled" {}
  to_presence "key_vault_secrets_provider.enabled" {}
}

rule "azurerm-aks-rbac" {
  match   = "azurerm_kubernetes_cluster"
  needs   = { azurerm = ">= 2.99" }
  message = "role_based_access_control is now role_based_access_control_enabled and azure_active_directory_role_based_access_control"
  grade   = "safe"

  flatten "role_based_access_control" {}
  rename "enabled" { to = "role_based_access_control_enabled" }
  rename "azure_active_directory" { to = "azure_active_directory_role_based_access_control" }
}

rule "azurerm-container-registry-retention" {
  match   = "azurerm_container_registry"
  needs   = { azurerm = ">= 4.0" }
  message = "retention_policy is now retention_policy_in_days"
  grade   = "safe"

  rename "retention_policy" {
    to    = "retention_policy_in_days"
    value = old.enabled == null ? null : (old.enabled ? (old.days == null ? 7 : old.days) : null)
  }
}

rule "azurerm-container-registry-encryption" {
  match   = "azurerm_container_registry"
  has     = "encryption.enabled"
  needs   = { azurerm = ">= 4.0" }
  message = "encryption is now on exactly when the block is there"

  # Null meant off, and to_presence takes it for on.
  rename "encryption.enabled" {
    to    = "is_on"
    value = old == null ? false : old
  }
  to_presence "encryption.is_on" {}
}

rule "azurerm-container-app-probe-grace" {
  match   = "azurerm_container_app"
  needs   = { azurerm = ">= 4.0" }
  message = "termination_grace_period_seconds is read-only; the provider only ever reported it"
  grade   = "safe"

  remove "template.container.liveness_probe.termination_grace_period_seconds" {}
  remove "template.container.startup_probe.termination_grace_period_seconds" {}
}

rule "azurerm-kubernetes-fleet-manager-hub-profile" {
  match   = "azurerm_kubernetes_fleet_manager"
  needs   = { azurerm = ">= 4.0" }
  message = "hub_profile is deprecated; the provider no longer sends it to Azure, but removing it replaces the fleet; add it to ignore_changes first"
  grade   = "manual"

  remove "hub_profile" {}
}

rule "azurerm-container-registry-trust-policy" {
  match   = "azurerm_container_registry"
  needs   = { azurerm = ">= 4.0" }
  message = "trust_policy is now trust_policy_enabled"
  grade   = "safe"

  rename "trust_policy" {
    to    = "trust_policy_enabled"
    value = old.enabled
  }
}

rule "azurerm-container-registry-georeplication-locations" {
  match   = "azurerm_container_registry"
  needs   = { azurerm = ">= 3.0" }
  message = "georeplication_locations is gone; write a georeplications block for each location"
  grade   = "manual"

  remove "georeplication_locations" {}
}

rule "azurerm-container-registry-storage-account-id" {
  match   = "azurerm_container_registry"
  needs   = { azurerm = ">= 3.0" }
  message = "storage_account_id is gone; only the retired Classic tier used it"
  grade   = "safe"

  remove "storage_account_id" {}
}

rule "azurerm-container-registry-virtual-network" {
  match   = "azurerm_container_registry"
  needs   = { azurerm = ">= 4.0" }
  message = "virtual_network is gone; Azure has retired these rules, so reach the registry through a private endpoint"
  grade   = "manual"

  remove "network_rule_set.virtual_network" {}
}

rule "azurerm-container-group-ports" {
  match   = "azurerm_container_group"
  needs   = { azurerm = ">= 2.0" }
  message = "port and protocol are now a ports block"
  grade   = "safe"

  rename "container.port" { to = "ports.port" }
  rename "container.protocol" {
    to    = "ports.protocol"
    value = upper(old)
  }
}

rule "azurerm-container-group-gpu" {
  match   = "azurerm_container_group"
  needs   = { azurerm = ">= 4.0" }
  message = "gpu and gpu_limit are gone; Azure has retired container groups with a GPU"
  grade   = "manual"

  remove "container.gpu" {}
  remove "container.gpu_limit" {}
}

rule "azurerm-container-group-network-profile-id" {
  match   = "azurerm_container_group"
  needs   = { azurerm = ">= 3.16" }
  message = "network_profile_id is deprecated; set subnet_ids to the profile's subnet, which may replace the group"
  grade   = "manual"

  remove "network_profile_id" {}
}

rule "azurerm-container-app-job-secrets" {
  match   = "azurerm_container_app_job"
  needs   = { azurerm = ">= 4.0" }
  message = "secrets is now secret"
  grade   = "safe"

  rename "secrets" { to = "secret" }
}

rule "azurerm-container-app-job-registries" {
  match   = "azurerm_container_app_job"
  needs   = { azurerm = ">= 4.0" }
  message = "registries is now registry"
  grade   = "safe"

  rename "registries" { to = "registry" }
}
