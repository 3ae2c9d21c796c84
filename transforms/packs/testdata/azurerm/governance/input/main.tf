resource "azurerm_key_vault" "main" {}

resource "azurerm_key_vault" "key_vault_rbac" {
  enable_rbac_authorization = true
}

resource "azurerm_key_vault" "key_vault_sku" {
  sku {
    name = "standard"
  }
}

resource "azurerm_key_vault" "key_vault_soft_delete_enabled" {
  soft_delete_enabled = true
}

resource "azurerm_key_vault_access_policy" "key_vault_policy_vault" {
  vault_name          = azurerm_key_vault.main.name
  resource_group_name = "example"
}

output "key_vault_policy_vault" {
  value = azurerm_key_vault_access_policy.key_vault_policy_vault.vault_name
}

resource "azurerm_key_vault_secret" "key_vault_uri" {
  vault_uri = azurerm_key_vault.main.vault_uri
}

resource "azurerm_federated_identity_credential" "federated_credential_parent" {
  parent_id = "example"
}

resource "azurerm_federated_identity_credential" "federated_credential_resource_group" {
  resource_group_name = "example"
}

resource "azurerm_management_group" "management_group_group_id" {
  group_id = "example"
}

resource "azurerm_policy_definition" "policy_management_group" {
  management_group_name = "example"
}

output "policy_management_group" {
  value = azurerm_policy_definition.policy_management_group.management_group_name
}

data "azurerm_policy_definition" "data_policy_management_group" {
  management_group_id = "example"
}

resource "azurerm_resource_policy_remediation" "remediation_definition" {
  policy_definition_id = "example"
}

resource "azurerm_consumption_budget_subscription" "budget_not_filter" {
  filter {
    not {
    }
  }
}

resource "azurerm_managed_application" "managed_application_parameters" {
  parameters = { a = "b" }
}
