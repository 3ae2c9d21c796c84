rule "azurerm-subnet-address-prefix" {
  match   = "azurerm_subnet"
  needs   = { azurerm = ">= 2.8" }
  message = "address_prefix is now address_prefixes, a list"
  grade   = "safe"

  rename "address_prefix" {
    to    = "address_prefixes"
    value = [old]
    read  = new[0]
  }
}

rule "azurerm-subnet-endpoint-policies" {
  match   = "azurerm_subnet"
  needs   = { azurerm = ">= 3.103" }
  message = "private_endpoint_network_policies_enabled is now private_endpoint_network_policies"
  grade   = "safe"

  rename "private_endpoint_network_policies_enabled" {
    to    = "private_endpoint_network_policies"
    value = old ? "Enabled" : "Disabled"
    read  = new == "Enabled"
  }
}

rule "azurerm-subnet-enforce-endpoint-policies" {
  match   = ["azurerm_subnet", "data.azurerm_subnet"]
  needs   = { azurerm = ">= 3.103" }
  message = "enforce_private_link_endpoint_network_policies is now private_endpoint_network_policies"
  grade   = "safe"

  rename "enforce_private_link_endpoint_network_policies" {
    to    = "private_endpoint_network_policies"
    value = old ? "Disabled" : "Enabled"
    read  = new == "Disabled"
  }
}

rule "azurerm-subnet-enforce-service-policies" {
  match   = ["azurerm_subnet", "data.azurerm_subnet"]
  needs   = { azurerm = ">= 3.18" }
  message = "enforce_private_link_service_network_policies is now private_link_service_network_policies_enabled, which means the opposite"
  grade   = "safe"

  rename "enforce_private_link_service_network_policies" {
    to    = "private_link_service_network_policies_enabled"
    value = !old
    read  = !new
  }
}

rule "azurerm-subnet-security-group" {
  match   = "azurerm_subnet"
  needs   = { azurerm = ">= 2.0" }
  message = "network_security_group_id is now an azurerm_subnet_network_security_group_association; the plan creates it, and where the two are linked already you must import it instead"

  extract "network_security_group_id" {
    to   = "azurerm_subnet_network_security_group_association"
    link = { subnet_id = "id" }
  }
}

rule "azurerm-subnet-route-table" {
  match   = "azurerm_subnet"
  needs   = { azurerm = ">= 2.0" }
  message = "route_table_id is now an azurerm_subnet_route_table_association; the plan creates it, and where the two are linked already you must import it instead"

  extract "route_table_id" {
    to   = "azurerm_subnet_route_table_association"
    link = { subnet_id = "id" }
  }
}

rule "azurerm-network-interface-security-group" {
  match   = "azurerm_network_interface"
  needs   = { azurerm = ">= 2.0" }
  message = "network_security_group_id is now an azurerm_network_interface_security_group_association; the plan creates it, and where the two are linked already you must import it instead"

  extract "network_security_group_id" {
    to   = "azurerm_network_interface_security_group_association"
    link = { network_interface_id = "id" }
  }
}

rule "azurerm-virtual-network-subnet-prefix" {
  match   = "azurerm_virtual_network"
  needs   = { azurerm = ">= 4.0" }
  message = "address_prefix is now address_prefixes, a list"
  grade   = "safe"

  rename "subnet.address_prefix" {
    to    = "address_prefixes"
    value = [old]
    read  = new[0]
  }
}

rule "azurerm-network-interface-enable-ip-forwarding" {
  match   = ["azurerm_network_interface", "data.azurerm_network_interface"]
  needs   = { azurerm = ">= 3.108" }
  message = "enable_ip_forwarding is now ip_forwarding_enabled"
  grade   = "safe"

  rename "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

rule "azurerm-network-interface-enable-accelerated-networking" {
  match   = ["azurerm_network_interface", "data.azurerm_network_interface"]
  needs   = { azurerm = ">= 3.108" }
  message = "enable_accelerated_networking is now accelerated_networking_enabled"
  grade   = "safe"

  rename "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
}

rule "azurerm-network-interface-associations" {
  match   = "azurerm_network_interface"
  needs   = { azurerm = ">= 2.0" }
  message = "load_balancer_backend_address_pools_ids, load_balancer_inbound_nat_rules_ids, application_gateway_backend_address_pools_ids and application_security_group_ids are gone; write and import an azurerm_network_interface_*_association for each ID"
  grade   = "manual"

  remove "ip_configuration.load_balancer_backend_address_pools_ids" {}
  remove "ip_configuration.load_balancer_inbound_nat_rules_ids" {}
  remove "ip_configuration.application_gateway_backend_address_pools_ids" {}
  remove "ip_configuration.application_security_group_ids" {}
}

rule "azurerm-public-ip-allocation" {
  match   = "azurerm_public_ip"
  needs   = { azurerm = ">= 1.21" }
  message = "public_ip_address_allocation is now allocation_method; since version 4 sku defaults to \"Standard\", so set sku = \"Basic\" on an address that has it, or the plan replaces it"

  rename "public_ip_address_allocation" {
    to    = "allocation_method"
    value = title(old)
    read  = new
  }
}

rule "azurerm-public-ip-availability-zone" {
  match   = ["azurerm_public_ip", "azurerm_public_ip_prefix"]
  needs   = { azurerm = ">= 3.0" }
  message = "availability_zone is gone; list the zones in zones: all of the region's for \"Zone-Redundant\" and none for \"No-Zone\", or the plan replaces the address"
  grade   = "manual"

  remove "availability_zone" {}
}

rule "azurerm-lb-availability-zone" {
  match   = "azurerm_lb"
  needs   = { azurerm = ">= 3.0" }
  message = "availability_zone is gone; list the zones in zones: all of the region's for \"Zone-Redundant\" and none for \"No-Zone\""
  grade   = "manual"

  remove "frontend_ip_configuration.availability_zone" {}
}

rule "azurerm-lb-resource-group" {
  match   = ["azurerm_lb_rule", "azurerm_lb_probe", "azurerm_lb_outbound_rule", "azurerm_lb_backend_address_pool"]
  needs   = { azurerm = ">= 3.0" }
  message = "resource_group_name is gone; loadbalancer_id names the group"
  grade   = "safe"

  remove "resource_group_name" {}
}

rule "azurerm-lb-location" {
  match = [
    "azurerm_lb_rule",
    "azurerm_lb_probe",
    "azurerm_lb_nat_rule",
    "azurerm_lb_nat_pool",
    "azurerm_lb_backend_address_pool",
  ]

  needs   = { azurerm = ">= 2.0" }
  message = "location is gone; it had no effect"
  grade   = "safe"

  remove "location" {}
}

rule "azurerm-lb-rule-backend-address-pool-id" {
  match   = "azurerm_lb_rule"
  needs   = { azurerm = ">= 2.82" }
  message = "backend_address_pool_id is now backend_address_pool_ids, a list"
  grade   = "safe"

  rename "backend_address_pool_id" {
    to    = "backend_address_pool_ids"
    value = [old]
    read  = new[0]
  }
}

rule "azurerm-lb-floating-ip" {
  match   = ["azurerm_lb_rule", "azurerm_lb_nat_rule", "data.azurerm_lb_rule"]
  needs   = { azurerm = ">= 4.42" }
  message = "enable_floating_ip is now floating_ip_enabled"
  grade   = "safe"

  rename "enable_floating_ip" { to = "floating_ip_enabled" }
}

rule "azurerm-lb-tcp-reset" {
  match   = ["azurerm_lb_rule", "azurerm_lb_nat_rule", "azurerm_lb_outbound_rule", "data.azurerm_lb_rule"]
  needs   = { azurerm = ">= 4.42" }
  message = "enable_tcp_reset is now tcp_reset_enabled"
  grade   = "safe"

  rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
}

rule "azurerm-lb-backend-address-pool-backend-address" {
  match   = "azurerm_lb_backend_address_pool"
  needs   = { azurerm = ">= 3.0" }
  message = "backend_address is gone; write an azurerm_lb_backend_address_pool_address for each"
  grade   = "manual"

  remove "backend_address" {}
}

rule "azurerm-route-table-bgp" {
  match   = "azurerm_route_table"
  needs   = { azurerm = ">= 4.0" }
  message = "disable_bgp_route_propagation is now bgp_route_propagation_enabled, which means the opposite"
  grade   = "safe"

  rename "disable_bgp_route_propagation" {
    to    = "bgp_route_propagation_enabled"
    value = !old
    read  = !new
  }
}

rule "azurerm-gateway-bgp" {
  match = [
    "azurerm_virtual_network_gateway",
    "azurerm_virtual_network_gateway_connection",
    "data.azurerm_virtual_network_gateway",
  ]

  needs   = { azurerm = ">= 4.62" }
  message = "enable_bgp is now bgp_enabled"
  grade   = "safe"

  rename "enable_bgp" { to = "bgp_enabled" }
}

rule "azurerm-application-gateway-enable-http2" {
  match   = "azurerm_application_gateway"
  needs   = { azurerm = ">= 4.62" }
  message = "enable_http2 is now http2_enabled"
  grade   = "safe"

  rename "enable_http2" { to = "http2_enabled" }
}

rule "azurerm-application-gateway-issuer-dn" {
  match   = "azurerm_application_gateway"
  needs   = { azurerm = ">= 4.62" }
  message = "verify_client_cert_issuer_dn is now verify_client_certificate_issuer_dn"
  grade   = "safe"

  rename "ssl_profile.verify_client_cert_issuer_dn" { to = "verify_client_certificate_issuer_dn" }
}

rule "azurerm-application-gateway-fqdn-list" {
  match   = "azurerm_application_gateway"
  needs   = { azurerm = ">= 1.22" }
  message = "fqdn_list is now fqdns"
  grade   = "safe"

  rename "backend_address_pool.fqdn_list" { to = "fqdns" }
}

rule "azurerm-application-gateway-ip-address-list" {
  match   = "azurerm_application_gateway"
  needs   = { azurerm = ">= 1.22" }
  message = "ip_address_list is now ip_addresses"
  grade   = "safe"

  rename "backend_address_pool.ip_address_list" { to = "ip_addresses" }
}

rule "azurerm-application-gateway-disabled-ssl-protocols" {
  match   = "azurerm_application_gateway"
  needs   = { azurerm = ">= 1.29" }
  message = "disabled_ssl_protocols is now ssl_policy.disabled_protocols"
  grade   = "safe"

  rename "disabled_ssl_protocols" { to = "ssl_policy.disabled_protocols" }
}

rule "azurerm-express-route-internet-security" {
  match   = "azurerm_express_route_connection"
  needs   = { azurerm = ">= 4.62" }
  message = "enable_internet_security is now internet_security_enabled"
  grade   = "safe"

  rename "enable_internet_security" { to = "internet_security_enabled" }
}

rule "azurerm-private-link-service-enable-proxy-protocol" {
  match   = ["azurerm_private_link_service", "data.azurerm_private_link_service"]
  needs   = { azurerm = ">= 4.62" }
  message = "enable_proxy_protocol is now proxy_protocol_enabled"
  grade   = "safe"

  rename "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
}

rule "azurerm-flow-log-target" {
  match   = "azurerm_network_watcher_flow_log"
  needs   = { azurerm = ">= 4.11" }
  message = "network_security_group_id is now target_resource_id"
  grade   = "safe"

  rename "network_security_group_id" { to = "target_resource_id" }
}

rule "azurerm-connection-monitor-target" {
  match   = "azurerm_network_connection_monitor"
  needs   = { azurerm = ">= 2.58" }
  message = "virtual_machine_id is now target_resource_id"
  grade   = "safe"

  rename "endpoint.virtual_machine_id" { to = "target_resource_id" }
}

rule "azurerm-firewall-policy-identity" {
  match   = "azurerm_firewall_policy"
  needs   = { azurerm = ">= 3.0" }
  message = "user_assigned_identity_ids is now identity_ids"
  grade   = "safe"

  rename "identity.user_assigned_identity_ids" { to = "identity_ids" }
}

rule "azurerm-firewall-policy-network-rule-fqdn-enabled" {
  match   = "azurerm_firewall_policy"
  needs   = { azurerm = ">= 3.0" }
  message = "network_rule_fqdn_enabled is gone; it had no effect"
  grade   = "safe"

  remove "dns.network_rule_fqdn_enabled" {}
}

rule "azurerm-virtual-hub-connection-traffic" {
  match   = "azurerm_virtual_hub_connection"
  needs   = { azurerm = ">= 3.0" }
  message = "hub_to_vitual_network_traffic_allowed and vitual_network_to_hub_gateways_traffic_allowed are gone; Azure ignores them"
  grade   = "safe"

  remove "hub_to_vitual_network_traffic_allowed" {}
  remove "vitual_network_to_hub_gateways_traffic_allowed" {}
}

rule "azurerm-virtual-wan-allow-vnet-to-vnet-traffic" {
  match   = "azurerm_virtual_wan"
  needs   = { azurerm = ">= 3.0" }
  message = "allow_vnet_to_vnet_traffic is gone; Azure ignores it"
  grade   = "safe"

  remove "allow_vnet_to_vnet_traffic" {}
}

rule "azurerm-vpn-gateway-nat-rule-resource-group-name" {
  match   = "azurerm_vpn_gateway_nat_rule"
  needs   = { azurerm = ">= 4.0" }
  message = "resource_group_name is gone; vpn_gateway_id names the group"
  grade   = "safe"

  remove "resource_group_name" {}
}

rule "azurerm-vpn-gateway-nat-rule-mappings" {
  match   = "azurerm_vpn_gateway_nat_rule"
  needs   = { azurerm = ">= 4.0" }
  message = "external_address_space_mappings and internal_address_space_mappings are gone; write an external_mapping or internal_mapping block for each address space"
  grade   = "manual"

  remove "external_address_space_mappings" {}
  remove "internal_address_space_mappings" {}
}

rule "azurerm-vpn-gateway-connection-route-tables" {
  match   = "azurerm_vpn_gateway_connection"
  needs   = { azurerm = ">= 2.89" }
  message = "propagated_route_tables is now propagated_route_table.route_table_ids"
  grade   = "safe"

  rename "routing.propagated_route_tables" { to = "propagated_route_table.route_table_ids" }
}

rule "azurerm-waf-disabled-rules" {
  match   = "azurerm_web_application_firewall_policy"
  needs   = { azurerm = ">= 4.0" }
  message = "disabled_rules is gone; write a rule block with enabled = false for each ID"
  grade   = "manual"

  remove "managed_rules.managed_rule_set.rule_group_override.disabled_rules" {}
}

rule "azurerm-nat-gateway-addresses" {
  match   = "azurerm_nat_gateway"
  needs   = { azurerm = ">= 3.0" }
  message = "public_ip_address_ids and public_ip_prefix_ids are gone; write and import an azurerm_nat_gateway_public_ip_association or azurerm_nat_gateway_public_ip_prefix_association for each ID"
  grade   = "manual"

  remove "public_ip_address_ids" {}
  remove "public_ip_prefix_ids" {}
}

rule "azurerm-dns-zone-zone-type" {
  match   = "azurerm_dns_zone"
  where   = { zone_type = "Public" }
  needs   = { azurerm = ">= 2.0" }
  message = "zone_type is gone, as every azurerm_dns_zone is public"
  grade   = "safe"

  remove "zone_type" {}
}

rule "azurerm-frontdoor-minimum-tls" {
  match   = "azurerm_cdn_frontdoor_custom_domain"
  needs   = { azurerm = ">= 4.72" }
  message = "minimum_tls_version is now minimum_version"
  grade   = "safe"

  rename "tls.minimum_tls_version" { to = "minimum_version" }
}

rule "azurerm-frontdoor-origin-enabled" {
  match   = "azurerm_cdn_frontdoor_origin"
  needs   = { azurerm = ">= 3.25" }
  message = "health_probes_enabled is now enabled"
  grade   = "safe"

  rename "health_probes_enabled" { to = "enabled" }
}

rule "azurerm-cdn-endpoint-host-name" {
  match   = "azurerm_cdn_endpoint"
  needs   = { azurerm = ">= 3.0" }
  message = "host_name is now fqdn"
  grade   = "safe"

  rename "host_name" { to = "fqdn" }
}

rule "azurerm-cdn-custom-domain-certificate" {
  match   = "azurerm_cdn_endpoint_custom_domain"
  needs   = { azurerm = ">= 4.0" }
  message = "key_vault_certificate_id is gone; set key_vault_secret_id to the secret_id of the certificate"
  grade   = "manual"

  remove "user_managed_https.key_vault_certificate_id" {}
}

rule "azurerm-frontdoor-location" {
  match   = "azurerm_frontdoor"
  needs   = { azurerm = ">= 3.0" }
  message = "location is gone; a Front Door is always global"
  grade   = "safe"

  remove "location" {}
}

rule "azurerm-frontdoor-certificate-name-check" {
  match   = "azurerm_frontdoor"
  needs   = { azurerm = ">= 3.0" }
  message = "enforce_backend_pools_certificate_name_check is now backend_pool_settings.enforce_backend_pools_certificate_name_check"
  grade   = "safe"

  rename "enforce_backend_pools_certificate_name_check" { to = "backend_pool_settings.enforce_backend_pools_certificate_name_check" }
}
