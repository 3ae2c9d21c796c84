resource "azurerm_virtual_machine" "main" {}

resource "azurerm_windows_virtual_machine" "windows_automatic_updates" {
  automatic_updates_enabled = true
}

resource "azurerm_linux_virtual_machine" "vm_agent_platform_updates" {
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_scale_in" {
  scale_in {
    rule = "OldestVM"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_termination_notification" {
  termination_notification {
    enabled = true
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_gallery_applications" {
  gallery_application {
    version_id = "example"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_disk_iops" {
  data_disk {
    ultra_ssd_disk_iops_read_write = 2
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "scale_set_disk_mbps" {
  data_disk {
    ultra_ssd_disk_mbps_read_write = 2
  }
}

resource "azurerm_managed_disk" "disk_encryption_settings" {
}

resource "azurerm_managed_disk" "managed_disk_zones" {
  zone = "1"
}

output "managed_disk_zones" {
  value = compact([azurerm_managed_disk.managed_disk_zones.zone])
}

resource "azurerm_virtual_machine_extension" "vm_extension_machine" {
  virtual_machine_id = azurerm_virtual_machine.main.id
}

output "vm_extension_machine" {
  value = basename(azurerm_virtual_machine_extension.vm_extension_machine.virtual_machine_id)
}

resource "azurerm_batch_pool" "batch_pool_max_task_retry_count" {
  start_task {
    task_retry_maximum = 2
  }
}

resource "azurerm_batch_pool" "batch_pool_environment" {
  start_task {
    common_environment_properties = { a = "b" }
  }
}

resource "azurerm_dev_test_lab" "dev_test_lab_storage_type" {
}

resource "azurerm_machine_learning_compute_instance" "machine_learning_compute_instance_location" {
}

resource "azurerm_machine_learning_workspace" "machine_learning_public_access" {
  public_network_access_enabled = true
}

resource "azurerm_virtual_desktop_host_pool" "virtual_desktop_host_pool_registration_info" {
  registration_info {
  }
}

resource "azurerm_automation_account" "automation_account_sku" {
  sku_name = "Basic"
}

resource "azurerm_automation_account" "automation_account_key_source" {
  encryption {
  }
}

resource "azurerm_automation_runbook" "automation_account_name" {
  automation_account_name = "example"
}
