terraform {
  required_version = ">= 0.13, < 2.0"
}

variable "replicas" {
  type    = number
  default = 2
}

variable "zones" {
  type    = "list"
  default = ["a", "b"]
}

data "template_file" "boot" {
  template = file("${path.module}/boot.tpl")
  vars     = { port = 8080 }
}

resource "null_resource" "rollout" {
  triggers = {
    boot     = sha256(data.template_file.boot.rendered)
    replicas = var.replicas
  }
}

resource "null_resource" "health_check" {
  depends_on = ["null_resource.rollout"]

  triggers = {
    rollout = null_resource.rollout.id
  }

  provisioner "local-exec" {
    command = "echo checking ${self.triggers.rollout}"
  }
}

output "rolled_out" {
  value = null_resource.rollout.triggers
}
