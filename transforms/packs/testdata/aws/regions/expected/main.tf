data "aws_region" "here" {
}

resource "aws_cloudformation_stack_set_instance" "a" {
  stack_set_instance_region = "eu-west-1"
}

resource "aws_config_aggregate_authorization" "a" {
  region = "eu-west-1"
}

resource "aws_dx_hosted_connection" "a" {}

resource "aws_servicequotas_template" "a" {
  aws_region = "eu-west-1"
}

resource "aws_ssmincidents_replication_set" "a" {
  regions {
    name = "eu-west-1"
  }
}

data "aws_vpc_endpoint_service" "a" {}

data "aws_vpc_peering_connection" "a" {}

output "regions" {
  value = [
    data.aws_region.here.region,
    aws_dx_hosted_connection.a.connection_region,
    data.aws_vpc_endpoint_service.a.service_region,
    data.aws_vpc_peering_connection.a.requester_region,
  ]
}
