resource "azurerm_eventhub_namespace" "main" {}

resource "azurerm_iothub" "main" {}

resource "azurerm_servicebus_namespace" "main" {}

resource "azurerm_servicebus_queue" "main" {}

resource "azurerm_servicebus_subscription" "main" {}

resource "azurerm_servicebus_topic" "main" {}

resource "azurerm_servicebus_queue" "servicebus_batched_operations" {
  batched_operations_enabled = true
}

resource "azurerm_servicebus_queue" "servicebus_express" {
  express_enabled = true
}

resource "azurerm_servicebus_queue" "servicebus_partitioning" {
  partitioning_enabled = true
}

resource "azurerm_servicebus_queue" "servicebus_namespace_name" {
  namespace_id = azurerm_servicebus_namespace.main.id
}

output "servicebus_namespace_name" {
  value = basename(azurerm_servicebus_queue.servicebus_namespace_name.namespace_id)
}

data "azurerm_servicebus_queue" "data_servicebus_namespace_name" {
  namespace_id = azurerm_servicebus_namespace.main.id
}

output "data_servicebus_namespace_name" {
  value = basename(data.azurerm_servicebus_queue.data_servicebus_namespace_name.namespace_id)
}

resource "azurerm_servicebus_subscription" "servicebus_topic_name" {
  topic_id = azurerm_servicebus_topic.main.id
}

output "servicebus_topic_name" {
  value = basename(azurerm_servicebus_subscription.servicebus_topic_name.topic_id)
}

data "azurerm_servicebus_subscription" "data_servicebus_topic_name" {
  topic_id = azurerm_servicebus_topic.main.id
}

output "data_servicebus_topic_name" {
  value = basename(data.azurerm_servicebus_subscription.data_servicebus_topic_name.topic_id)
}

resource "azurerm_servicebus_queue_authorization_rule" "servicebus_queue_name" {
  queue_id = azurerm_servicebus_queue.main.id
}

output "servicebus_queue_name" {
  value = basename(azurerm_servicebus_queue_authorization_rule.servicebus_queue_name.queue_id)
}

resource "azurerm_servicebus_subscription_rule" "servicebus_subscription_name" {
  subscription_id = azurerm_servicebus_subscription.main.id
}

output "servicebus_subscription_name" {
  value = basename(azurerm_servicebus_subscription_rule.servicebus_subscription_name.subscription_id)
}

resource "azurerm_servicebus_queue" "messaging_location" {
}

resource "azurerm_servicebus_namespace" "namespace_zone_redundant" {
}

resource "azurerm_eventhub" "eventhub_namespace_name" {
  namespace_id = azurerm_eventhub_namespace.main.id
}

output "eventhub_namespace_name" {
  value = basename(azurerm_eventhub.eventhub_namespace_name.namespace_id)
}

resource "azurerm_eventhub_namespace" "eventhub_namespace_kafka_enabled" {
}

resource "azurerm_eventgrid_system_topic" "eventgrid_source_resource" {
  source_resource_id = "example"
}

resource "azurerm_eventgrid_event_subscription" "eventgrid_eventhub_endpoint" {
  eventhub_endpoint_id = "example"
}

resource "azurerm_eventgrid_event_subscription" "eventgrid_hybrid_endpoint" {
  hybrid_connection_endpoint_id = "example"
}

resource "azurerm_iothub_endpoint_eventhub" "iothub_endpoint_hub" {
  iothub_id = azurerm_iothub.main.id
}

output "iothub_endpoint_hub" {
  value = basename(azurerm_iothub_endpoint_eventhub.iothub_endpoint_hub.iothub_id)
}

resource "azurerm_iothub" "iothub_tier" {
  sku {
  }
}

resource "azurerm_notification_hub_namespace" "namespace_sku" {
  sku_name = "Standard"
}

resource "azurerm_signalr_service" "signalr_live_trace" {
  live_trace {
    enabled = true
  }
}

resource "azurerm_signalr_service" "signalr_service_features" {
  features {
  }
}

resource "azurerm_bot_channel_ms_teams" "bot_teams_calling" {
  calling_enabled = true
}

resource "azurerm_bot_channels_registration" "bot_isolated_network" {
  public_network_access_enabled = false
}

output "bot_isolated_network" {
  value = !azurerm_bot_channels_registration.bot_isolated_network.public_network_access_enabled
}
