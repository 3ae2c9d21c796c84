rule "aws-firehose-buffering" {
  match   = "aws_kinesis_firehose_delivery_stream"
  needs   = { aws = ">= 5.0" }
  message = "buffer_size and buffer_interval are now buffering_size and buffering_interval"
  grade   = "safe"

  rename "extended_s3_configuration.buffer_size" { to = "buffering_size" }
  rename "extended_s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "extended_s3_configuration.s3_backup_configuration.buffer_size" { to = "buffering_size" }
  rename "extended_s3_configuration.s3_backup_configuration.buffer_interval" { to = "buffering_interval" }
  rename "redshift_configuration.s3_backup_configuration.buffer_size" { to = "buffering_size" }
  rename "redshift_configuration.s3_backup_configuration.buffer_interval" { to = "buffering_interval" }
}

rule "aws-firehose-s3" {
  match   = "aws_kinesis_firehose_delivery_stream"
  needs   = { aws = ">= 5.0" }
  message = "s3_configuration now lies in the block of the destination, with buffering_size and buffering_interval; the destination s3 is now extended_s3, with an extended_s3_configuration"
  grade   = "manual"

  remove "s3_configuration" {}
}

rule "aws-msk-volume" {
  match   = "aws_msk_cluster"
  needs   = { aws = ">= 4.23" }
  message = "ebs_volume_size now lies in storage_info"
  grade   = "safe"

  rename "broker_node_group_info.ebs_volume_size" { to = "storage_info.ebs_storage_info.volume_size" }
}

rule "aws-glue-capacity" {
  match   = "aws_glue_job"
  needs   = { aws = ">= 2.70" }
  message = "allocated_capacity is now max_capacity"
  grade   = "safe"

  rename "allocated_capacity" { to = "max_capacity" }
}

rule "aws-emr-instance-groups" {
  match   = "aws_emr_cluster"
  needs   = { aws = ">= 3.0" }
  message = "the instances of a cluster now lie in master_instance_group and core_instance_group, and task groups are aws_emr_instance_group resources"
  grade   = "manual"

  remove "master_instance_type" {}
  remove "core_instance_type" {}
  remove "core_instance_count" {}
  remove "instance_group" {}
}

rule "aws-sagemaker-accelerators" {
  match   = "aws_sagemaker_notebook_instance"
  needs   = { aws = ">= 6.0" }
  message = "AWS has retired Elastic Inference; remove accelerator_types, and choose an instance_type that has an accelerator"
  grade   = "manual"

  remove "accelerator_types" {}
}

rule "aws-medialive-statmux" {
  match   = "aws_medialive_multiplex_program"
  needs   = { aws = ">= 4.67" }
  message = "statemux_settings is now statmux_settings; the next plan may update the program in place"

  rename "multiplex_program_settings.video_settings.statemux_settings" { to = "statmux_settings" }
}
