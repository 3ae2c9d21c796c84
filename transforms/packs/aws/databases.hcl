rule "aws-db-name" {
  match   = "aws_db_instance"
  where   = { replicate_source_db = null }
  needs   = { aws = ">= 4.0" }
  message = "name is now db_name"
  grade   = "safe"

  rename "name" { to = "db_name" }
}

rule "aws-db-replica-name" {
  match   = "aws_db_instance"
  has     = "replicate_source_db"
  needs   = { aws = ">= 4.0" }
  message = "name is now db_name, which a replica takes from its source; it must be null whenever replicate_source_db is set"

  rename "name" { to = "db_name" }
}

rule "aws-db-classic-groups" {
  match   = ["aws_db_instance", "aws_elasticache_cluster"]
  needs   = { aws = ">= 5.0" }
  message = "security_group_names went with EC2-Classic; remove it, and give the IDs of VPC security groups in its place"
  grade   = "manual"

  remove "security_group_names" {}
}

rule "aws-elasticache-description" {
  match   = ["aws_elasticache_replication_group", "data.aws_elasticache_replication_group"]
  needs   = { aws = ">= 4.0" }
  message = "replication_group_description is now description"
  grade   = "safe"

  rename "replication_group_description" { to = "description" }
}

rule "aws-elasticache-clusters" {
  match   = ["aws_elasticache_replication_group", "data.aws_elasticache_replication_group"]
  needs   = { aws = ">= 4.0" }
  message = "number_cache_clusters is now num_cache_clusters"
  grade   = "safe"

  rename "number_cache_clusters" { to = "num_cache_clusters" }
}

# Before version 5, taking availability_zones away replaces the group.
rule "aws-elasticache-zones" {
  match   = "aws_elasticache_replication_group"
  needs   = { aws = ">= 5.0" }
  message = "availability_zones is now preferred_cache_cluster_azs, whose first zone is that of the primary; the next plan may update the group in place"

  rename "availability_zones" { to = "preferred_cache_cluster_azs" }
}

rule "aws-elasticache-cluster-zones" {
  match   = "aws_elasticache_cluster"
  needs   = { aws = ">= 2.0" }
  message = "availability_zones is now preferred_availability_zones; the next plan may update the cluster in place"

  rename "availability_zones" { to = "preferred_availability_zones" }
}

# Today cluster_mode is also the name of an argument, which stays.
rule "aws-elasticache-cluster-mode" {
  match   = "aws_elasticache_replication_group"
  has     = "cluster_mode.replicas_per_node_group"
  needs   = { aws = ">= 4.0" }
  message = "the settings of cluster_mode now lie in the resource itself"
  grade   = "safe"

  flatten "cluster_mode" {}
}

rule "aws-elasticache-engine-version" {
  match   = "aws_elasticache_global_replication_group"
  needs   = { aws = ">= 3.74" }
  message = "actual_engine_version is now engine_version_actual"
  grade   = "safe"

  rename "actual_engine_version" { to = "engine_version_actual" }
}

# key_schema came in 6.29, and the releases soon after could rebuild an index that had not changed.
rule "aws-dynamodb-key-schema" {
  match   = "aws_dynamodb_table"
  needs   = { aws = ">= 6.46" }
  message = "the keys of a global index are now key_schema blocks; check that the plan leaves the index alone, as a change would rebuild it"

  to_block "global_secondary_index.hash_key" {
    to = "key_schema"
    content = {
      attribute_name = old
      key_type       = "HASH"
    }
  }
  to_block "global_secondary_index.range_key" {
    to = "key_schema"
    content = {
      attribute_name = old
      key_type       = "RANGE"
    }
  }
}

rule "aws-redshift-logging" {
  match   = "aws_redshift_cluster"
  where   = { "logging.enable" = true }
  needs   = { aws = ">= 5.45" }
  message = "logging is now a resource of its own, which the next plan creates"

  extract "logging" {
    to     = "aws_redshift_logging"
    link   = { cluster_identifier = "id" }
    copy   = ["region"]
    unwrap = true

    remove "enable" {}
  }
}

rule "aws-redshift-logging-switch" {
  match   = "aws_redshift_cluster"
  unless  = { "logging.enable" = true }
  needs   = { aws = ">= 5.45" }
  message = "logging is now an aws_redshift_logging; write one that exists only where enable is true"
  grade   = "manual"

  remove "logging" {}
}

rule "aws-redshift-snapshot-copy" {
  match   = "aws_redshift_cluster"
  needs   = { aws = ">= 5.45" }
  message = "snapshot_copy is now an aws_redshift_snapshot_copy; write one, and import it by the identifier of the cluster"
  grade   = "manual"

  remove "snapshot_copy" {}
}

rule "aws-redshift-aqua" {
  match   = "aws_redshift_cluster"
  needs   = { aws = ">= 5.0" }
  message = "AWS now ignores aqua_configuration_status"

  remove "aqua_configuration_status" {}
}

rule "aws-redshift-classic-groups" {
  match   = "aws_redshift_cluster"
  needs   = { aws = ">= 5.0" }
  message = "cluster_security_groups went with EC2-Classic; remove it, and set vpc_security_group_ids"
  grade   = "manual"

  remove "cluster_security_groups" {}
}

rule "aws-redshift-service-account" {
  match   = "data.aws_redshift_service_account"
  needs   = { aws = ">= 6.0" }
  message = "aws_redshift_service_account is gone; name the service principal redshift.amazonaws.com in the policy"
  grade   = "manual"
}

rule "aws-dms-s3" {
  match   = "aws_dms_endpoint"
  needs   = { aws = ">= 6.0" }
  message = "s3_settings is gone; write an aws_dms_s3_endpoint, import the endpoint into it, and forget this one with a removed block"
  grade   = "manual"

  remove "s3_settings" {}
}

rule "aws-opensearch-dashboard" {
  match   = ["aws_opensearch_domain", "data.aws_opensearch_domain"]
  needs   = { aws = ">= 4.67" }
  message = "kibana_endpoint is now dashboard_endpoint, whose path is /_dashboards, so what reads it changes"

  rename "kibana_endpoint" { to = "dashboard_endpoint" }
}
