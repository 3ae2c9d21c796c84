rule "azurerm-apim-backend-ssl30" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_backend_ssl30 is now backend_ssl30_enabled"
  grade   = "safe"

  rename "security.enable_backend_ssl30" { to = "backend_ssl30_enabled" }
}

rule "azurerm-apim-backend-tls10" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_backend_tls10 is now backend_tls10_enabled"
  grade   = "safe"

  rename "security.enable_backend_tls10" { to = "backend_tls10_enabled" }
}

rule "azurerm-apim-backend-tls11" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_backend_tls11 is now backend_tls11_enabled"
  grade   = "safe"

  rename "security.enable_backend_tls11" { to = "backend_tls11_enabled" }
}

rule "azurerm-apim-frontend-ssl30" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_frontend_ssl30 is now frontend_ssl30_enabled"
  grade   = "safe"

  rename "security.enable_frontend_ssl30" { to = "frontend_ssl30_enabled" }
}

rule "azurerm-apim-frontend-tls10" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_frontend_tls10 is now frontend_tls10_enabled"
  grade   = "safe"

  rename "security.enable_frontend_tls10" { to = "frontend_tls10_enabled" }
}

rule "azurerm-apim-frontend-tls11" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_frontend_tls11 is now frontend_tls11_enabled"
  grade   = "safe"

  rename "security.enable_frontend_tls11" { to = "frontend_tls11_enabled" }
}

rule "azurerm-apim-http2" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "enable_http2 is now http2_enabled"
  grade   = "safe"

  rename "protocols.enable_http2" { to = "http2_enabled" }
}

rule "azurerm-apim-triple-des" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 2.44" }
  message = "enable_triple_des_ciphers is now triple_des_ciphers_enabled"
  grade   = "safe"

  rename "security.enable_triple_des_ciphers" { to = "triple_des_ciphers_enabled" }
}

rule "azurerm-apim-certificate" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.27" }
  message = "key_vault_id is now key_vault_certificate_id"
  grade   = "safe"

  rename "hostname_configuration.proxy.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.management.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.developer_portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.scm.key_vault_id" { to = "key_vault_certificate_id" }
}

rule "azurerm-apim-domain-proxy" {
  match   = "azurerm_api_management_custom_domain"
  needs   = { azurerm = ">= 3.0" }
  message = "proxy is now gateway"
  grade   = "safe"

  rename "proxy" { to = "gateway" }
}

rule "azurerm-apim-domain-certificate" {
  match   = "azurerm_api_management_custom_domain"
  needs   = { azurerm = ">= 4.27" }
  message = "key_vault_id is now key_vault_certificate_id"
  grade   = "safe"

  rename "gateway.key_vault_id" { to = "key_vault_certificate_id" }
  rename "management.key_vault_id" { to = "key_vault_certificate_id" }
  rename "portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "developer_portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "scm.key_vault_id" { to = "key_vault_certificate_id" }
}

rule "azurerm-apim-sku" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 1.35" }
  message = "sku is now sku_name"
  grade   = "safe"

  rename "sku" {
    to    = "sku_name"
    value = "${old.name}_${old.capacity}"
  }
}

rule "azurerm-apim-policy" {
  match   = "azurerm_api_management"
  needs   = { azurerm = ">= 4.0" }
  message = "policy is now an azurerm_api_management_policy; the plan creates it, which sets the same policy again"

  extract "policy" {
    to     = "azurerm_api_management_policy"
    link   = { api_management_id = "id" }
    unwrap = true
  }
}

rule "azurerm-apim-soap" {
  match   = "azurerm_api_management_api"
  needs   = { azurerm = ">= 3.22" }
  message = "soap_pass_through is now api_type"
  grade   = "safe"

  rename "soap_pass_through" {
    to    = "api_type"
    value = old ? "soap" : "http"
    read  = new == "soap"
  }
}

rule "azurerm-apim-diagnostic-enabled" {
  match   = "azurerm_api_management_diagnostic"
  needs   = { azurerm = ">= 3.0" }
  message = "enabled is gone; it had no effect"
  grade   = "safe"

  remove "enabled" {}
}

rule "azurerm-web-app-auto-heal" {
  match = [
    "azurerm_linux_web_app",
    "azurerm_windows_web_app",
    "azurerm_linux_web_app_slot",
    "azurerm_windows_web_app_slot",
  ]

  needs   = { azurerm = ">= 4.0" }
  message = "auto_heal_enabled is gone; auto heal is now on exactly when there is an auto_heal_setting block"

  remove "site_config.auto_heal_enabled" {}
}

rule "azurerm-linux-web-app-docker" {
  match   = ["azurerm_linux_web_app", "azurerm_linux_web_app_slot"]
  needs   = { azurerm = ">= 4.0" }
  message = "docker_image and docker_image_tag are gone; set docker_image_name to the image with its tag, and docker_registry_url to its registry"
  grade   = "manual"

  remove "site_config.application_stack.docker_image" {}
  remove "site_config.application_stack.docker_image_tag" {}
}

rule "azurerm-windows-web-app-docker" {
  match   = ["azurerm_windows_web_app", "azurerm_windows_web_app_slot"]
  needs   = { azurerm = ">= 4.0" }
  message = "docker_container_name, docker_container_tag and docker_container_registry are gone; set docker_image_name to the image with its tag, and docker_registry_url to its registry"
  grade   = "manual"

  remove "site_config.application_stack.docker_container_name" {}
  remove "site_config.application_stack.docker_container_tag" {}
  remove "site_config.application_stack.docker_container_registry" {}
}

rule "azurerm-function-app-affinity" {
  match   = ["azurerm_function_app", "azurerm_function_app_slot"]
  needs   = { azurerm = ">= 3.0" }
  message = "client_affinity_enabled is gone; Azure no longer lets you set it"
  grade   = "safe"

  remove "client_affinity_enabled" {}
}

rule "azurerm-function-app-storage-connection-string" {
  match   = "azurerm_function_app"
  needs   = { azurerm = ">= 3.0" }
  message = "storage_connection_string is gone; set storage_account_name and storage_account_access_key"
  grade   = "manual"

  remove "storage_connection_string" {}
}

rule "azurerm-function-app-master-key" {
  match   = "data.azurerm_function_app_host_keys"
  needs   = { azurerm = ">= 3.0" }
  message = "master_key is now primary_key"
  grade   = "safe"

  rename "master_key" { to = "primary_key" }
}
