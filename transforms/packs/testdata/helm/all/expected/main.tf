provider "helm" {
  kubernetes = {
    host = var.host

    exec = var.use_exec ? {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "aws"
    } : null
  }

  experiments = {
    manifest = true
  }

  registries = [
    # The company's own.
    {
      url = "oci://registry.example"
    },
    {
      url = "oci://mirror.example"
    },
  ]
}

data "helm_repository" "a" {}

resource "helm_release" "a" {
  name = "a"

  set = concat(
    [
      {
        name  = "motd"
        value = <<EOT
    Hello
EOT
      },
    ],
    [for setting in var.settings : {
      name  = setting["name"]
      value = setting.value # as given
    }],
  )

  set_sensitive = [for key, value in var.secrets : {
    name  = key
    value = value
  }]

  set_list = [
    {
      name  = "hosts"
      value = ["a"]
    },
  ]

  postrender = {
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
  value = helm_release.a.metadata.revision
}

data "helm_template" "values" {
  name  = "app"
  chart = "app"

  set = [
    {
      name  = "replicas"
      value = 2
    },
  ]
}
