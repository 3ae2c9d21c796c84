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
