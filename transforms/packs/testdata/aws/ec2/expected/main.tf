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
