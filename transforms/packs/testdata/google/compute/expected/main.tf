resource "google_compute_instance" "instance_address" {
  network_interface {
    network_ip = "10.0.0.2"
  }
}

resource "google_compute_instance" "instance_nat_ip" {}

output "instance_nat_ip" {
  value = google_compute_instance.instance_nat_ip.network_interface[0].access_config[0].nat_ip
}

resource "google_compute_instance" "create_timeout" {
  create_timeout = 10
}

resource "google_compute_instance" "compute_instance_disk" {
  disk {
  }
}

resource "google_compute_instance_group_manager" "group_manager_template" {
  version {
    instance_template = "example"
  }
}

resource "google_compute_instance_group_manager" "group_manager_update_policy" {
  update_policy {
    type           = "PROACTIVE"
    minimal_action = "REPLACE"
  }
}

resource "google_compute_instance_group_manager" "group_manager_no_updates" {
}

resource "google_compute_instance_group_manager" "group_manager_update_strategy" {
  update_strategy = "REPLACE"
}

resource "google_compute_disk" "disk_raw_key" {
  disk_encryption_key {
    raw_key = "example"
  }
}

resource "google_compute_snapshot" "snapshot_raw_key" {
  snapshot_encryption_key {
    raw_key = "example"
  }
}

resource "google_compute_snapshot" "snapshot_source_raw_key" {
  source_disk_encryption_key {
    raw_key = "example"
  }
}

resource "google_compute_snapshot" "compute_snapshot_source_disk_link" {}

output "compute_snapshot_source_disk_link" {
  value = google_compute_snapshot.compute_snapshot_source_disk_link.source_disk_link
}

resource "google_compute_node_group" "node_group_size" {
  initial_size = 2
}

variable "accelerators" {
  type = list(object({ type = string, count = number }))
}

resource "google_compute_instance" "accelerators" {
  dynamic "guest_accelerator" {
    for_each = var.accelerators
    content {
      type  = guest_accelerator.value.type
      count = guest_accelerator.value.count
    }
  }
}
