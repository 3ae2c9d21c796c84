# The exclusive resource alone would attach the policies too, but it never detaches them, so the role could not be destroyed.
rule "aws-role-managed-policies" {
  match   = "aws_iam_role"
  needs   = { aws = ">= 5.72" }
  message = "each of managed_policy_arns is now an aws_iam_role_policy_attachment, and one more resource keeps other policies out; the next plan creates them, and what uses the role no longer waits for them"

  refuse "managed_policy_arns" {
    if_computed = true
    message     = "write an aws_iam_role_policy_attachment for each policy, with keys that a plan knows, and an aws_iam_role_policy_attachments_exclusive to keep other policies out"
  }
  to_block "managed_policy_arns" {
    to      = "managed_policy"
    each    = true
    content = { policy_arn = old.value }
  }
  extract "managed_policy" {
    to     = "aws_iam_role_policy_attachment"
    link   = { role = "name" }
    unwrap = true

    roster {
      to   = "aws_iam_role_policy_attachments_exclusive"
      link = { role_name = "name" }
      list = { policy_arns = "policy_arn" }
    }
  }
}

rule "aws-role-inline-policies" {
  match   = "aws_iam_role"
  needs   = { aws = ">= 5.72" }
  message = "each inline_policy is now an aws_iam_role_policy, and one more resource keeps other policies out; the next plan creates them, and what uses the role no longer waits for them"

  extract "inline_policy" {
    to     = "aws_iam_role_policy"
    link   = { role = "name" }
    unwrap = true

    roster {
      to   = "aws_iam_role_policies_exclusive"
      link = { role_name = "name" }
      list = { policy_names = "name" }
    }
  }
}

rule "aws-instance-profile-role" {
  match   = "aws_iam_instance_profile"
  needs   = { aws = ">= 2.0" }
  message = "the list roles is now role"
  grade   = "safe"

  rename "roles" {
    to    = "role"
    value = one(old)
    read  = [new]
  }
}

rule "aws-role-data" {
  match   = "data.aws_iam_role"
  needs   = { aws = ">= 2.0" }
  message = "role_name, role_id and assume_role_policy_document are now name, unique_id and assume_role_policy"

  rename "role_name" { to = "name" }
  rename "role_id" { to = "unique_id" }
  rename "assume_role_policy_document" { to = "assume_role_policy" }
}

rule "aws-policy-source" {
  match   = "data.aws_iam_policy_document"
  needs   = { aws = ">= 3.74" }
  message = "source_json is now the list source_policy_documents"
  grade   = "safe"

  rename "source_json" {
    to    = "source_policy_documents"
    value = [old]
    read  = one(new)
  }
}

rule "aws-policy-override" {
  match   = "data.aws_iam_policy_document"
  needs   = { aws = ">= 3.74" }
  message = "override_json is now the list override_policy_documents"
  grade   = "safe"

  rename "override_json" {
    to    = "override_policy_documents"
    value = [old]
    read  = one(new)
  }
}

rule "aws-smtp-password" {
  match   = "aws_iam_access_key"
  needs   = { aws = ">= 2.70" }
  message = "ses_smtp_password is now ses_smtp_password_v4, which is another password, holds for one region, and is empty for an old key"

  rename "ses_smtp_password" { to = "ses_smtp_password_v4" }
}

rule "aws-identity-store-filter" {
  match   = ["data.aws_identitystore_group", "data.aws_identitystore_user"]
  needs   = { aws = ">= 4.40" }
  message = "filter is now alternate_identifier"
  grade   = "safe"

  rename "filter" { to = "alternate_identifier.unique_attribute" }
}

rule "aws-sso-application-arn" {
  match   = "aws_ssoadmin_application"
  needs   = { aws = ">= 6.0" }
  message = "application_arn is now arn"
  grade   = "safe"

  rename "application_arn" { to = "arn" }
}

rule "aws-user-pool-tags" {
  match   = "data.aws_cognito_user_pool"
  needs   = { aws = ">= 5.100" }
  message = "user_pool_tags is now tags"
  grade   = "safe"

  rename "user_pool_tags" { to = "tags" }
}

rule "aws-user-pool-validity" {
  match   = "aws_cognito_user_pool"
  needs   = { aws = ">= 3.0" }
  message = "unused_account_validity_days is gone; set temporary_password_validity_days in password_policy, with the rest of the policy that the pool has"
  grade   = "manual"

  remove "admin_create_user_config.unused_account_validity_days" {}
}

rule "aws-account-state" {
  match   = "aws_organizations_account"
  needs   = { aws = ">= 6.20" }
  message = "status is now state, which has more values, such as CLOSED"

  rename "status" { to = "state" }
}
