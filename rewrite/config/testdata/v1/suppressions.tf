# Every release must read these comments alike. The test asks about each name
# that starts with "in_" (suppressed) or "out_" (not suppressed).

# tfmend:ignore triggers,ignore-all kept until the next release
# Another comment.
resource "null_resource" "in_header" {
  in_body = <<-EOT
    ${in_heredoc}
  EOT

  in_last = 1
}
resource "null_resource" "out_next" {
  out_above = 1
  in_line   = 1 // tfmend:ignore triggers
  out_below = 1

  /* tfmend:ignore ignore-all, triggers: a reason */
  in_argument = [
    in_element,
  ]
  out_list = [
    out_first,
    # tfmend:ignore triggers -- a reason
    in_second,
    out_third,
  ]

  lifecycle { # tfmend:ignore triggers
    in_nested = 1
  }

  out_string = "# tfmend:ignore triggers"
  out_script = <<-EOT
    # tfmend:ignore-file
    out_text
  EOT
  # See tfmend:ignore triggers in the docs.
  out_prose = 1
  # tfmend:ignore ignore-all
  out_other = 1
}

# tfmend:ignore triggers

locals { out_after_blank = 1 }

/*
 * tfmend:ignore triggers
 */
locals { in_one_line = 1 }
