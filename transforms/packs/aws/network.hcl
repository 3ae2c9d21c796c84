rule "aws-eip" {
  match   = "aws_eip"
  needs   = { aws = ">= 5.0" }
  message = "vpc is now domain"
  grade   = "safe"

  rename "vpc" {
    to    = "domain"
    value = old ? "vpc" : "standard"
    read  = new == "vpc"
  }
}

rule "aws-vpc-classic-link" {
  match   = ["aws_vpc", "aws_default_vpc"]
  needs   = { aws = ">= 5.0" }
  message = "ClassicLink went with EC2-Classic"
  grade   = "safe"

  remove "enable_classiclink" {}
  remove "enable_classiclink_dns_support" {}
}

rule "aws-peering-classic-link" {
  match   = ["aws_vpc_peering_connection", "aws_vpc_peering_connection_accepter", "aws_vpc_peering_connection_options"]
  needs   = { aws = ">= 5.0" }
  message = "ClassicLink went with EC2-Classic"
  grade   = "safe"

  remove "accepter.allow_classic_link_to_remote_vpc" {}
  remove "accepter.allow_vpc_to_remote_classic_link" {}
  remove "requester.allow_classic_link_to_remote_vpc" {}
  remove "requester.allow_vpc_to_remote_classic_link" {}
}

rule "aws-subnet-ids" {
  match   = "data.aws_subnet_ids"
  needs   = { aws = ">= 3.74" }
  message = "aws_subnet_ids is now aws_subnets, which does not fail when it finds no subnet"

  retype { to = "aws_subnets" }
  rename "ids" {
    to   = "ids"
    read = toset(new)
  }
  to_block "vpc_id" {
    to = "filter"
    content = {
      name   = "vpc-id"
      values = [old]
    }
  }
}

rule "aws-route-instance" {
  match   = "aws_route"
  needs   = { aws = ">= 5.0" }
  message = "a route now names the network interface of an instance; the next plan updates the route if that is not the primary one"

  rename "instance_id" {
    to    = "network_interface_id"
    via   = "aws_instance.id"
    value = old.primary_network_interface_id
  }
}

rule "aws-route-table-instance" {
  match   = "aws_route_table"
  needs   = { aws = ">= 5.0" }
  message = "a route now names the network interface of an instance; the next plan updates the route if that is not the primary one"

  rename "route.instance_id" {
    to    = "network_interface_id"
    via   = "aws_instance.id"
    value = old.primary_network_interface_id
  }
}

rule "aws-network-acl-subnet" {
  match   = "aws_network_acl"
  needs   = { aws = ">= 2.0" }
  message = "subnet_id is now the list subnet_ids"

  rename "subnet_id" {
    to    = "subnet_ids"
    value = [old]
    read  = one(new)
  }
}

rule "aws-flow-log-group" {
  match   = "aws_flow_log"
  needs   = { aws = ">= 5.0" }
  message = "log_group_name is now log_destination, which takes the ARN; check that the plan does not replace the flow log"

  rename "log_group_name" {
    to    = "log_destination"
    via   = "aws_cloudwatch_log_group.name"
    value = old.arn
  }
}

rule "aws-zone-vpc" {
  match   = "aws_route53_zone"
  needs   = { aws = ">= 2.0" }
  message = "vpc_id and vpc_region now lie in a vpc block; the next plan drops any other association of the zone, unless ignore_changes covers vpc"

  to_block "vpc_id" {
    to      = "vpc"
    content = { vpc_id = old }
  }
  rename "vpc_region" { to = "vpc.vpc_region" }
}

rule "aws-dx-gateway" {
  match   = ["aws_dx_gateway_association", "aws_dx_gateway_association_proposal"]
  needs   = { aws = ">= 2.70" }
  message = "vpn_gateway_id is now associated_gateway_id; check that the plan does not replace the association"

  rename "vpn_gateway_id" { to = "associated_gateway_id" }
}

rule "aws-core-network-regions" {
  match   = "aws_networkmanager_core_network"
  needs   = { aws = ">= 4.67" }
  message = "base_policy_region is now the list base_policy_regions; the next plan may update the network in place"

  rename "base_policy_region" {
    to    = "base_policy_regions"
    value = [old]
    read  = one(new)
  }
}

rule "aws-core-network-policy" {
  match   = "aws_networkmanager_core_network"
  needs   = { aws = ">= 4.67" }
  message = "policy_document is now a resource of its own, which the next plan creates"

  extract "policy_document" {
    to   = "aws_networkmanager_core_network_policy_attachment"
    link = { core_network_id = "id" }
  }
}

rule "aws-client-vpn-security-groups" {
  match   = "aws_ec2_client_vpn_network_association"
  needs   = { aws = ">= 5.0" }
  message = "security_groups is gone; set security_group_ids and vpc_id on the aws_ec2_client_vpn_endpoint"
  grade   = "manual"

  remove "security_groups" {}
}

rule "aws-listener-condition" {
  match   = ["aws_lb_listener_rule", "aws_alb_listener_rule"]
  needs   = { aws = ">= 3.0" }
  message = "field is gone; put the values of the condition into a host_header or a path_pattern block"
  grade   = "manual"

  remove "condition.field" {}
}

rule "aws-cloudfront-cache-behavior" {
  match   = "aws_cloudfront_distribution"
  needs   = { aws = ">= 2.0" }
  message = "cache_behavior is now ordered_cache_behavior, in which the order counts; the next plan may reorder them"

  rename "cache_behavior" { to = "ordered_cache_behavior" }
}

rule "aws-cloudfront-signers" {
  match   = "aws_cloudfront_distribution"
  needs   = { aws = ">= 3.0" }
  message = "active_trusted_signers is now the list trusted_signers, whose values are no longer strings"

  rename "active_trusted_signers" {
    to   = "trusted_signers"
    read = new[0]
  }
}

rule "aws-api-deployment-stage" {
  match   = "aws_api_gateway_deployment"
  needs   = { aws = ">= 6.0" }
  message = "a deployment no longer has a stage; write an aws_api_gateway_stage, import it as REST_API_ID/STAGE_NAME, and read invoke_url and execution_arn from it"
  grade   = "manual"

  remove "stage_name" {}
  remove "stage_description" {}
  remove "canary_settings" {}
  remove "invoke_url" {}
  remove "execution_arn" {}
}

rule "aws-api-account-reset" {
  match   = "aws_api_gateway_account"
  needs   = { aws = ">= 6.0" }
  message = "reset_on_delete is gone, and destroying the resource now always resets the account"

  remove "reset_on_delete" {}
}
