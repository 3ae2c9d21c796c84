terraform {
  required_providers {
    null = {
      source  = "hashicorp/null"
      version = "~> 3.2"
    }
  }
}

variable "region" {
  type = string
}

resource "null_resource" "deploy" {
  triggers = {
    region   = var.region
    revision = 3
  }

  provisioner "local-exec" {
    command = "echo deploying to ${self.triggers.region}"
  }
}
