resource "aws_ecs_cluster" "a" {
  name = "a"
}

resource "aws_ecs_cluster_capacity_providers" "a" {
  cluster_name       = aws_ecs_cluster.a.name
  capacity_providers = ["FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
  }
}

resource "aws_ecs_cluster" "b" {
  name = "b"
}

resource "aws_ecs_cluster_capacity_providers" "b" {
  cluster_name       = aws_ecs_cluster.b.name
  capacity_providers = var.providers

  dynamic "default_capacity_provider_strategy" {
    for_each = var.providers
    iterator = each_one
    content {
      capacity_provider = each_one.value
    }
  }
}

resource "aws_ecs_service" "a" {
  ordered_placement_strategy {
    type = "random"
  }
}

resource "aws_ecs_task_definition" "a" {
  inference_accelerator {
    device_name = "a"
  }
}

resource "aws_eks_addon" "overwrite" {
  resolve_conflicts_on_update = "OVERWRITE"
  resolve_conflicts_on_create = "OVERWRITE"
}

resource "aws_eks_addon" "preserve" {
  resolve_conflicts_on_update = "PRESERVE"
}

resource "aws_eks_addon" "computed" {
  resolve_conflicts = var.conflicts
}
