rule "helm-load-config-file" {
  match   = "provider.helm"
  needs   = { helm = ">= 2.0" }
  message = "load_config_file is gone; the provider reads a kubeconfig only if config_path, config_paths or KUBE_CONFIG_PATH names one"

  remove "kubernetes.load_config_file" {}
}

rule "helm-set-string" {
  match   = ["helm_release", "data.helm_template"]
  needs   = { helm = ">= 2.0" }
  message = "set_string is gone; write each as an element of set, with type = \"string\""
  grade   = "manual"

  remove "set_string" {}
}

rule "helm-repository" {
  match   = "data.helm_repository"
  needs   = { helm = ">= 2.0" }
  message = "helm_repository is gone; give its URL as the repository of each helm_release"
}

rule "helm-provider-arguments" {
  match   = "provider.helm"
  needs   = { helm = ">= 3.0" }
  message = "the provider's blocks are now arguments"
  grade   = "safe"

  to_argument "kubernetes.exec" { as = "object" }
  to_argument "kubernetes" { as = "object" }
  to_argument "experiments" { as = "object" }
  rename "registry" { to = "registries" }
  to_argument "registries" { as = "list" }
}

rule "helm-values" {
  match   = "helm_release"
  needs   = { helm = ">= 3.0" }
  message = "set, its relatives and postrender are now arguments; their order now counts, so the next plan may update the release in place"

  to_argument "set" { as = "list" }
  to_argument "set_list" { as = "list" }
  to_argument "set_sensitive" { as = "list" }
  to_argument "postrender" { as = "object" }
}

rule "helm-template-values" {
  match   = "data.helm_template"
  needs   = { helm = ">= 3.0" }
  message = "set, its relatives and postrender are now arguments"
  grade   = "safe"

  to_argument "set" { as = "list" }
  to_argument "set_list" { as = "list" }
  to_argument "set_sensitive" { as = "list" }
  to_argument "postrender" { as = "object" }
}

rule "helm-metadata" {
  match   = "helm_release"
  needs   = { helm = ">= 3.0" }
  message = "metadata is now an object, and no list"
  grade   = "safe"

  to_argument "metadata" { as = "object" }
}
