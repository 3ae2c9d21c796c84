rule "azurerm-skip-provider-registration" {
  match   = "provider.azurerm"
  needs   = { azurerm = ">= 4.0" }
  message = "skip_provider_registration is now resource_provider_registrations; \"legacy\" registers the set that version 3 did"
  grade   = "safe"

  rename "skip_provider_registration" {
    to    = "resource_provider_registrations"
    value = old ? "none" : "legacy"
  }
}

rule "azurerm-graceful-shutdown" {
  match   = "provider.azurerm"
  needs   = { azurerm = ">= 4.26" }
  message = "graceful_shutdown is deprecated; the provider no longer acts on it"
  grade   = "safe"

  remove "features.virtual_machine.graceful_shutdown" {}
}

rule "azurerm-skip-credentials-validation" {
  match   = "provider.azurerm"
  needs   = { azurerm = ">= 3.0" }
  message = "skip_credentials_validation is gone; the provider no longer reads it"
  grade   = "safe"

  remove "skip_credentials_validation" {}
}

rule "azurerm-use-msal" {
  match   = "provider.azurerm"
  needs   = { azurerm = ">= 3.0" }
  message = "use_msal is gone; the provider always signs in with MSAL"
  grade   = "safe"

  remove "use_msal" {}
}

rule "azurerm-client-config-application-id" {
  match   = "data.azurerm_client_config"
  needs   = { azurerm = ">= 1.0" }
  message = "service_principal_application_id is now client_id"
  grade   = "safe"

  rename "service_principal_application_id" { to = "client_id" }
}

rule "azurerm-client-config-object-id" {
  match   = "data.azurerm_client_config"
  needs   = { azurerm = ">= 1.35" }
  message = "service_principal_object_id is now object_id"
  grade   = "safe"

  rename "service_principal_object_id" { to = "object_id" }
}
