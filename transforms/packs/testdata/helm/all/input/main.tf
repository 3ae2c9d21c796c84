provider "helm" {
  kubernetes {
    load_config_file = false
    host             = var.host

    dynamic "exec" {
      for_each = var.use_exec ? [1] : []
      content {
        api_version = "client.authentication.k8s.io/v1beta1"
        command     = "aws"
      }
    }
  }

  experiments {
    manifest = true
  }

  # The company's own.
  registry {
    url = "oci://registry.example"
  }

  registry {
    url = "oci://mirror.example"
  }
}

data "helm_repository" "a" {}

resource "helm_release" "a" {
  name = "a"

  set {
    name  = "motd"
    value = <<EOT
    Hello
EOT
  }

  dynamic "set" {
    for_each = var.settings
    iterator = setting

    content {
      name  = setting.value["name"]
      value = setting.value.value # as given
    }
  }

  dynamic "set_sensitive" {
    for_each = var.secrets
    content {
      name  = set_sensitive.key
      value = set_sensitive.value
    }
  }

  set_list {
    name  = "hosts"
    value = ["a"]
  }

  postrender {
    binary_path = "render"
  }
}

resource "helm_release" "b" {
  set_string {
    name  = "tag"
    value = "007"
  }
}

output "revision" {
  value = helm_release.a.metadata[0].revision
}

data "helm_template" "values" {
  name  = "app"
  chart = "app"

  set {
    name  = "replicas"
    value = 2
  }
}
