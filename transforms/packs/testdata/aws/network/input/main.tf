resource "aws_eip" "plain" {
  vpc = true # for the gateway
}

resource "aws_eip" "chosen" {
  count = 2
  vpc   = var.in_vpc
}

output "in_vpc" {
  value = aws_eip.plain.vpc
}

resource "aws_vpc" "a" {
  cidr_block         = "10.0.0.0/16"
  enable_classiclink = false
}

resource "aws_vpc_peering_connection" "a" {
  accepter {
    allow_remote_vpc_dns_resolution  = true
    allow_classic_link_to_remote_vpc = false
  }
}

data "aws_subnet_ids" "a" {
  vpc_id = aws_vpc.a.id

  filter {
    name   = "tag:Tier"
    values = ["private"]
  }
}

output "subnets" {
  value = data.aws_subnet_ids.a.ids
}

resource "aws_instance" "nat" {}

resource "aws_route" "a" {
  instance_id = aws_instance.nat.id
}

resource "aws_route_table" "a" {
  route {
    cidr_block  = "0.0.0.0/0"
    instance_id = aws_instance.nat.id
  }
}

resource "aws_network_acl" "a" {
  subnet_id = var.subnet
}

resource "aws_cloudwatch_log_group" "a" {}

resource "aws_flow_log" "a" {
  log_group_name = aws_cloudwatch_log_group.a.name
}

resource "aws_route53_zone" "a" {
  vpc_id     = aws_vpc.a.id
  vpc_region = "eu-west-1"
  name       = "internal"
}

variable "vpc" {
  default = ""
}

resource "aws_route53_zone" "maybe_private" {
  name   = "internal"
  vpc_id = var.vpc
}

resource "aws_dx_gateway_association" "a" {
  vpn_gateway_id = var.gateway
}

resource "aws_networkmanager_core_network" "a" {
  base_policy_region = "eu-west-1"
  policy_document    = var.policy
}

resource "aws_ec2_client_vpn_network_association" "a" {
  security_groups = var.groups
}

resource "aws_lb_listener_rule" "a" {
  condition {
    field  = "path-pattern"
    values = ["/a"]
  }
}

resource "aws_cloudfront_distribution" "a" {
  cache_behavior {
    path_pattern = "/a"
  }
}

output "signed" {
  value = aws_cloudfront_distribution.a.active_trusted_signers.enabled
}

resource "aws_api_gateway_deployment" "a" {
  stage_name = "live"
}

resource "aws_api_gateway_account" "a" {
  reset_on_delete = true
}

data "aws_subnet" "each" {
  for_each = data.aws_subnet_ids.a.ids
  id       = each.key
}
