resource "aws_kinesis_firehose_delivery_stream" "a" {
  extended_s3_configuration {
    buffering_size     = 5
    buffering_interval = 60
  }
}

resource "aws_kinesis_firehose_delivery_stream" "plain" {
  s3_configuration {
    buffer_size = 5
  }
}

resource "aws_msk_cluster" "a" {
  broker_node_group_info {
    instance_type = "kafka.m5.large"
    storage_info {
      ebs_storage_info {
        volume_size = 100
      }
    }
  }
}

resource "aws_glue_job" "a" {
  max_capacity = 2
}

resource "aws_emr_cluster" "a" {
  master_instance_type = "m5.large"
}

resource "aws_sagemaker_notebook_instance" "a" {
  accelerator_types = ["ml.eia1.medium"]
}

resource "aws_medialive_multiplex_program" "a" {
  multiplex_program_settings {
    video_settings {
      statmux_settings {
        priority = 1
      }
    }
  }
}
