# Version 6 gave nearly every type a region argument, so what had that name got another.

rule "aws-region" {
  match   = "data.aws_region"
  needs   = { aws = ">= 6.0" }
  message = "name is now region"
  grade   = "safe"

  rename "name" { to = "region" }
}

rule "aws-region-current" {
  match   = "data.aws_region"
  where   = { current = true }
  needs   = { aws = ">= 2.0" }
  message = "the provider's own region is now the default"
  grade   = "safe"

  remove "current" {}
}

rule "aws-stack-set-region" {
  match   = "aws_cloudformation_stack_set_instance"
  needs   = { aws = ">= 6.0" }
  message = "region is now stack_set_instance_region"
  grade   = "safe"

  rename "region" { to = "stack_set_instance_region" }
}

rule "aws-config-authorization-region" {
  match   = "aws_config_aggregate_authorization"
  needs   = { aws = ">= 6.0" }
  message = "region is now authorized_aws_region, and the new name replaces the resource; to keep it, take it out of the state, rename the argument, and import it again"
  grade   = "manual"

  rename "region" { to = "authorized_aws_region" }
}

rule "aws-hosted-connection-region" {
  match   = "aws_dx_hosted_connection"
  needs   = { aws = ">= 6.0" }
  message = "region is now connection_region"
  grade   = "safe"

  rename "region" { to = "connection_region" }
}

rule "aws-quota-template-region" {
  match   = ["aws_servicequotas_template", "data.aws_servicequotas_templates"]
  needs   = { aws = ">= 6.0" }
  message = "region is now aws_region"
  grade   = "safe"

  rename "region" { to = "aws_region" }
}

rule "aws-replication-set-regions" {
  match   = ["aws_ssmincidents_replication_set", "data.aws_ssmincidents_replication_set"]
  needs   = { aws = ">= 6.0" }
  message = "region is now regions; the next plan may show the blocks under their new name"

  rename "region" { to = "regions" }
}

rule "aws-endpoint-service-region" {
  match   = "data.aws_vpc_endpoint_service"
  needs   = { aws = ">= 6.0" }
  message = "region is now service_region"
  grade   = "safe"

  rename "region" { to = "service_region" }
}

rule "aws-peering-region" {
  match   = "data.aws_vpc_peering_connection"
  needs   = { aws = ">= 6.0" }
  message = "region is now requester_region"
  grade   = "safe"

  rename "region" { to = "requester_region" }
}
