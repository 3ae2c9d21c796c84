provider "azurerm" {
  alias                      = "skip_provider_registration"
  skip_provider_registration = true
}

provider "azurerm" {
  alias = "graceful_shutdown"
  features {
    virtual_machine {
      graceful_shutdown = true
    }
  }
}

provider "azurerm" {
  alias                       = "skip_credentials_validation"
  skip_credentials_validation = true
}

provider "azurerm" {
  alias    = "use_msal"
  use_msal = true
}

data "azurerm_client_config" "client_config_application_id" {}

output "client_config_application_id" {
  value = data.azurerm_client_config.client_config_application_id.service_principal_application_id
}

data "azurerm_client_config" "client_config_object_id" {}

output "client_config_object_id" {
  value = data.azurerm_client_config.client_config_object_id.service_principal_object_id
}
