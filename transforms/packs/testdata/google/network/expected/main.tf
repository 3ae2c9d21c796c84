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
  dynamic "log_config" {
    for_each = var.flow_logs ? [1] : []

    content {
      aggregation_interval = "INTERVAL_5_SEC"
    }
  }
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
  dynamic "log_config" {
    for_each = var.flow_logs ? [1] : []

    content {
      metadata = "INCLUDE_ALL_METADATA"
    }
  }
}

resource "google_compute_subnetwork" "listed_ranges" {
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.1.0.0/16"
  }
}

resource "google_compute_subnetwork" "computed_ranges" {
  dynamic "secondary_ip_range" {
    for_each = [for name, cidr in var.ranges : { range_name = name, ip_cidr_range = cidr }]
    content {
      range_name    = secondary_ip_range.value.range_name
      ip_cidr_range = secondary_ip_range.value.ip_cidr_range
    }
  }
}

resource "google_compute_subnetwork" "range_blocks" {
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.1.0.0/16"
  }
}
