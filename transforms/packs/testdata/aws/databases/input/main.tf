resource "aws_db_instance" "a" {
  name                 = "orders"
  security_group_names = ["old"]
}

resource "aws_elasticache_replication_group" "a" {
  replication_group_description = "Sessions"
  number_cache_clusters         = 2
  availability_zones            = var.zones
}

resource "aws_elasticache_replication_group" "sharded" {
  cluster_mode {
    num_node_groups         = 2
    replicas_per_node_group = 1
  }
}

resource "aws_elasticache_replication_group" "current" {
  cluster_mode = "enabled"
}

resource "aws_elasticache_cluster" "a" {
  availability_zones = var.zones
}

resource "aws_elasticache_global_replication_group" "a" {}

resource "aws_dynamodb_table" "a" {
  hash_key = "id"

  global_secondary_index {
    name            = "by-owner"
    range_key       = "time"
    hash_key        = "owner"
    projection_type = "ALL"
  }

  dynamic "global_secondary_index" {
    for_each = var.indexes
    iterator = index
    content {
      name            = index.key
      hash_key        = index.value.hash_key
      range_key       = lookup(index.value, "range_key", null)
      projection_type = "ALL"
    }
  }
}

resource "aws_redshift_cluster" "a" {
  aqua_configuration_status = "auto"
  cluster_security_groups   = ["old"]

  logging {
    enable      = true
    bucket_name = "audit"
  }

  snapshot_copy {
    destination_region = "eu-west-2"
  }
}

resource "aws_redshift_cluster" "switched" {
  logging {
    enable = var.logged
  }
}

data "aws_redshift_service_account" "a" {}

resource "aws_dms_endpoint" "a" {
  s3_settings {
    bucket_name = "a"
  }
}

resource "aws_opensearch_domain" "a" {}

output "read" {
  value = [
    aws_db_instance.a.name,
    aws_elasticache_global_replication_group.a.actual_engine_version,
    aws_opensearch_domain.a.kibana_endpoint,
  ]
}

variable "replica" {
  type = object({ name = string, source = string })
}

resource "aws_db_instance" "replica" {
  name                = var.replica.name
  replicate_source_db = var.replica.source
}
