resource "aws_instance" "a" {
  cpu_options {
    core_count       = 2
    threads_per_core = 1
  }
}

resource "aws_spot_instance_request" "a" {
  instance_interruption_behavior = "stop"
  block_duration_minutes         = 60
}

resource "aws_launch_template" "a" {
  name = "a"
}

resource "aws_launch_configuration" "a" {
  name = "a"
}

resource "aws_autoscaling_group" "written" {
  max_size = 1

  # Billing reads these.
  tag {
    key                 = "Name"
    value               = var.name
    propagate_at_launch = true
  }

  tag {
    key                 = "Team"
    value               = "web"
    propagate_at_launch = false
  }
}

resource "aws_autoscaling_group" "computed" {
  max_size = 1

  lifecycle {
    ignore_changes = [tag]
  }

  dynamic "tag" {
    for_each = concat(var.tags, local.tags)
    content {
      key                 = tag.value.key
      value               = tag.value.value
      propagate_at_launch = tag.value.propagate_at_launch
    }
  }
}

resource "aws_autoscaling_attachment" "a" {
  lb_target_group_arn = var.group
}

resource "aws_autoscaling_policy" "a" {
  min_adjustment_magnitude = 1
}

resource "aws_appautoscaling_policy" "a" {
  step_scaling_policy_configuration {
    adjustment_type = "ChangeInCapacity"
    cooldown        = 60

    step_adjustment {
      scaling_adjustment = 1
    }

    step_adjustment {
      scaling_adjustment = 2
    }
  }

}

data "aws_availability_zones" "a" {
  exclude_names = ["us-east-1e"]
}

resource "aws_batch_compute_environment" "a" {
  name = "a"
}

resource "aws_batch_compute_environment" "b" {
  name_prefix = "b"
}

resource "aws_batch_job_queue" "a" {
  compute_environment_order {
    order               = 0
    compute_environment = aws_batch_compute_environment.a.arn
  }

  compute_environment_order {
    order               = 1
    compute_environment = aws_batch_compute_environment.b.arn
  }
}

data "aws_lambda_function" "a" {}

data "aws_lambda_invocation" "a" {}

resource "aws_lightsail_instance" "a" {}

output "read" {
  value = [
    data.aws_lambda_function.a.code_sha256,
    jsondecode(data.aws_lambda_invocation.a.result)["key"],
    aws_lightsail_instance.a.ipv6_addresses[0],
  ]
}

resource "aws_instance" "own_interface" {
  primary_network_interface {
    network_interface_id = var.interface
  }
}

resource "aws_instance" "two_interfaces" {
  network_interface {
    network_interface_id = var.second
    device_index         = 1
  }

  network_interface {
    network_interface_id = var.interface
    device_index         = 0
  }
}

resource "aws_instance" "any_interface" {
  network_interface {
    network_interface_id = var.interface
    device_index         = var.index
  }
}
