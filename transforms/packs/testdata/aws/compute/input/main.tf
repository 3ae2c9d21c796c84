resource "aws_instance" "a" {
  cpu_core_count       = 2
  cpu_threads_per_core = 1
}

resource "aws_spot_instance_request" "a" {
  instance_interruption_behaviour = "stop"
  block_duration_minutes          = 60
}

resource "aws_launch_template" "a" {
  name = "a"

  elastic_gpu_specifications {
    type = "eg1.medium"
  }
}

resource "aws_launch_configuration" "a" {
  name                = "a"
  vpc_classic_link_id = var.vpc
}

resource "aws_autoscaling_group" "written" {
  max_size = 1

  # Billing reads these.
  tags = [
    {
      key                 = "Name"
      value               = var.name
      propagate_at_launch = true
    },
    { "key" = "Team", "value" = "web", "propagate_at_launch" = false },
  ]
}

resource "aws_autoscaling_group" "computed" {
  tags     = concat(var.tags, local.tags)
  max_size = 1

  lifecycle {
    ignore_changes = [tags]
  }
}

resource "aws_autoscaling_attachment" "a" {
  alb_target_group_arn = var.group
}

resource "aws_autoscaling_policy" "a" {
  min_adjustment_step = 1
}

resource "aws_appautoscaling_policy" "a" {
  adjustment_type = "ChangeInCapacity"
  cooldown        = 60

  step_adjustment {
    scaling_adjustment = 1
  }

  step_adjustment {
    scaling_adjustment = 2
  }
}

data "aws_availability_zones" "a" {
  blacklisted_names = ["us-east-1e"]
}

resource "aws_batch_compute_environment" "a" {
  compute_environment_name = "a"
}

resource "aws_batch_compute_environment" "b" {
  compute_environment_name_prefix = "b"
}

resource "aws_batch_job_queue" "a" {
  compute_environments = [aws_batch_compute_environment.a.arn, aws_batch_compute_environment.b.arn]
}

data "aws_lambda_function" "a" {}

data "aws_lambda_invocation" "a" {}

resource "aws_lightsail_instance" "a" {}

output "read" {
  value = [
    data.aws_lambda_function.a.source_code_hash,
    data.aws_lambda_invocation.a.result_map["key"],
    aws_lightsail_instance.a.ipv6_address,
  ]
}

resource "aws_instance" "own_interface" {
  network_interface {
    network_interface_id = var.interface
    device_index         = 0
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
