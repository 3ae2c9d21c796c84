terraform {
  required_version = ">= 1.0, < 2.0"
}

variable "release" {
  type    = string
  default = "1.0.0"
}

variable "port" {
  type    = number
  default = 8080
}

resource "null_resource" "deploy" {
  triggers = {
    release = var.release
    port    = var.port
  }

  provisioner "local-exec" {
    command = "echo deploy ${self.triggers.release}"
  }
}

resource "null_resource" "smoke_test" {
  depends_on = [null_resource.deploy]

  triggers = {
    deploy = null_resource.deploy.id
  }
}

output "deployed" {
  value = null_resource.deploy.triggers
}
