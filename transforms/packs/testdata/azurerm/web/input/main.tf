resource "azurerm_api_management" "apim_backend_ssl30" {
  security {
    enable_backend_ssl30 = true
  }
}

resource "azurerm_api_management" "apim_backend_tls10" {
  security {
    enable_backend_tls10 = true
  }
}

resource "azurerm_api_management" "apim_backend_tls11" {
  security {
    enable_backend_tls11 = true
  }
}

resource "azurerm_api_management" "apim_frontend_ssl30" {
  security {
    enable_frontend_ssl30 = true
  }
}

resource "azurerm_api_management" "apim_frontend_tls10" {
  security {
    enable_frontend_tls10 = true
  }
}

resource "azurerm_api_management" "apim_frontend_tls11" {
  security {
    enable_frontend_tls11 = true
  }
}

resource "azurerm_api_management" "apim_http2" {
  protocols {
    enable_http2 = true
  }
}

resource "azurerm_api_management" "apim_triple_des" {
  security {
    enable_triple_des_ciphers = true
  }
}

resource "azurerm_api_management" "apim_certificate" {
  hostname_configuration {
    proxy {
      key_vault_id = "example"
    }
    management {
      key_vault_id = "example"
    }
    portal {
      key_vault_id = "example"
    }
    developer_portal {
      key_vault_id = "example"
    }
    scm {
      key_vault_id = "example"
    }
  }
}

resource "azurerm_api_management_custom_domain" "apim_domain_proxy" {
  proxy {
    host_name = "example.com"
  }
}

resource "azurerm_api_management_custom_domain" "apim_domain_certificate" {
  gateway {
    key_vault_id = "example"
  }
  management {
    key_vault_id = "example"
  }
  portal {
    key_vault_id = "example"
  }
  developer_portal {
    key_vault_id = "example"
  }
  scm {
    key_vault_id = "example"
  }
}

resource "azurerm_api_management" "apim_sku" {
  sku {
    name     = "Developer"
    capacity = 1
  }
}

resource "azurerm_api_management" "apim_policy" {
  policy {
    xml_content = "<policies />"
  }
}

resource "azurerm_api_management_api" "apim_soap" {
  soap_pass_through = true
}

output "apim_soap" {
  value = azurerm_api_management_api.apim_soap.soap_pass_through
}

resource "azurerm_api_management_diagnostic" "apim_diagnostic_enabled" {
  enabled = true
}

resource "azurerm_linux_web_app" "web_app_auto_heal" {
  site_config {
    auto_heal_enabled = true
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
  client_affinity_enabled = true
}

resource "azurerm_function_app" "function_app_storage_connection_string" {
  storage_connection_string = "example"
}

data "azurerm_function_app_host_keys" "function_app_master_key" {}

output "function_app_master_key" {
  value = data.azurerm_function_app_host_keys.function_app_master_key.master_key
}
