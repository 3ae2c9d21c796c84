provider "azurerm" {
  alias                           = "skip_provider_registration"
  resource_provider_registrations = "none"
}

provider "azurerm" {
  alias = "graceful_shutdown"
  features {
    virtual_machine {
    }
  }
}

provider "azurerm" {
  alias = "skip_credentials_validation"
}

provider "azurerm" {
  alias = "use_msal"
}

data "azurerm_client_config" "client_config_application_id" {}

output "client_config_application_id" {
  value = data.azurerm_client_config.client_config_application_id.client_id
}

data "azurerm_client_config" "client_config_object_id" {}

output "client_config_object_id" {
  value = data.azurerm_client_config.client_config_object_id.object_id
}
