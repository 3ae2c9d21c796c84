resource "azurerm_eventhub_namespace" "main" {}

resource "azurerm_iothub" "main" {}

resource "azurerm_servicebus_namespace" "main" {}

resource "azurerm_servicebus_queue" "main" {}

resource "azurerm_servicebus_subscription" "main" {}

resource "azurerm_servicebus_topic" "main" {}

resource "azurerm_servicebus_queue" "servicebus_batched_operations" {
  enable_batched_operations = true
}

resource "azurerm_servicebus_queue" "servicebus_express" {
  enable_express = true
}

resource "azurerm_servicebus_queue" "servicebus_partitioning" {
  enable_partitioning = true
}

resource "azurerm_servicebus_queue" "servicebus_namespace_name" {
  namespace_name      = azurerm_servicebus_namespace.main.name
  resource_group_name = "example"
}

output "servicebus_namespace_name" {
  value = azurerm_servicebus_queue.servicebus_namespace_name.namespace_name
}

data "azurerm_servicebus_queue" "data_servicebus_namespace_name" {
  namespace_name      = azurerm_servicebus_namespace.main.name
  resource_group_name = "example"
}

output "data_servicebus_namespace_name" {
  value = data.azurerm_servicebus_queue.data_servicebus_namespace_name.namespace_name
}

resource "azurerm_servicebus_subscription" "servicebus_topic_name" {
  topic_name          = azurerm_servicebus_topic.main.name
  namespace_name      = "example"
  resource_group_name = "example"
}

output "servicebus_topic_name" {
  value = azurerm_servicebus_subscription.servicebus_topic_name.topic_name
}

data "azurerm_servicebus_subscription" "data_servicebus_topic_name" {
  topic_name          = azurerm_servicebus_topic.main.name
  namespace_name      = "example"
  resource_group_name = "example"
}

output "data_servicebus_topic_name" {
  value = data.azurerm_servicebus_subscription.data_servicebus_topic_name.topic_name
}

resource "azurerm_servicebus_queue_authorization_rule" "servicebus_queue_name" {
  queue_name          = azurerm_servicebus_queue.main.name
  namespace_name      = "example"
  resource_group_name = "example"
}

output "servicebus_queue_name" {
  value = azurerm_servicebus_queue_authorization_rule.servicebus_queue_name.queue_name
}

resource "azurerm_servicebus_subscription_rule" "servicebus_subscription_name" {
  subscription_name   = azurerm_servicebus_subscription.main.name
  topic_name          = "example"
  namespace_name      = "example"
  resource_group_name = "example"
}

output "servicebus_subscription_name" {
  value = azurerm_servicebus_subscription_rule.servicebus_subscription_name.subscription_name
}

resource "azurerm_servicebus_queue" "messaging_location" {
  location = "example"
}

resource "azurerm_servicebus_namespace" "namespace_zone_redundant" {
  zone_redundant = true
}

resource "azurerm_eventhub" "eventhub_namespace_name" {
  namespace_name      = azurerm_eventhub_namespace.main.name
  resource_group_name = "example"
}

output "eventhub_namespace_name" {
  value = azurerm_eventhub.eventhub_namespace_name.namespace_name
}

resource "azurerm_eventhub_namespace" "eventhub_namespace_kafka_enabled" {
  kafka_enabled = true
}

resource "azurerm_eventgrid_system_topic" "eventgrid_source_resource" {
  source_arm_resource_id = "example"
}

resource "azurerm_eventgrid_event_subscription" "eventgrid_eventhub_endpoint" {
  eventhub_endpoint {
    eventhub_id = "example"
  }
}

resource "azurerm_eventgrid_event_subscription" "eventgrid_hybrid_endpoint" {
  hybrid_connection_endpoint {
    hybrid_connection_id = "example"
  }
}

resource "azurerm_iothub_endpoint_eventhub" "iothub_endpoint_hub" {
  iothub_name = azurerm_iothub.main.name
}

output "iothub_endpoint_hub" {
  value = azurerm_iothub_endpoint_eventhub.iothub_endpoint_hub.iothub_name
}

resource "azurerm_iothub" "iothub_tier" {
  sku {
    tier = "example"
  }
}

resource "azurerm_notification_hub_namespace" "namespace_sku" {
  sku {
    name = "Standard"
  }
}

resource "azurerm_signalr_service" "signalr_live_trace" {
  live_trace_enabled = true
}

resource "azurerm_signalr_service" "signalr_service_features" {
  features {
  }
}

resource "azurerm_bot_channel_ms_teams" "bot_teams_calling" {
  enable_calling = true
}

resource "azurerm_bot_channels_registration" "bot_isolated_network" {
  isolated_network_enabled = true
}

output "bot_isolated_network" {
  value = azurerm_bot_channels_registration.bot_isolated_network.isolated_network_enabled
}
