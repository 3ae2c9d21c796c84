rule "google-instance-address" {
  match = [
    "google_compute_instance",
    "google_compute_instance_template",
    "google_compute_instance_from_template",
    "data.google_compute_instance",
    "data.google_compute_instance_template",
  ]

  needs   = { google = ">= 2.0" }
  message = "address is now network_ip"
  grade   = "safe"

  rename "network_interface.address" { to = "network_ip" }
}

rule "google-instance-nat-ip" {
  match   = ["google_compute_instance", "data.google_compute_instance"]
  needs   = { google = ">= 2.0" }
  message = "assigned_nat_ip is now nat_ip"
  grade   = "safe"

  rename "network_interface.access_config.assigned_nat_ip" { to = "nat_ip" }
}

rule "google-create-timeout" {
  match   = ["google_compute_instance", "google_compute_image"]
  needs   = { google = ">= 2.0" }
  message = "create_timeout is gone; set create in a timeouts block, such as \"10m\""
  grade   = "manual"

  remove "create_timeout" {}
}

rule "google-compute-instance-disk" {
  match   = "google_compute_instance"
  needs   = { google = ">= 1.0" }
  message = "disk is gone; write boot_disk, scratch_disk and attached_disk blocks"
  grade   = "manual"

  remove "disk" {}
}

rule "google-group-manager-template" {
  match   = ["google_compute_instance_group_manager", "google_compute_region_instance_group_manager"]
  needs   = { google = ">= 3.0" }
  message = "instance_template is now version.instance_template"
  grade   = "safe"

  rename "instance_template" { to = "version.instance_template" }
}

rule "google-group-manager-update-policy" {
  match   = ["google_compute_instance_group_manager", "google_compute_region_instance_group_manager"]
  needs   = { google = ">= 3.0" }
  message = "rolling_update_policy is now update_policy"
  grade   = "safe"

  rename "rolling_update_policy" { to = "update_policy" }
}

rule "google-group-manager-no-updates" {
  match   = ["google_compute_instance_group_manager", "google_compute_region_instance_group_manager"]
  where   = { update_strategy = "NONE" }
  needs   = { google = ">= 3.0" }
  message = "update_strategy is gone, and a group without an update_policy leaves its instances alone"
  grade   = "safe"

  remove "update_strategy" {}
}

rule "google-group-manager-update-strategy" {
  match   = ["google_compute_instance_group_manager", "google_compute_region_instance_group_manager"]
  where   = { update_strategy = "RE*" }
  needs   = { google = ">= 3.0" }
  message = "update_strategy is gone; write an update_policy with type = \"PROACTIVE\" and this minimal_action"
  grade   = "manual"

  remove "update_strategy" {}
}

rule "google-disk-raw-key" {
  match   = "google_compute_disk"
  needs   = { google = ">= 2.0" }
  message = "disk_encryption_key_raw is now disk_encryption_key.raw_key"
  grade   = "safe"

  rename "disk_encryption_key_raw" { to = "disk_encryption_key.raw_key" }
}

rule "google-snapshot-raw-key" {
  match   = "google_compute_snapshot"
  needs   = { google = ">= 2.0" }
  message = "snapshot_encryption_key_raw is now snapshot_encryption_key.raw_key"
  grade   = "safe"

  rename "snapshot_encryption_key_raw" { to = "snapshot_encryption_key.raw_key" }
}

rule "google-snapshot-source-raw-key" {
  match   = "google_compute_snapshot"
  needs   = { google = ">= 2.0" }
  message = "source_disk_encryption_key_raw is now source_disk_encryption_key.raw_key"
  grade   = "safe"

  rename "source_disk_encryption_key_raw" { to = "source_disk_encryption_key.raw_key" }
}

rule "google-compute-snapshot-source-disk-link" {
  match   = "google_compute_snapshot"
  needs   = { google = ">= 4.0" }
  message = "source_disk_link is gone; read the self_link of the disk"
  grade   = "manual"

  remove "source_disk_link" {}
}

rule "google-node-group-size" {
  match   = "google_compute_node_group"
  has     = "size"
  needs   = { google = ">= 5.0" }
  message = "size is now initial_size"

  rename "size" { to = "initial_size" }
}

rule "google-instance-accelerators" {
  match   = ["google_compute_instance", "google_compute_instance_from_template"]
  needs   = { google = ">= 2.0" }
  message = "the list guest_accelerator is now blocks; having no block leaves the accelerators attached, and count = 0 takes them off"

  to_block "guest_accelerator" {
    to   = "guest_accelerator"
    each = true
    content = {
      type  = old.value.type
      count = old.value.count
    }
  }
}
