package transforms

import (
	"strings"
	"testing"
)

func TestECSOnChange(t *testing.T) {
	run(t, ECSOnChange, []testCase{
		{name: "on every apply", input: service("{ at = plantimestamp() }", "true"), found: onService(review, "revision"), output: `
resource "aws_ecs_service" "s" {
  triggers = { at = terraform_data.s_redeploy.input }

  force_new_deployment = true
  task_definition      = aws_ecs_task_definition.t.arn
}

resource "terraform_data" "s_redeploy" {
  input            = plantimestamp()
  triggers_replace = { revision = aws_ecs_task_definition.t.revision }

  lifecycle {
    ignore_changes = [input]
  }
}

resource "aws_ecs_task_definition" "t" {}`},
		{name: "a task definition from elsewhere", found: onService(review, "revision"), has: "{ task_definition = module.m.arn }",
			input: strings.Replace(service("{ at = plantimestamp() }", "true"), "aws_ecs_task_definition.t.arn", "module.m.arn", 1) + `module "m" { source = "a/b/c" }`},
		{name: "behind a condition", input: service("var.on ? { at = plantimestamp() } : {}", "true")},
		{name: "not forced", input: service("{ at = plantimestamp() }", "false")},
		{name: "in a local", input: service("local.l", "true") + "locals { l = { at = plantimestamp() } }", found: onService(manual, "local")},
	})
}
