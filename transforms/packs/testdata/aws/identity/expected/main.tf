resource "aws_iam_role" "a" {
  count = var.on ? 1 : 0
  name  = "a"
}

resource "aws_iam_role_policy_attachment" "a" {
  count = var.on ? 1 : 0

  role = aws_iam_role.a[count.index].name

  policy_arn = var.policy_arn
}

resource "aws_iam_role_policy_attachments_exclusive" "a" {
  count = var.on ? 1 : 0

  role_name   = aws_iam_role.a[count.index].name
  policy_arns = [aws_iam_role_policy_attachment.a[count.index].policy_arn]
}

resource "aws_iam_role_policy" "a" {
  count = var.on ? 1 : 0

  role = aws_iam_role.a[count.index].name

  name   = "read"
  policy = var.read
}

# Only the nightly job writes.
resource "aws_iam_role_policy" "a_2" {
  count = var.on ? 1 : 0

  role = aws_iam_role.a[count.index].name

  name   = "write"
  policy = var.write
}

resource "aws_iam_role_policies_exclusive" "a" {
  count = var.on ? 1 : 0

  role_name    = aws_iam_role.a[count.index].name
  policy_names = [aws_iam_role_policy.a[count.index].name, aws_iam_role_policy.a_2[count.index].name]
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
  role = aws_iam_role.none.name
}

data "aws_iam_role" "a" {
  name = "a"
}

variable "extra" {
  default = null
}

data "aws_iam_policy_document" "a" {
  source_policy_documents   = [var.read]
  override_policy_documents = var.extra == null ? null : [var.extra]
}

resource "aws_iam_access_key" "a" {}

data "aws_identitystore_group" "a" {
  alternate_identifier {
    unique_attribute {
      attribute_path  = "DisplayName"
      attribute_value = "Admins"
    }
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
    aws_iam_access_key.a.ses_smtp_password_v4,
    aws_ssoadmin_application.a.arn,
    data.aws_cognito_user_pool.a.tags,
    aws_organizations_account.a.state,
  ]
}

resource "aws_iam_role" "any_policies" {
  managed_policy_arns = var.policy_arns
}

resource "aws_iam_role" "no_policies" {
  managed_policy_arns = []
}
