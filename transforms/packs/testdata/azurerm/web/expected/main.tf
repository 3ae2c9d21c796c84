resource "azurerm_api_management" "apim_backend_ssl30" {
  security {
    backend_ssl30_enabled = true
  }
}

resource "azurerm_api_management" "apim_backend_tls10" {
  security {
    backend_tls10_enabled = true
  }
}

resource "azurerm_api_management" "apim_backend_tls11" {
  security {
    backend_tls11_enabled = true
  }
}

resource "azurerm_api_management" "apim_frontend_ssl30" {
  security {
    frontend_ssl30_enabled = true
  }
}

resource "azurerm_api_management" "apim_frontend_tls10" {
  security {
    frontend_tls10_enabled = true
  }
}

resource "azurerm_api_management" "apim_frontend_tls11" {
  security {
    frontend_tls11_enabled = true
  }
}

resource "azurerm_api_management" "apim_http2" {
  protocols {
    http2_enabled = true
  }
}

resource "azurerm_api_management" "apim_triple_des" {
  security {
    triple_des_ciphers_enabled = true
  }
}

resource "azurerm_api_management" "apim_certificate" {
  hostname_configuration {
    proxy {
      key_vault_certificate_id = "example"
    }
    management {
      key_vault_certificate_id = "example"
    }
    portal {
      key_vault_certificate_id = "example"
    }
    developer_portal {
      key_vault_certificate_id = "example"
    }
    scm {
      key_vault_certificate_id = "example"
    }
  }
}

resource "azurerm_api_management_custom_domain" "apim_domain_proxy" {
  gateway {
    host_name = "example.com"
  }
}

resource "azurerm_api_management_custom_domain" "apim_domain_certificate" {
  gateway {
    key_vault_certificate_id = "example"
  }
  management {
    key_vault_certificate_id = "example"
  }
  portal {
    key_vault_certificate_id = "example"
  }
  developer_portal {
    key_vault_certificate_id = "example"
  }
  scm {
    key_vault_certificate_id = "example"
  }
}

resource "azurerm_api_management" "apim_sku" {
  sku_name = "Developer_1"
}

resource "azurerm_api_management" "apim_policy" {
}

resource "azurerm_api_management_policy" "apim_policy" {
  api_management_id = azurerm_api_management.apim_policy.id

  xml_content = "<policies />"
}

resource "azurerm_api_management_api" "apim_soap" {
  api_type = "soap"
}

output "apim_soap" {
  value = azurerm_api_management_api.apim_soap.api_type == "soap"
}

resource "azurerm_api_management_diagnostic" "apim_diagnostic_enabled" {
}

resource "azurerm_linux_web_app" "web_app_auto_heal" {
  site_config {
  }
}

resource "azurerm_linux_web_app" "linux_web_app_docker" {
  site_config {
    application_stack {
      docker_image     = "example"
      docker_image_tag = "example"
    }
  }
}

resource "azurerm_windows_web_app" "windows_web_app_docker" {
  site_config {
    application_stack {
      docker_container_name     = "example"
      docker_container_tag      = "example"
      docker_container_registry = "example"
    }
  }
}

resource "azurerm_function_app" "function_app_affinity" {
}

resource "azurerm_function_app" "function_app_storage_connection_string" {
  storage_connection_string = "example"
}

data "azurerm_function_app_host_keys" "function_app_master_key" {}

output "function_app_master_key" {
  value = data.azurerm_function_app_host_keys.function_app_master_key.primary_key
}
