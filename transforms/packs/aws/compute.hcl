rule "aws-instance-cpu" {
  match   = ["aws_instance", "aws_spot_instance_request"]
  needs   = { aws = ">= 4.67" }
  message = "cpu_core_count and cpu_threads_per_core now lie in cpu_options"
  grade   = "safe"

  rename "cpu_core_count" { to = "cpu_options.core_count" }
  rename "cpu_threads_per_core" { to = "cpu_options.threads_per_core" }
}

rule "aws-instance-primary-interface" {
  match   = "aws_instance"
  where   = { "network_interface.device_index" = 0 }
  needs   = { aws = ">= 6.10" }
  message = "the network_interface with the index 0 is now primary_network_interface"

  refuse "network_interface.delete_on_termination" { message = "primary_network_interface cannot set delete_on_termination; remove that if it is false, and run again" }
  refuse "network_interface.network_card_index" { message = "primary_network_interface cannot set network_card_index; remove that if it is 0, and run again" }
  remove "network_interface.device_index" {}
  rename "network_interface" { to = "primary_network_interface" }
}

rule "aws-instance-interfaces" {
  match   = "aws_instance"
  unless  = { "network_interface.device_index" = 0 }
  needs   = { aws = ">= 6.10" }
  message = "the network_interface with the index 0 is now primary_network_interface, and each other is an aws_network_interface_attachment; check that the plan does not replace the instance"
  grade   = "manual"

  remove "network_interface" {}
}

rule "aws-spot-interruption" {
  match   = "aws_spot_instance_request"
  needs   = { aws = ">= 3.74" }
  message = "instance_interruption_behaviour is now instance_interruption_behavior"
  grade   = "safe"

  rename "instance_interruption_behaviour" { to = "instance_interruption_behavior" }
}

rule "aws-spot-block-duration" {
  match   = "aws_spot_instance_request"
  needs   = { aws = ">= 6.0" }
  message = "AWS no longer offers Spot blocks; remove block_duration_minutes, and check that the plan does not replace the request"
  grade   = "manual"

  remove "block_duration_minutes" {}
}

rule "aws-launch-template-accelerators" {
  match   = "aws_launch_template"
  needs   = { aws = ">= 6.0" }
  message = "AWS has retired Elastic Graphics and Elastic Inference; the template may get a new version without them"

  remove "elastic_gpu_specifications" {}
  remove "elastic_inference_accelerator" {}
}

rule "aws-launch-configuration-classic" {
  match   = "aws_launch_configuration"
  needs   = { aws = ">= 5.0" }
  message = "ClassicLink went with EC2-Classic"
  grade   = "safe"

  remove "vpc_classic_link_id" {}
  remove "vpc_classic_link_security_groups" {}
}

rule "aws-autoscaling-tags" {
  match   = "aws_autoscaling_group"
  needs   = { aws = ">= 5.0" }
  message = "the list tags is now tag blocks; the next plan may update the group in place, with the same tags"

  to_block "tags" {
    to   = "tag"
    each = true
    content = {
      key                 = old.value.key
      value               = old.value.value
      propagate_at_launch = old.value.propagate_at_launch
    }
  }
}

rule "aws-autoscaling-attachment" {
  match   = "aws_autoscaling_attachment"
  needs   = { aws = ">= 4.0" }
  message = "alb_target_group_arn is now lb_target_group_arn; the next plan may detach the target group and attach it again"

  rename "alb_target_group_arn" { to = "lb_target_group_arn" }
}

rule "aws-autoscaling-adjustment" {
  match   = "aws_autoscaling_policy"
  needs   = { aws = ">= 2.0" }
  message = "min_adjustment_step is now min_adjustment_magnitude; the next plan may update the policy in place"

  rename "min_adjustment_step" { to = "min_adjustment_magnitude" }
}

rule "aws-step-scaling" {
  match   = "aws_appautoscaling_policy"
  needs   = { aws = ">= 2.0" }
  message = "the settings of step scaling now lie in step_scaling_policy_configuration; the next plan may update the policy in place"

  rename "adjustment_type" { to = "step_scaling_policy_configuration.adjustment_type" }
  rename "cooldown" { to = "step_scaling_policy_configuration.cooldown" }
  rename "metric_aggregation_type" { to = "step_scaling_policy_configuration.metric_aggregation_type" }
  rename "min_adjustment_magnitude" { to = "step_scaling_policy_configuration.min_adjustment_magnitude" }
  rename "step_adjustment" { to = "step_scaling_policy_configuration.step_adjustment" }
}

rule "aws-zones-excluded" {
  match   = "data.aws_availability_zones"
  needs   = { aws = ">= 2.70" }
  message = "blacklisted_names and blacklisted_zone_ids are now exclude_names and exclude_zone_ids"
  grade   = "safe"

  rename "blacklisted_names" { to = "exclude_names" }
  rename "blacklisted_zone_ids" { to = "exclude_zone_ids" }
}

rule "aws-batch-name" {
  match   = ["aws_batch_compute_environment", "data.aws_batch_compute_environment"]
  needs   = { aws = ">= 6.0" }
  message = "compute_environment_name is now name"
  grade   = "safe"

  rename "compute_environment_name" { to = "name" }
}

rule "aws-batch-name-prefix" {
  match   = "aws_batch_compute_environment"
  needs   = { aws = ">= 6.0" }
  message = "compute_environment_name_prefix is now name_prefix"
  grade   = "safe"

  rename "compute_environment_name_prefix" { to = "name_prefix" }
}

rule "aws-batch-queue-order" {
  match   = "aws_batch_job_queue"
  needs   = { aws = ">= 5.45" }
  message = "compute_environments is now compute_environment_order blocks; the next plan may update the queue in place"

  to_block "compute_environments" {
    to   = "compute_environment_order"
    each = true
    content = {
      order               = old.key
      compute_environment = old.value
    }
  }
}

rule "aws-lambda-code-hash" {
  match   = ["data.aws_lambda_function", "data.aws_lambda_layer_version"]
  needs   = { aws = ">= 5.72" }
  message = "source_code_hash is now code_sha256"
  grade   = "safe"

  rename "source_code_hash" { to = "code_sha256" }
}

rule "aws-lambda-result" {
  match   = "data.aws_lambda_invocation"
  needs   = { aws = ">= 3.0" }
  message = "result_map is gone; its values now come from result, and keep their JSON types"

  rename "result_map" {
    to   = "result"
    read = jsondecode(new)
  }
}

rule "aws-lightsail-ipv6" {
  match   = "aws_lightsail_instance"
  needs   = { aws = ">= 4.67" }
  message = "ipv6_address is now ipv6_addresses, which is empty for an instance without IPv6"

  rename "ipv6_address" {
    to   = "ipv6_addresses"
    read = new[0]
  }
}
