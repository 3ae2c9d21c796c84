data "aws_region" "here" {
  current = true
}

resource "aws_cloudformation_stack_set_instance" "a" {
  region = "eu-west-1"
}

resource "aws_config_aggregate_authorization" "a" {
  region = "eu-west-1"
}

resource "aws_dx_hosted_connection" "a" {}

resource "aws_servicequotas_template" "a" {
  region = "eu-west-1"
}

resource "aws_ssmincidents_replication_set" "a" {
  region {
    name = "eu-west-1"
  }
}

data "aws_vpc_endpoint_service" "a" {}

data "aws_vpc_peering_connection" "a" {}

output "regions" {
  value = [
    data.aws_region.here.name,
    aws_dx_hosted_connection.a.region,
    data.aws_vpc_endpoint_service.a.region,
    data.aws_vpc_peering_connection.a.region,
  ]
}
