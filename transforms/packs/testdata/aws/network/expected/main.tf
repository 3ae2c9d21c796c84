resource "aws_eip" "plain" {
  domain = "vpc" # for the gateway
}

resource "aws_eip" "chosen" {
  count  = 2
  domain = var.in_vpc ? "vpc" : "standard"
}

output "in_vpc" {
  value = aws_eip.plain.domain == "vpc"
}

resource "aws_vpc" "a" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc_peering_connection" "a" {
  accepter {
    allow_remote_vpc_dns_resolution = true
  }
}

data "aws_subnets" "a" {
  filter {
    name   = "tag:Tier"
    values = ["private"]
  }

  filter {
    name   = "vpc-id"
    values = [aws_vpc.a.id]
  }
}

output "subnets" {
  value = toset(data.aws_subnets.a.ids)
}

resource "aws_instance" "nat" {}

resource "aws_route" "a" {
  network_interface_id = aws_instance.nat.primary_network_interface_id
}

resource "aws_route_table" "a" {
  route {
    cidr_block           = "0.0.0.0/0"
    network_interface_id = aws_instance.nat.primary_network_interface_id
  }
}

resource "aws_network_acl" "a" {
  subnet_ids = [var.subnet]
}

resource "aws_cloudwatch_log_group" "a" {}

resource "aws_flow_log" "a" {
  log_destination = aws_cloudwatch_log_group.a.arn
}

resource "aws_route53_zone" "a" {
  name = "internal"

  vpc {
    vpc_id     = aws_vpc.a.id
    vpc_region = "eu-west-1"
  }
}

variable "vpc" {
  default = ""
}

resource "aws_route53_zone" "maybe_private" {
  name = "internal"

  dynamic "vpc" {
    for_each = var.vpc != "" ? [1] : []
    content {
      vpc_id = var.vpc
    }
  }
}

resource "aws_dx_gateway_association" "a" {
  associated_gateway_id = var.gateway
}

resource "aws_networkmanager_core_network" "a" {
  base_policy_regions = ["eu-west-1"]
}

resource "aws_networkmanager_core_network_policy_attachment" "a" {
  core_network_id = aws_networkmanager_core_network.a.id
  policy_document = var.policy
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
  ordered_cache_behavior {
    path_pattern = "/a"
  }
}

output "signed" {
  value = aws_cloudfront_distribution.a.trusted_signers[0].enabled
}

resource "aws_api_gateway_deployment" "a" {
  stage_name = "live"
}

resource "aws_api_gateway_account" "a" {
}

data "aws_subnet" "each" {
  for_each = toset(data.aws_subnets.a.ids)
  id       = each.key
}
