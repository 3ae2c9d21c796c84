rule "azurerm-windows-automatic-updates" {
  match   = "azurerm_windows_virtual_machine"
  needs   = { azurerm = ">= 4.49" }
  message = "enable_automatic_updates is now automatic_updates_enabled"
  grade   = "safe"

  rename "enable_automatic_updates" { to = "automatic_updates_enabled" }
}

rule "azurerm-vm-agent-platform-updates" {
  match   = ["azurerm_linux_virtual_machine", "azurerm_windows_virtual_machine"]
  needs   = { azurerm = ">= 4.26" }
  message = "vm_agent_platform_updates_enabled is deprecated; Azure now decides it"
  grade   = "safe"

  remove "vm_agent_platform_updates_enabled" {}
}

rule "azurerm-scale-set-scale-in" {
  match   = ["azurerm_linux_virtual_machine_scale_set", "azurerm_windows_virtual_machine_scale_set"]
  needs   = { azurerm = ">= 3.21" }
  message = "scale_in_policy is now scale_in.rule; where it was null, the plan may update the scale set in place"

  rename "scale_in_policy" { to = "scale_in.rule" }
}

rule "azurerm-scale-set-termination-notification" {
  match   = ["azurerm_linux_virtual_machine_scale_set", "azurerm_windows_virtual_machine_scale_set"]
  needs   = { azurerm = ">= 3.4" }
  message = "terminate_notification is now termination_notification"
  grade   = "safe"

  rename "terminate_notification" { to = "termination_notification" }
}

rule "azurerm-scale-set-gallery-applications" {
  match   = ["azurerm_linux_virtual_machine_scale_set", "azurerm_windows_virtual_machine_scale_set"]
  needs   = { azurerm = ">= 4.0" }
  message = "gallery_applications is now gallery_application, with new names for two arguments"
  grade   = "safe"

  rename "gallery_applications" { to = "gallery_application" }
  rename "gallery_application.package_reference_id" { to = "version_id" }
  rename "gallery_application.configuration_reference_blob_uri" { to = "configuration_blob_uri" }
}

rule "azurerm-scale-set-disk-iops" {
  match = [
    "azurerm_linux_virtual_machine_scale_set",
    "azurerm_windows_virtual_machine_scale_set",
    "azurerm_orchestrated_virtual_machine_scale_set",
  ]

  needs   = { azurerm = ">= 3.0" }
  message = "disk_iops_read_write is now ultra_ssd_disk_iops_read_write"
  grade   = "safe"

  rename "data_disk.disk_iops_read_write" { to = "ultra_ssd_disk_iops_read_write" }
}

rule "azurerm-scale-set-disk-mbps" {
  match = [
    "azurerm_linux_virtual_machine_scale_set",
    "azurerm_windows_virtual_machine_scale_set",
    "azurerm_orchestrated_virtual_machine_scale_set",
  ]

  needs   = { azurerm = ">= 3.0" }
  message = "disk_mbps_read_write is now ultra_ssd_disk_mbps_read_write"
  grade   = "safe"

  rename "data_disk.disk_mbps_read_write" { to = "ultra_ssd_disk_mbps_read_write" }
}

rule "azurerm-disk-encryption-settings" {
  match   = ["azurerm_managed_disk", "azurerm_snapshot"]
  needs   = { azurerm = ">= 4.0" }
  message = "encryption is now on exactly when encryption_settings is there"

  to_presence "encryption_settings.enabled" {}
}

rule "azurerm-managed-disk-zones" {
  match   = "azurerm_managed_disk"
  needs   = { azurerm = ">= 3.0" }
  message = "zones is now zone"
  grade   = "safe"

  rename "zones" {
    to    = "zone"
    value = one(old)
    read  = compact([new])
  }
}

rule "azurerm-vm-extension-machine" {
  match   = "azurerm_virtual_machine_extension"
  needs   = { azurerm = ">= 1.42" }
  message = "virtual_machine_name is now virtual_machine_id, which also stands for resource_group_name and location"
  grade   = "safe"

  rename "virtual_machine_name" {
    to    = "virtual_machine_id"
    via   = "azurerm_virtual_machine.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
  remove "location" {}
}

rule "azurerm-batch-pool-max-task-retry-count" {
  match   = ["azurerm_batch_pool", "data.azurerm_batch_pool"]
  needs   = { azurerm = ">= 2.88" }
  message = "max_task_retry_count is now task_retry_maximum"
  grade   = "safe"

  rename "start_task.max_task_retry_count" { to = "task_retry_maximum" }
}

rule "azurerm-batch-pool-environment" {
  match   = ["azurerm_batch_pool", "data.azurerm_batch_pool"]
  needs   = { azurerm = ">= 2.88" }
  message = "environment is now common_environment_properties"
  grade   = "safe"

  rename "start_task.environment" { to = "common_environment_properties" }
}

rule "azurerm-dev-test-lab-storage-type" {
  match   = "azurerm_dev_test_lab"
  needs   = { azurerm = ">= 4.0" }
  message = "storage_type is gone; Azure ignores it"
  grade   = "safe"

  remove "storage_type" {}
}

rule "azurerm-machine-learning-compute-instance-location" {
  match   = "azurerm_machine_learning_compute_instance"
  needs   = { azurerm = ">= 4.0" }
  message = "location is gone; an instance lies where its workspace does"
  grade   = "safe"

  remove "location" {}
}

rule "azurerm-machine-learning-public-access" {
  match   = "azurerm_machine_learning_workspace"
  needs   = { azurerm = ">= 2.78" }
  message = "public_access_behind_virtual_network_enabled is now public_network_access_enabled; check in the plan that the access stays as it was"

  rename "public_access_behind_virtual_network_enabled" { to = "public_network_access_enabled" }
}

rule "azurerm-virtual-desktop-host-pool-registration-info" {
  match   = "azurerm_virtual_desktop_host_pool"
  needs   = { azurerm = ">= 3.0" }
  message = "registration_info is gone; write an azurerm_virtual_desktop_host_pool_registration_info, and read the token from it"
  grade   = "manual"

  remove "registration_info" {}
}

rule "azurerm-automation-account-sku" {
  match   = "azurerm_automation_account"
  needs   = { azurerm = ">= 1.31" }
  message = "sku is now sku_name"
  grade   = "safe"

  rename "sku" {
    to    = "sku_name"
    value = old.name
  }
}

rule "azurerm-automation-account-key-source" {
  match   = "azurerm_automation_account"
  needs   = { azurerm = ">= 4.0" }
  message = "key_source is deprecated; it had no effect"
  grade   = "safe"

  remove "encryption.key_source" {}
}

rule "azurerm-automation-account-name" {
  match   = ["azurerm_automation_runbook", "azurerm_automation_credential"]
  needs   = { azurerm = ">= 2.0" }
  message = "account_name is now automation_account_name"
  grade   = "safe"

  rename "account_name" { to = "automation_account_name" }
}
