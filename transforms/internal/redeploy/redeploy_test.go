package redeploy_test

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

type cases = []transformtest.Case

var block = transformtest.Block

func service(triggers string) string {
	return block(`resource "aws_ecs_service" "s"`, "force_new_deployment = true", "triggers = "+triggers) + block(`resource "aws_ecs_task_definition" "t"`, `family = "f"`)
}

func TestMarkers(t *testing.T) {
	const revision = "{ r = aws_ecs_task_definition.t.revision }"
	transformtest.Run(t, cases{
		{Name: "a revision", Input: service(revision), Grades: "review", Has: "triggers_replace = { revision = aws_ecs_task_definition.t.revision }"},
		{Name: "in a merge", Input: service(`merge({ a = "b" }, ` + revision + ")"), Grades: "review", Has: "r = terraform_data.s_redeploy.input"},
		{Name: "behind a condition", Input: service("var.on ? " + revision + " : {}"), Grades: "review", Has: "try(aws_ecs_task_definition.t.revision, null)"},
		{Name: "an argument that is set", Input: service("{ f = aws_ecs_task_definition.t.family }")},
		{Name: "an engine without plantimestamp", Input: service(revision) + block("terraform", `required_version = "~> 1.4.0"`), Grades: "manual", Says: "rules out Terraform 1.5"},
		{Name: "no new deployment is forced", Input: strings.Replace(service(revision), "true", "false", 1), Grades: "manual", Says: "discards changes"},
	}, transforms.ECSRedeploy)
}
