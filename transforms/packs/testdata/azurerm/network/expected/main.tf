resource "azurerm_subnet" "subnet_address_prefix" {
  address_prefixes = ["example"]
}

output "subnet_address_prefix" {
  value = azurerm_subnet.subnet_address_prefix.address_prefixes[0]
}

resource "azurerm_subnet" "subnet_endpoint_policies" {
  private_endpoint_network_policies = "Enabled"
}

output "subnet_endpoint_policies" {
  value = azurerm_subnet.subnet_endpoint_policies.private_endpoint_network_policies == "Enabled"
}

resource "azurerm_subnet" "subnet_enforce_endpoint_policies" {
  private_endpoint_network_policies = "Disabled"
}

output "subnet_enforce_endpoint_policies" {
  value = azurerm_subnet.subnet_enforce_endpoint_policies.private_endpoint_network_policies == "Disabled"
}

resource "azurerm_subnet" "subnet_enforce_service_policies" {
  private_link_service_network_policies_enabled = false
}

output "subnet_enforce_service_policies" {
  value = !azurerm_subnet.subnet_enforce_service_policies.private_link_service_network_policies_enabled
}

resource "azurerm_subnet" "subnet_security_group" {
}

resource "azurerm_subnet_network_security_group_association" "subnet_security_group" {
  subnet_id                 = azurerm_subnet.subnet_security_group.id
  network_security_group_id = "example"
}

resource "azurerm_subnet" "subnet_route_table" {
}

resource "azurerm_subnet_route_table_association" "subnet_route_table" {
  subnet_id      = azurerm_subnet.subnet_route_table.id
  route_table_id = "example"
}

resource "azurerm_network_interface" "network_interface_security_group" {
}

resource "azurerm_network_interface_security_group_association" "network_interface_security_group" {
  network_interface_id      = azurerm_network_interface.network_interface_security_group.id
  network_security_group_id = "example"
}

resource "azurerm_virtual_network" "virtual_network_subnet_prefix" {
  subnet {
    address_prefixes = ["example"]
  }
}

resource "azurerm_network_interface" "network_interface_enable_ip_forwarding" {
  ip_forwarding_enabled = true
}

resource "azurerm_network_interface" "network_interface_enable_accelerated_networking" {
  accelerated_networking_enabled = true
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
  allocation_method = "Static"
}

output "public_ip_allocation" {
  value = azurerm_public_ip.public_ip_allocation.allocation_method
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
}

resource "azurerm_lb_rule" "lb_location" {
}

resource "azurerm_lb_rule" "lb_rule_backend_address_pool_id" {
  backend_address_pool_ids = ["example"]
}

output "lb_rule_backend_address_pool_id" {
  value = azurerm_lb_rule.lb_rule_backend_address_pool_id.backend_address_pool_ids[0]
}

resource "azurerm_lb_rule" "lb_floating_ip" {
  floating_ip_enabled = true
}

resource "azurerm_lb_rule" "lb_tcp_reset" {
  tcp_reset_enabled = true
}

resource "azurerm_lb_backend_address_pool" "lb_backend_address_pool_backend_address" {
  backend_address {
  }
}

resource "azurerm_route_table" "route_table_bgp" {
  bgp_route_propagation_enabled = false
}

output "route_table_bgp" {
  value = !azurerm_route_table.route_table_bgp.bgp_route_propagation_enabled
}

resource "azurerm_virtual_network_gateway" "gateway_bgp" {
  bgp_enabled = true
}

resource "azurerm_application_gateway" "application_gateway_enable_http2" {
  http2_enabled = true
}

resource "azurerm_application_gateway" "application_gateway_issuer_dn" {
  ssl_profile {
    verify_client_certificate_issuer_dn = true
  }
}

resource "azurerm_application_gateway" "application_gateway_fqdn_list" {
  backend_address_pool {
    fqdns = ["example"]
  }
}

resource "azurerm_application_gateway" "application_gateway_ip_address_list" {
  backend_address_pool {
    ip_addresses = ["example"]
  }
}

resource "azurerm_application_gateway" "application_gateway_disabled_ssl_protocols" {
  ssl_policy {
    disabled_protocols = ["TLSv1_0"]
  }
}

resource "azurerm_express_route_connection" "express_route_internet_security" {
  internet_security_enabled = true
}

resource "azurerm_private_link_service" "private_link_service_enable_proxy_protocol" {
  proxy_protocol_enabled = true
}

resource "azurerm_network_watcher_flow_log" "flow_log_target" {
  target_resource_id = "example"
}

resource "azurerm_network_connection_monitor" "connection_monitor_target" {
  endpoint {
    target_resource_id = "example"
  }
}

resource "azurerm_firewall_policy" "firewall_policy_identity" {
  identity {
    identity_ids = ["example"]
  }
}

resource "azurerm_firewall_policy" "firewall_policy_network_rule_fqdn_enabled" {
  dns {
  }
}

resource "azurerm_virtual_hub_connection" "virtual_hub_connection_traffic" {
}

resource "azurerm_virtual_wan" "virtual_wan_allow_vnet_to_vnet_traffic" {
}

resource "azurerm_vpn_gateway_nat_rule" "vpn_gateway_nat_rule_resource_group_name" {
}

resource "azurerm_vpn_gateway_nat_rule" "vpn_gateway_nat_rule_mappings" {
  external_address_space_mappings = ["10.0.0.0/24"]
  internal_address_space_mappings = ["10.0.0.0/24"]
}

resource "azurerm_vpn_gateway_connection" "vpn_gateway_connection_route_tables" {
  routing {
    propagated_route_table {
      route_table_ids = ["example"]
    }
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
}

resource "azurerm_cdn_frontdoor_custom_domain" "frontdoor_minimum_tls" {
  tls {
    minimum_version = "TLS12"
  }
}

resource "azurerm_cdn_frontdoor_origin" "frontdoor_origin_enabled" {
  enabled = true
}

resource "azurerm_cdn_endpoint" "cdn_endpoint_host_name" {}

output "cdn_endpoint_host_name" {
  value = azurerm_cdn_endpoint.cdn_endpoint_host_name.fqdn
}

resource "azurerm_cdn_endpoint_custom_domain" "cdn_custom_domain_certificate" {
  user_managed_https {
    key_vault_certificate_id = "example"
  }
}

resource "azurerm_frontdoor" "frontdoor_location" {
}

resource "azurerm_frontdoor" "frontdoor_certificate_name_check" {
  backend_pool_settings {
    enforce_backend_pools_certificate_name_check = true
  }
}
