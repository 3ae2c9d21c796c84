resource "aws_iam_role" "a" {
  count               = var.on ? 1 : 0
  name                = "a"
  managed_policy_arns = [var.policy_arn]

  inline_policy {
    name   = "read"
    policy = var.read
  }

  # Only the nightly job writes.
  inline_policy {
    name   = "write"
    policy = var.write
  }
}

resource "aws_iam_role" "none" {
  inline_policy {}
}

resource "aws_iam_role" "switched" {
  dynamic "inline_policy" {
    for_each = var.on ? [1] : []
    content {
      name   = "read"
      policy = var.read
    }
  }
}

resource "aws_iam_instance_profile" "a" {
  roles = [aws_iam_role.none.name]
}

data "aws_iam_role" "a" {
  role_name = "a"
}

variable "extra" {
  default = null
}

data "aws_iam_policy_document" "a" {
  source_json   = var.read
  override_json = var.extra
}

resource "aws_iam_access_key" "a" {}

data "aws_identitystore_group" "a" {
  filter {
    attribute_path  = "DisplayName"
    attribute_value = "Admins"
  }
}

resource "aws_ssoadmin_application" "a" {}

data "aws_cognito_user_pool" "a" {}

resource "aws_cognito_user_pool" "a" {
  admin_create_user_config {
    unused_account_validity_days = 7
  }
}

resource "aws_organizations_account" "a" {}

output "read" {
  value = [
    aws_iam_access_key.a.ses_smtp_password,
    aws_ssoadmin_application.a.application_arn,
    data.aws_cognito_user_pool.a.user_pool_tags,
    aws_organizations_account.a.status,
  ]
}

resource "aws_iam_role" "any_policies" {
  managed_policy_arns = var.policy_arns
}

resource "aws_iam_role" "no_policies" {
  managed_policy_arns = []
}
