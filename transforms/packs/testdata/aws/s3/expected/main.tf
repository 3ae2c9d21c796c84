resource "aws_s3_bucket_object" "a" {
  bucket = "b"
  key    = "k"
}

data "aws_s3_object" "a" {
  bucket = "b"
  key    = "k"
}

data "aws_s3_objects" "a" {
  bucket = "b"
}

output "read" {
  value = [data.aws_s3_object.a.body, data.aws_s3_objects.a.keys]
}

resource "aws_s3_bucket_lifecycle_configuration" "a" {
  bucket = "b"

  rule {
    id     = "a"
    status = "Enabled"

    filter {
      prefix = "tmp/"
    }
  }
}
