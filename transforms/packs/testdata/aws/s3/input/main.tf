resource "aws_s3_bucket_object" "a" {
  bucket = "b"
  key    = "k"
}

data "aws_s3_bucket_object" "a" {
  bucket = "b"
  key    = "k"
}

data "aws_s3_bucket_objects" "a" {
  bucket = "b"
}

output "read" {
  value = [data.aws_s3_bucket_object.a.body, data.aws_s3_bucket_objects.a.keys]
}

resource "aws_s3_bucket_lifecycle_configuration" "a" {
  bucket = "b"

  rule {
    id     = "a"
    prefix = "tmp/"
    status = "Enabled"
  }
}
