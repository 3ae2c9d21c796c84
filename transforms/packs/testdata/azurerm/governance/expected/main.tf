resource "azurerm_key_vault" "main" {}

resource "azurerm_key_vault" "key_vault_rbac" {
  rbac_authorization_enabled = true
}

resource "azurerm_key_vault" "key_vault_sku" {
  sku_name = "standard"
}

resource "azurerm_key_vault" "key_vault_soft_delete_enabled" {
}

resource "azurerm_key_vault_access_policy" "key_vault_policy_vault" {
  key_vault_id = azurerm_key_vault.main.id
}

output "key_vault_policy_vault" {
  value = basename(azurerm_key_vault_access_policy.key_vault_policy_vault.key_vault_id)
}

resource "azurerm_key_vault_secret" "key_vault_uri" {
  key_vault_id = azurerm_key_vault.main.id
}

resource "azurerm_federated_identity_credential" "federated_credential_parent" {
  user_assigned_identity_id = "example"
}

resource "azurerm_federated_identity_credential" "federated_credential_resource_group" {
}

resource "azurerm_management_group" "management_group_group_id" {
  name = "example"
}

resource "azurerm_policy_definition" "policy_management_group" {
  management_group_id = "/providers/Microsoft.Management/managementGroups/example"
}

output "policy_management_group" {
  value = basename(azurerm_policy_definition.policy_management_group.management_group_id)
}

data "azurerm_policy_definition" "data_policy_management_group" {
  management_group_name = "example"
}

resource "azurerm_resource_policy_remediation" "remediation_definition" {
  policy_definition_reference_id = "example"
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
