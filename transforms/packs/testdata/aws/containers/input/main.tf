resource "aws_ecs_cluster" "a" {
  name               = "a"
  capacity_providers = ["FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
  }
}

resource "aws_ecs_cluster" "b" {
  name               = "b"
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
  placement_strategy {
    type = "random"
  }
}

resource "aws_ecs_task_definition" "a" {
  inference_accelerator {
    device_name = "a"
  }
}

resource "aws_eks_addon" "overwrite" {
  resolve_conflicts = "OVERWRITE"
}

resource "aws_eks_addon" "preserve" {
  resolve_conflicts = "PRESERVE"
}

resource "aws_eks_addon" "computed" {
  resolve_conflicts = var.conflicts
}
