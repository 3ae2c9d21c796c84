variable "client_id" {}

variable "flow_logs" {}

resource "google_compute_subnetwork" "flow_logs_on" {
  log_config {
    aggregation_interval = "INTERVAL_5_SEC"
  }
}

resource "google_compute_subnetwork" "flow_logs_off" {
}

resource "google_compute_subnetwork" "flow_logs_configured" {
  log_config {
    aggregation_interval = "INTERVAL_5_SEC"
  }
}

resource "google_compute_subnetwork" "flow_logs" {
  enable_flow_logs = var.flow_logs
}

resource "google_compute_firewall" "firewall_logging_on" {
  log_config {
    metadata = "INCLUDE_ALL_METADATA"
  }
}

resource "google_compute_firewall" "firewall_logging_off" {
}

resource "google_compute_firewall" "firewall_logging_configured" {
  log_config {
    metadata = "INCLUDE_ALL_METADATA"
  }
}

resource "google_compute_network" "compute_network_numeric_id" {}

output "compute_network_numeric_id" {
  value = google_compute_network.compute_network_numeric_id.network_id
}

resource "google_compute_network" "compute_network_ipv4_range" {
  ipv4_range = "example"
}

resource "google_compute_network_peering" "compute_network_peering_auto_create_routes" {
}

resource "google_compute_backend_service" "backend_service_iap" {
  iap {
    oauth2_client_id = var.client_id
    enabled          = true
  }
}
