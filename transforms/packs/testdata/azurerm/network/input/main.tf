resource "azurerm_subnet" "subnet_address_prefix" {
  address_prefix = "example"
}

output "subnet_address_prefix" {
  value = azurerm_subnet.subnet_address_prefix.address_prefix
}

resource "azurerm_subnet" "subnet_endpoint_policies" {
  private_endpoint_network_policies_enabled = true
}

output "subnet_endpoint_policies" {
  value = azurerm_subnet.subnet_endpoint_policies.private_endpoint_network_policies_enabled
}

resource "azurerm_subnet" "subnet_enforce_endpoint_policies" {
  enforce_private_link_endpoint_network_policies = true
}

output "subnet_enforce_endpoint_policies" {
  value = azurerm_subnet.subnet_enforce_endpoint_policies.enforce_private_link_endpoint_network_policies
}

resource "azurerm_subnet" "subnet_enforce_service_policies" {
  enforce_private_link_service_network_policies = true
}

output "subnet_enforce_service_policies" {
  value = azurerm_subnet.subnet_enforce_service_policies.enforce_private_link_service_network_policies
}

resource "azurerm_subnet" "subnet_security_group" {
  network_security_group_id = "example"
}

resource "azurerm_subnet" "subnet_route_table" {
  route_table_id = "example"
}

resource "azurerm_network_interface" "network_interface_security_group" {
  network_security_group_id = "example"
}

resource "azurerm_virtual_network" "virtual_network_subnet_prefix" {
  subnet {
    address_prefix = "example"
  }
}

resource "azurerm_network_interface" "network_interface_enable_ip_forwarding" {
  enable_ip_forwarding = true
}

resource "azurerm_network_interface" "network_interface_enable_accelerated_networking" {
  enable_accelerated_networking = true
}

resource "azurerm_network_interface" "network_interface_associations" {
  ip_configuration {
    load_balancer_backend_address_pools_ids       = ["example"]
    load_balancer_inbound_nat_rules_ids           = ["example"]
    application_gateway_backend_address_pools_ids = ["example"]
    application_security_group_ids                = ["example"]
  }
}

resource "azurerm_public_ip" "public_ip_allocation" {
  public_ip_address_allocation = "static"
}

output "public_ip_allocation" {
  value = azurerm_public_ip.public_ip_allocation.public_ip_address_allocation
}

resource "azurerm_public_ip" "public_ip_availability_zone" {
  availability_zone = "example"
}

resource "azurerm_lb" "lb_availability_zone" {
  frontend_ip_configuration {
    availability_zone = "example"
  }
}

resource "azurerm_lb_rule" "lb_resource_group" {
  resource_group_name = "example"
}

resource "azurerm_lb_rule" "lb_location" {
  location = "example"
}

resource "azurerm_lb_rule" "lb_rule_backend_address_pool_id" {
  backend_address_pool_id = "example"
}

output "lb_rule_backend_address_pool_id" {
  value = azurerm_lb_rule.lb_rule_backend_address_pool_id.backend_address_pool_id
}

resource "azurerm_lb_rule" "lb_floating_ip" {
  enable_floating_ip = true
}

resource "azurerm_lb_rule" "lb_tcp_reset" {
  enable_tcp_reset = true
}

resource "azurerm_lb_backend_address_pool" "lb_backend_address_pool_backend_address" {
  backend_address {
  }
}

resource "azurerm_route_table" "route_table_bgp" {
  disable_bgp_route_propagation = true
}

output "route_table_bgp" {
  value = azurerm_route_table.route_table_bgp.disable_bgp_route_propagation
}

resource "azurerm_virtual_network_gateway" "gateway_bgp" {
  enable_bgp = true
}

resource "azurerm_application_gateway" "application_gateway_enable_http2" {
  enable_http2 = true
}

resource "azurerm_application_gateway" "application_gateway_issuer_dn" {
  ssl_profile {
    verify_client_cert_issuer_dn = true
  }
}

resource "azurerm_application_gateway" "application_gateway_fqdn_list" {
  backend_address_pool {
    fqdn_list = ["example"]
  }
}

resource "azurerm_application_gateway" "application_gateway_ip_address_list" {
  backend_address_pool {
    ip_address_list = ["example"]
  }
}

resource "azurerm_application_gateway" "application_gateway_disabled_ssl_protocols" {
  disabled_ssl_protocols = ["TLSv1_0"]
}

resource "azurerm_express_route_connection" "express_route_internet_security" {
  enable_internet_security = true
}

resource "azurerm_private_link_service" "private_link_service_enable_proxy_protocol" {
  enable_proxy_protocol = true
}

resource "azurerm_network_watcher_flow_log" "flow_log_target" {
  network_security_group_id = "example"
}

resource "azurerm_network_connection_monitor" "connection_monitor_target" {
  endpoint {
    virtual_machine_id = "example"
  }
}

resource "azurerm_firewall_policy" "firewall_policy_identity" {
  identity {
    user_assigned_identity_ids = ["example"]
  }
}

resource "azurerm_firewall_policy" "firewall_policy_network_rule_fqdn_enabled" {
  dns {
    network_rule_fqdn_enabled = true
  }
}

resource "azurerm_virtual_hub_connection" "virtual_hub_connection_traffic" {
  hub_to_vitual_network_traffic_allowed          = true
  vitual_network_to_hub_gateways_traffic_allowed = true
}

resource "azurerm_virtual_wan" "virtual_wan_allow_vnet_to_vnet_traffic" {
  allow_vnet_to_vnet_traffic = true
}

resource "azurerm_vpn_gateway_nat_rule" "vpn_gateway_nat_rule_resource_group_name" {
  resource_group_name = "example"
}

resource "azurerm_vpn_gateway_nat_rule" "vpn_gateway_nat_rule_mappings" {
  external_address_space_mappings = ["10.0.0.0/24"]
  internal_address_space_mappings = ["10.0.0.0/24"]
}

resource "azurerm_vpn_gateway_connection" "vpn_gateway_connection_route_tables" {
  routing {
    propagated_route_tables = ["example"]
  }
}

resource "azurerm_web_application_firewall_policy" "waf_disabled_rules" {
  managed_rules {
    managed_rule_set {
      rule_group_override {
        disabled_rules = ["920300"]
      }
    }
  }
}

resource "azurerm_nat_gateway" "nat_gateway_addresses" {
  public_ip_address_ids = ["example"]
  public_ip_prefix_ids  = ["example"]
}

resource "azurerm_dns_zone" "dns_zone_zone_type" {
  zone_type = "Public"
}

resource "azurerm_cdn_frontdoor_custom_domain" "frontdoor_minimum_tls" {
  tls {
    minimum_tls_version = "TLS12"
  }
}

resource "azurerm_cdn_frontdoor_origin" "frontdoor_origin_enabled" {
  health_probes_enabled = true
}

resource "azurerm_cdn_endpoint" "cdn_endpoint_host_name" {}

output "cdn_endpoint_host_name" {
  value = azurerm_cdn_endpoint.cdn_endpoint_host_name.host_name
}

resource "azurerm_cdn_endpoint_custom_domain" "cdn_custom_domain_certificate" {
  user_managed_https {
    key_vault_certificate_id = "example"
  }
}

resource "azurerm_frontdoor" "frontdoor_location" {
  location = "example"
}

resource "azurerm_frontdoor" "frontdoor_certificate_name_check" {
  enforce_backend_pools_certificate_name_check = true
}
