rule "azurerm-key-vault-rbac" {
  match   = ["azurerm_key_vault", "data.azurerm_key_vault"]
  needs   = { azurerm = ">= 4.42" }
  message = "enable_rbac_authorization is now rbac_authorization_enabled"
  grade   = "safe"

  rename "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
}

rule "azurerm-key-vault-sku" {
  match   = "azurerm_key_vault"
  needs   = { azurerm = ">= 1.31" }
  message = "sku is now sku_name"
  grade   = "safe"

  rename "sku" {
    to    = "sku_name"
    value = old.name
  }
}

rule "azurerm-key-vault-soft-delete-enabled" {
  match   = "azurerm_key_vault"
  needs   = { azurerm = ">= 2.42" }
  message = "soft_delete_enabled is gone; soft delete is always on"
  grade   = "safe"

  remove "soft_delete_enabled" {}
}

rule "azurerm-key-vault-policy-vault" {
  match   = "azurerm_key_vault_access_policy"
  needs   = { azurerm = ">= 1.31" }
  message = "vault_name is now key_vault_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "vault_name" {
    to    = "key_vault_id"
    via   = "azurerm_key_vault.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}

rule "azurerm-key-vault-uri" {
  match = [
    "azurerm_key_vault_secret",
    "azurerm_key_vault_key",
    "azurerm_key_vault_certificate",
    "data.azurerm_key_vault_secret",
    "data.azurerm_key_vault_key",
  ]

  needs   = { azurerm = ">= 2.0" }
  message = "vault_uri is now key_vault_id"
  grade   = "safe"

  rename "vault_uri" {
    to    = "key_vault_id"
    via   = "azurerm_key_vault.vault_uri"
    value = old.id
  }
}

rule "azurerm-federated-credential-parent" {
  match   = "azurerm_federated_identity_credential"
  needs   = { azurerm = ">= 4.65" }
  message = "parent_id is now user_assigned_identity_id"
  grade   = "safe"

  rename "parent_id" { to = "user_assigned_identity_id" }
}

rule "azurerm-federated-credential-resource-group" {
  match   = "azurerm_federated_identity_credential"
  needs   = { azurerm = ">= 4.65" }
  message = "resource_group_name is deprecated; the ID of the identity names the group"
  grade   = "safe"

  remove "resource_group_name" {}
}

rule "azurerm-management-group-group-id" {
  match   = ["azurerm_management_group", "data.azurerm_management_group"]
  needs   = { azurerm = ">= 2.6" }
  message = "group_id is now name"
  grade   = "safe"

  rename "group_id" { to = "name" }
}

rule "azurerm-policy-management-group" {
  match   = "azurerm_policy_definition"
  needs   = { azurerm = ">= 3.0" }
  message = "management_group_name is now management_group_id; check that the plan does not replace the definition"

  rename "management_group_name" {
    to    = "management_group_id"
    value = "/providers/Microsoft.Management/managementGroups/${old}"
    read  = basename(new)
  }
}

rule "azurerm-data-policy-management-group" {
  match   = "data.azurerm_policy_definition"
  needs   = { azurerm = ">= 2.6" }
  message = "management_group_id is now management_group_name"
  grade   = "safe"

  rename "management_group_id" { to = "management_group_name" }
}

rule "azurerm-remediation-definition" {
  match = [
    "azurerm_resource_policy_remediation",
    "azurerm_resource_group_policy_remediation",
    "azurerm_subscription_policy_remediation",
    "azurerm_management_group_policy_remediation",
  ]

  needs   = { azurerm = ">= 3.23" }
  message = "policy_definition_id is now policy_definition_reference_id; it names a definition by its reference ID within the initiative"

  rename "policy_definition_id" { to = "policy_definition_reference_id" }
}

rule "azurerm-budget-not-filter" {
  match = [
    "azurerm_consumption_budget_subscription",
    "azurerm_consumption_budget_resource_group",
    "azurerm_consumption_budget_management_group",
  ]

  needs   = { azurerm = ">= 4.0" }
  message = "not is gone; Azure no longer takes a negated filter, so list what the budget includes"
  grade   = "manual"

  remove "filter.not" {}
}

rule "azurerm-managed-application-parameters" {
  match   = "azurerm_managed_application"
  needs   = { azurerm = ">= 4.0" }
  message = "parameters is gone; write them as JSON in parameter_values"
  grade   = "manual"

  remove "parameters" {}
}
