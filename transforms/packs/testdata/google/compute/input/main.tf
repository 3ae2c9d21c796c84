resource "google_compute_instance" "instance_address" {
  network_interface {
    address = "10.0.0.2"
  }
}

resource "google_compute_instance" "instance_nat_ip" {}

output "instance_nat_ip" {
  value = google_compute_instance.instance_nat_ip.network_interface[0].access_config[0].assigned_nat_ip
}

resource "google_compute_instance" "create_timeout" {
  create_timeout = 10
}

resource "google_compute_instance" "compute_instance_disk" {
  disk {
  }
}

resource "google_compute_instance_group_manager" "group_manager_template" {
  instance_template = "example"
}

resource "google_compute_instance_group_manager" "group_manager_update_policy" {
  rolling_update_policy {
    type           = "PROACTIVE"
    minimal_action = "REPLACE"
  }
}

resource "google_compute_instance_group_manager" "group_manager_no_updates" {
  update_strategy = "NONE"
}

resource "google_compute_instance_group_manager" "group_manager_update_strategy" {
  update_strategy = "REPLACE"
}

resource "google_compute_disk" "disk_raw_key" {
  disk_encryption_key_raw = "example"
}

resource "google_compute_snapshot" "snapshot_raw_key" {
  snapshot_encryption_key_raw = "example"
}

resource "google_compute_snapshot" "snapshot_source_raw_key" {
  source_disk_encryption_key_raw = "example"
}

resource "google_compute_snapshot" "compute_snapshot_source_disk_link" {}

output "compute_snapshot_source_disk_link" {
  value = google_compute_snapshot.compute_snapshot_source_disk_link.source_disk_link
}

resource "google_compute_node_group" "node_group_size" {
  size = 2
}

variable "accelerators" {
  type = list(object({ type = string, count = number }))
}

resource "google_compute_instance" "accelerators" {
  guest_accelerator = var.accelerators
}
