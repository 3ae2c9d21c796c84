resource "azurerm_virtual_machine" "main" {}

resource "azurerm_windows_virtual_machine" "windows_automatic_updates" {
  enable_automatic_updates = true
}

resource "azurerm_linux_virtual_machine" "vm_agent_platform_updates" {
  vm_agent_platform_updates_enabled = true
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_scale_in" {
  scale_in_policy = "OldestVM"
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_termination_notification" {
  terminate_notification {
    enabled = true
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_gallery_applications" {
  gallery_applications {
    package_reference_id = "example"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_disk_iops" {
  data_disk {
    disk_iops_read_write = 2
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_disk_mbps" {
  data_disk {
    disk_mbps_read_write = 2
  }
}

resource "azurerm_managed_disk" "disk_encryption_settings" {
  encryption_settings {
    enabled = false
  }
}

resource "azurerm_managed_disk" "managed_disk_zones" {
  zones = ["1"]
}

output "managed_disk_zones" {
  value = azurerm_managed_disk.managed_disk_zones.zones
}

resource "azurerm_virtual_machine_extension" "vm_extension_machine" {
  virtual_machine_name = azurerm_virtual_machine.main.name
  resource_group_name  = "example"
  location             = "example"
}

output "vm_extension_machine" {
  value = azurerm_virtual_machine_extension.vm_extension_machine.virtual_machine_name
}

resource "azurerm_batch_pool" "batch_pool_max_task_retry_count" {
  start_task {
    max_task_retry_count = 2
  }
}

resource "azurerm_batch_pool" "batch_pool_environment" {
  start_task {
    environment = { a = "b" }
  }
}

resource "azurerm_dev_test_lab" "dev_test_lab_storage_type" {
  storage_type = "example"
}

resource "azurerm_machine_learning_compute_instance" "machine_learning_compute_instance_location" {
  location = "example"
}

resource "azurerm_machine_learning_workspace" "machine_learning_public_access" {
  public_access_behind_virtual_network_enabled = true
}

resource "azurerm_virtual_desktop_host_pool" "virtual_desktop_host_pool_registration_info" {
  registration_info {
  }
}

resource "azurerm_automation_account" "automation_account_sku" {
  sku {
    name = "Basic"
  }
}

resource "azurerm_automation_account" "automation_account_key_source" {
  encryption {
    key_source = "example"
  }
}

resource "azurerm_automation_runbook" "automation_account_name" {
  account_name = "example"
}
