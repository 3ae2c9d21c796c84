rule "aws-ecs-capacity-providers" {
  match   = "aws_ecs_cluster"
  needs   = { aws = ">= 3.74" }
  message = "the capacity providers of a cluster are now a resource of their own, which the next plan creates"

  default "capacity_providers" {
    value  = []
    beside = "default_capacity_provider_strategy"
  }
  extract "capacity_providers" {
    to   = "aws_ecs_cluster_capacity_providers"
    link = { cluster_name = "name" }
    copy = ["region", "default_capacity_provider_strategy"]
  }
  remove "default_capacity_provider_strategy" {}
}

rule "aws-ecs-placement" {
  match   = "aws_ecs_service"
  needs   = { aws = ">= 2.0" }
  message = "placement_strategy is now ordered_placement_strategy, in which the order counts; the next plan may update the service"

  rename "placement_strategy" { to = "ordered_placement_strategy" }
}

rule "aws-ecs-inference" {
  match   = "aws_ecs_task_definition"
  needs   = { aws = ">= 6.0" }
  message = "AWS has retired Elastic Inference; remove inference_accelerator, and the resourceRequirements of the containers that name it"
  grade   = "manual"

  remove "inference_accelerator" {}
}

rule "aws-eks-addon-overwrite" {
  match   = "aws_eks_addon"
  where   = { resolve_conflicts = "OVERWRITE" }
  needs   = { aws = ">= 5.0" }
  message = "resolve_conflicts is now one argument for creating and one for updating; the next plan may update the add-on in place"

  default "resolve_conflicts_on_create" { value = "OVERWRITE" }
  rename "resolve_conflicts" { to = "resolve_conflicts_on_update" }
}

# Creating takes only OVERWRITE and NONE, which is the default.
rule "aws-eks-addon-conflicts" {
  match   = "aws_eks_addon"
  unless  = { resolve_conflicts = "OVERWRITE" }
  needs   = { aws = ">= 5.0" }
  message = "resolve_conflicts is now one argument for creating and one for updating; the next plan may update the add-on in place"

  refuse "resolve_conflicts" {
    if_computed = true
    message     = "set resolve_conflicts_on_update to this value, and resolve_conflicts_on_create too unless it is PRESERVE"
  }
  rename "resolve_conflicts" { to = "resolve_conflicts_on_update" }
}
