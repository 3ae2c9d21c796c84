resource "aws_db_instance" "a" {
  db_name              = "orders"
  security_group_names = ["old"]
}

resource "aws_elasticache_replication_group" "a" {
  description                 = "Sessions"
  num_cache_clusters          = 2
  preferred_cache_cluster_azs = var.zones
}

resource "aws_elasticache_replication_group" "sharded" {
  num_node_groups         = 2
  replicas_per_node_group = 1
}

resource "aws_elasticache_replication_group" "current" {
  cluster_mode = "enabled"
}

resource "aws_elasticache_cluster" "a" {
  preferred_availability_zones = var.zones
}

resource "aws_elasticache_global_replication_group" "a" {}

resource "aws_dynamodb_table" "a" {
  hash_key = "id"

  global_secondary_index {
    name            = "by-owner"
    projection_type = "ALL"

    key_schema {
      attribute_name = "owner"
      key_type       = "HASH"
    }

    key_schema {
      attribute_name = "time"
      key_type       = "RANGE"
    }
  }

  dynamic "global_secondary_index" {
    for_each = var.indexes
    iterator = index
    content {
      name            = index.key
      projection_type = "ALL"

      key_schema {
        attribute_name = index.value.hash_key
        key_type       = "HASH"
      }

      dynamic "key_schema" {
        for_each = lookup(index.value, "range_key", null) != null ? [1] : []
        content {
          attribute_name = lookup(index.value, "range_key", null)
          key_type       = "RANGE"
        }
      }
    }
  }
}

resource "aws_redshift_cluster" "a" {
  cluster_security_groups = ["old"]

  snapshot_copy {
    destination_region = "eu-west-2"
  }
}

resource "aws_redshift_logging" "a" {
  cluster_identifier = aws_redshift_cluster.a.id

  bucket_name = "audit"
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
    aws_db_instance.a.db_name,
    aws_elasticache_global_replication_group.a.engine_version_actual,
    aws_opensearch_domain.a.dashboard_endpoint,
  ]
}

variable "replica" {
  type = object({ name = string, source = string })
}

resource "aws_db_instance" "replica" {
  db_name             = var.replica.name
  replicate_source_db = var.replica.source
}
