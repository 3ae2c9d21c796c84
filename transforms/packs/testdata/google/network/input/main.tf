variable "client_id" {}

variable "flow_logs" {}

resource "google_compute_subnetwork" "flow_logs_on" {
  enable_flow_logs = true
}

resource "google_compute_subnetwork" "flow_logs_off" {
  enable_flow_logs = false
}

resource "google_compute_subnetwork" "flow_logs_configured" {
  enable_flow_logs = true
  log_config {
    aggregation_interval = "INTERVAL_5_SEC"
  }
}

resource "google_compute_subnetwork" "flow_logs" {
  enable_flow_logs = var.flow_logs
}

resource "google_compute_firewall" "firewall_logging_on" {
  enable_logging = true
}

resource "google_compute_firewall" "firewall_logging_off" {
  enable_logging = false
}

resource "google_compute_firewall" "firewall_logging_configured" {
  enable_logging = true
  log_config {
    metadata = "INCLUDE_ALL_METADATA"
  }
}

resource "google_compute_network" "compute_network_numeric_id" {}

output "compute_network_numeric_id" {
  value = google_compute_network.compute_network_numeric_id.numeric_id
}

resource "google_compute_network" "compute_network_ipv4_range" {
  ipv4_range = "example"
}

resource "google_compute_network_peering" "compute_network_peering_auto_create_routes" {
  auto_create_routes = true
}

resource "google_compute_backend_service" "backend_service_iap" {
  iap {
    oauth2_client_id = var.client_id
  }
}

variable "ranges" {
  type = map(string)
}

resource "google_compute_subnetwork" "flow_logs_switched" {
  enable_flow_logs = var.flow_logs
  log_config {
    flow_sampling = 0.1
  }
}

resource "google_compute_firewall" "firewall_logging" {
  enable_logging = var.flow_logs
}

resource "google_compute_subnetwork" "listed_ranges" {
  secondary_ip_range = [{ range_name = "pods", ip_cidr_range = "10.1.0.0/16" }]
}

resource "google_compute_subnetwork" "computed_ranges" {
  secondary_ip_range = [for name, cidr in var.ranges : { range_name = name, ip_cidr_range = cidr }]
}

resource "google_compute_subnetwork" "range_blocks" {
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.1.0.0/16"
  }
}
