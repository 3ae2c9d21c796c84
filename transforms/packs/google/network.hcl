rule "google-flow-logs-on" {
  match   = "google_compute_subnetwork"
  where   = { enable_flow_logs = true, log_config = null }
  needs   = { google = ">= 3.0" }
  message = "enable_flow_logs is now the presence of log_config, and this is what it meant"
  grade   = "safe"

  remove "enable_flow_logs" {}
  default "log_config.aggregation_interval" { value = "INTERVAL_5_SEC" }
}

rule "google-flow-logs-off" {
  match   = "google_compute_subnetwork"
  where   = { enable_flow_logs = false, log_config = null }
  needs   = { google = ">= 3.0" }
  message = "enable_flow_logs is no longer needed; nothing is logged without a log_config"
  grade   = "safe"

  remove "enable_flow_logs" {}
}

rule "google-flow-logs-configured" {
  match   = "google_compute_subnetwork"
  where   = { enable_flow_logs = true }
  has     = "log_config"
  needs   = { google = ">= 3.0" }
  message = "enable_flow_logs is no longer needed; log_config turns logging on, so a dynamic one that is empty turns it off"

  remove "enable_flow_logs" {}
}

rule "google-flow-logs" {
  match   = "google_compute_subnetwork"
  where   = { log_config = null }
  unless  = { enable_flow_logs = "*" }
  has     = "enable_flow_logs"
  needs   = { google = ">= 3.0" }
  message = "enable_flow_logs is now the presence of log_config"

  rename "enable_flow_logs" {
    to    = "log_config.is_on"
    value = old == null ? false : old
  }
  default "log_config.aggregation_interval" { value = "INTERVAL_5_SEC" }
  to_presence "log_config.is_on" {}
}

rule "google-flow-logs-switched" {
  match   = "google_compute_subnetwork"
  unless  = { enable_flow_logs = true }
  has     = "log_config"
  needs   = { google = ">= 3.0" }
  message = "enable_flow_logs is gone; make log_config a dynamic block that is there while it is true"
  grade   = "manual"

  remove "enable_flow_logs" {}
}

rule "google-firewall-logging-on" {
  match   = "google_compute_firewall"
  where   = { enable_logging = true, log_config = null }
  needs   = { google = ">= 3.33" }
  message = "enable_logging is now the presence of log_config, and this is what it meant"
  grade   = "safe"

  remove "enable_logging" {}
  default "log_config.metadata" { value = "INCLUDE_ALL_METADATA" }
}

rule "google-firewall-logging-off" {
  match   = "google_compute_firewall"
  where   = { enable_logging = false, log_config = null }
  needs   = { google = ">= 3.33" }
  message = "enable_logging is no longer needed; nothing is logged without a log_config"
  grade   = "safe"

  remove "enable_logging" {}
}

rule "google-firewall-logging-configured" {
  match   = "google_compute_firewall"
  where   = { enable_logging = true }
  has     = "log_config"
  needs   = { google = ">= 3.33" }
  message = "enable_logging is no longer needed; log_config turns logging on, so a dynamic one that is empty turns it off"

  remove "enable_logging" {}
}

rule "google-firewall-logging" {
  match   = "google_compute_firewall"
  where   = { log_config = null }
  unless  = { enable_logging = "*" }
  has     = "enable_logging"
  needs   = { google = ">= 3.33" }
  message = "enable_logging is now the presence of log_config"

  rename "enable_logging" {
    to    = "log_config.is_on"
    value = old == null ? false : old
  }
  default "log_config.metadata" { value = "INCLUDE_ALL_METADATA" }
  to_presence "log_config.is_on" {}
}

rule "google-compute-network-numeric-id" {
  match   = "google_compute_network"
  needs   = { google = ">= 6.15" }
  message = "numeric_id is now network_id"
  grade   = "safe"

  rename "numeric_id" { to = "network_id" }
}

rule "google-compute-network-ipv4-range" {
  match   = "google_compute_network"
  needs   = { google = ">= 3.0" }
  message = "ipv4_range is gone; Google Cloud no longer makes legacy networks, so convert this one to a VPC network"
  grade   = "manual"

  remove "ipv4_range" {}
}

rule "google-compute-network-peering-auto-create-routes" {
  match   = "google_compute_network_peering"
  needs   = { google = ">= 3.0" }
  message = "auto_create_routes is gone; a peering always exchanges its subnet routes"
  grade   = "safe"

  remove "auto_create_routes" {}
}

rule "google-backend-service-iap" {
  match   = ["google_compute_backend_service", "google_compute_region_backend_service"]
  where   = { "iap.enabled" = null }
  has     = "iap"
  needs   = { google = ">= 6.0" }
  message = "iap now needs enabled, which its presence used to imply"
  grade   = "safe"

  default "iap.enabled" { value = true }
}

rule "google-secondary-ranges" {
  match   = "google_compute_subnetwork"
  needs   = { google = ">= 1.0" }
  message = "the list secondary_ip_range is now blocks; add a range's reserved_internal_range by hand, and send_secondary_ip_range_if_empty = true if having no block should delete the ranges"

  to_block "secondary_ip_range" {
    to   = "secondary_ip_range"
    each = true
    content = {
      range_name    = old.value.range_name
      ip_cidr_range = old.value.ip_cidr_range
    }
  }
}
