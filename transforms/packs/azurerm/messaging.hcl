rule "azurerm-servicebus-batched-operations" {
  match   = ["azurerm_servicebus_queue", "azurerm_servicebus_topic", "azurerm_servicebus_subscription"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_batched_operations is now batched_operations_enabled"
  grade   = "safe"

  rename "enable_batched_operations" { to = "batched_operations_enabled" }
}

rule "azurerm-servicebus-express" {
  match   = ["azurerm_servicebus_queue", "azurerm_servicebus_topic"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_express is now express_enabled"
  grade   = "safe"

  rename "enable_express" { to = "express_enabled" }
}

rule "azurerm-servicebus-partitioning" {
  match   = ["azurerm_servicebus_queue", "azurerm_servicebus_topic"]
  needs   = { azurerm = ">= 4.0" }
  message = "enable_partitioning is now partitioning_enabled"
  grade   = "safe"

  rename "enable_partitioning" { to = "partitioning_enabled" }
}

rule "azurerm-servicebus-namespace-name" {
  match   = ["azurerm_servicebus_queue", "azurerm_servicebus_topic", "azurerm_servicebus_namespace_authorization_rule"]
  needs   = { azurerm = ">= 2.91" }
  message = "namespace_name is now namespace_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "namespace_name" {
    to    = "namespace_id"
    via   = "azurerm_servicebus_namespace.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}

rule "azurerm-data-servicebus-namespace-name" {
  match = [
    "data.azurerm_servicebus_queue",
    "data.azurerm_servicebus_topic",
    "data.azurerm_servicebus_namespace_authorization_rule",
    "data.azurerm_servicebus_namespace_disaster_recovery_config",
  ]

  needs   = { azurerm = ">= 4.0" }
  message = "namespace_name is now namespace_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "namespace_name" {
    to    = "namespace_id"
    via   = "azurerm_servicebus_namespace.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}

rule "azurerm-servicebus-topic-name" {
  match   = ["azurerm_servicebus_subscription", "azurerm_servicebus_topic_authorization_rule"]
  needs   = { azurerm = ">= 2.91" }
  message = "topic_name is now topic_id, which also stands for namespace_name and resource_group_name"
  grade   = "safe"

  rename "topic_name" {
    to    = "topic_id"
    via   = "azurerm_servicebus_topic.name"
    value = old.id
    read  = basename(new)
  }
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

rule "azurerm-data-servicebus-topic-name" {
  match   = "data.azurerm_servicebus_subscription"
  needs   = { azurerm = ">= 4.0" }
  message = "topic_name is now topic_id, which also stands for namespace_name and resource_group_name"
  grade   = "safe"

  rename "topic_name" {
    to    = "topic_id"
    via   = "azurerm_servicebus_topic.name"
    value = old.id
    read  = basename(new)
  }
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

rule "azurerm-servicebus-queue-name" {
  match   = "azurerm_servicebus_queue_authorization_rule"
  needs   = { azurerm = ">= 2.91" }
  message = "queue_name is now queue_id, which also stands for namespace_name and resource_group_name"
  grade   = "safe"

  rename "queue_name" {
    to    = "queue_id"
    via   = "azurerm_servicebus_queue.name"
    value = old.id
    read  = basename(new)
  }
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

rule "azurerm-servicebus-subscription-name" {
  match   = "azurerm_servicebus_subscription_rule"
  needs   = { azurerm = ">= 2.91" }
  message = "subscription_name is now subscription_id, which also stands for topic_name, namespace_name and resource_group_name"
  grade   = "safe"

  rename "subscription_name" {
    to    = "subscription_id"
    via   = "azurerm_servicebus_subscription.name"
    value = old.id
    read  = basename(new)
  }
  remove "topic_name" {}
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

rule "azurerm-messaging-location" {
  match = [
    "azurerm_servicebus_queue",
    "azurerm_servicebus_topic",
    "azurerm_servicebus_subscription",
    "azurerm_eventhub",
    "azurerm_eventhub_consumer_group",
    "azurerm_eventhub_authorization_rule",
  ]

  needs   = { azurerm = ">= 2.0" }
  message = "location is gone; it had no effect"
  grade   = "safe"

  remove "location" {}
}

rule "azurerm-namespace-zone-redundant" {
  match   = ["azurerm_servicebus_namespace", "azurerm_eventhub_namespace"]
  needs   = { azurerm = ">= 4.0" }
  message = "zone_redundant is gone; Azure decides it by the region"
  grade   = "safe"

  remove "zone_redundant" {}
}

rule "azurerm-eventhub-namespace-name" {
  match   = "azurerm_eventhub"
  needs   = { azurerm = ">= 4.12" }
  message = "namespace_name is now namespace_id, which also stands for resource_group_name"
  grade   = "safe"

  rename "namespace_name" {
    to    = "namespace_id"
    via   = "azurerm_eventhub_namespace.name"
    value = old.id
    read  = basename(new)
  }
  remove "resource_group_name" {}
}

rule "azurerm-eventhub-namespace-kafka-enabled" {
  match   = "azurerm_eventhub_namespace"
  needs   = { azurerm = ">= 2.0" }
  message = "kafka_enabled is gone; Azure decides it by the tier"
  grade   = "safe"

  remove "kafka_enabled" {}
}

rule "azurerm-eventgrid-source-resource" {
  match   = "azurerm_eventgrid_system_topic"
  needs   = { azurerm = ">= 4.40" }
  message = "source_arm_resource_id is now source_resource_id"
  grade   = "safe"

  rename "source_arm_resource_id" { to = "source_resource_id" }
}

rule "azurerm-eventgrid-eventhub-endpoint" {
  match   = "azurerm_eventgrid_event_subscription"
  needs   = { azurerm = ">= 2.12" }
  message = "eventhub_endpoint is now eventhub_endpoint_id"
  grade   = "safe"

  rename "eventhub_endpoint" {
    to    = "eventhub_endpoint_id"
    value = old.eventhub_id
  }
}

rule "azurerm-eventgrid-hybrid-endpoint" {
  match   = "azurerm_eventgrid_event_subscription"
  needs   = { azurerm = ">= 2.12" }
  message = "hybrid_connection_endpoint is now hybrid_connection_endpoint_id"
  grade   = "safe"

  rename "hybrid_connection_endpoint" {
    to    = "hybrid_connection_endpoint_id"
    value = old.hybrid_connection_id
  }
}

rule "azurerm-iothub-endpoint-hub" {
  match = [
    "azurerm_iothub_endpoint_eventhub",
    "azurerm_iothub_endpoint_servicebus_queue",
    "azurerm_iothub_endpoint_servicebus_topic",
    "azurerm_iothub_endpoint_storage_container",
  ]

  needs   = { azurerm = ">= 3.0" }
  message = "iothub_name is now iothub_id"
  grade   = "safe"

  rename "iothub_name" {
    to    = "iothub_id"
    via   = "azurerm_iothub.name"
    value = old.id
    read  = basename(new)
  }
}

rule "azurerm-iothub-tier" {
  match   = "azurerm_iothub"
  needs   = { azurerm = ">= 2.0" }
  message = "tier is gone; the name of the sku implies it"
  grade   = "safe"

  remove "sku.tier" {}
}

rule "azurerm-namespace-sku" {
  match   = ["azurerm_notification_hub_namespace", "azurerm_relay_namespace"]
  needs   = { azurerm = ">= 1.31" }
  message = "sku is now sku_name"
  grade   = "safe"

  rename "sku" {
    to    = "sku_name"
    value = old.name
  }
}

rule "azurerm-signalr-live-trace" {
  match   = "azurerm_signalr_service"
  needs   = { azurerm = ">= 3.14" }
  message = "live_trace_enabled is now live_trace.enabled; the block also turns on three kinds of log by default, so the plan may update the service"

  rename "live_trace_enabled" {
    to    = "live_trace.enabled"
    value = old == null ? false : old
  }
}

rule "azurerm-signalr-service-features" {
  match   = "azurerm_signalr_service"
  needs   = { azurerm = ">= 3.0" }
  message = "features is gone; set service_mode, connectivity_logs_enabled, messaging_logs_enabled or live_trace"
  grade   = "manual"

  remove "features" {}
}

rule "azurerm-bot-teams-calling" {
  match   = "azurerm_bot_channel_ms_teams"
  needs   = { azurerm = ">= 4.51" }
  message = "enable_calling is now calling_enabled"
  grade   = "safe"

  rename "enable_calling" { to = "calling_enabled" }
}

rule "azurerm-bot-isolated-network" {
  match   = "azurerm_bot_channels_registration"
  needs   = { azurerm = ">= 3.8" }
  message = "isolated_network_enabled is now public_network_access_enabled, which means the opposite"
  grade   = "safe"

  rename "isolated_network_enabled" {
    to    = "public_network_access_enabled"
    value = !old
    read  = !new
  }
}
