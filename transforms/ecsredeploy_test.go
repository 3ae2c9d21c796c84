package transforms

import "testing"

// service has its triggers on line 2.
func service(triggers, force string) string {
	return `resource "aws_ecs_service" "s" {
  triggers = ` + triggers + `

  force_new_deployment = ` + force + `
  task_definition      = aws_ecs_task_definition.t.arn
}

resource "aws_ecs_task_definition" "t" {}
`
}

func onService(g grade, says string) []finding { return []finding{{g, "aws_ecs_service.s", 2, says}} }

func TestECSRedeploy(t *testing.T) {
	stamped := service("{ at = plantimestamp() }", "true")
	run(t, ECSRedeploy, []testCase{
		{name: "plantimestamp", input: stamped},
		{name: "no triggers to discard", input: service("{}", "false")},
		{name: "timestamp", input: service("{ at = timestamp() }", "true"), found: onService(review, "plantimestamp()"), output: stamped},
		{name: "core::timestamp", input: service("{ at = core::timestamp() }", "true"), found: onService(review, "plantimestamp()"), has: "plantimestamp() }"},
		{name: "a revision", input: service("{ at = aws_ecs_task_definition.t.revision }", "true"), found: onService(review, "revision"), has: "{ at = terraform_data.s_redeploy.input }"},
		{name: "a revision behind a condition", input: service("var.on ? { at = aws_ecs_task_definition.t.revision } : {}", "true"),
			found: onService(review, "revision"), has: "try(aws_ecs_task_definition.t.revision, null)"},
		{name: "timestamp in a local", input: service("local.l", "true") + "locals { l = { at = timestamp() } }", found: onService(manual, "local")},
		{name: "not forced", input: service("{ at = 1 }", "false"), found: onService(manual, "force_new_deployment")},
		{name: "an old engine", input: service("{ at = timestamp() }", "true") + `terraform { required_version = "< 1.5" }`, found: onService(manual, "< 1.5")},
	})
}
