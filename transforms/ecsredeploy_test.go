package transforms

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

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

func TestECSRedeployFindsWhatIsUnknown(t *testing.T) {
	const stamp = "{ at = terraform_data.s_redeploy.input }"
	at := func(value string) string { return service("{ at = "+value+" }", "true") }
	calledWith := func(value string) string {
		return variable + "-- top/main.tf --\nmodule \"m\" {\n  source = \"../\"\n  v = " + value + "\n}\nresource \"t\" \"build\" {}\n"
	}
	remote := func(source, argument string) string {
		return "module \"m\" {\n  " + argument + "\n  source = \"" + source + "\"\n}\n"
	}
	onCall := []finding{{manual, "module.m", 2, "plantimestamp()"}}
	run(t, ECSRedeploy, []testCase{
		{name: "an arn", input: at("aws_ecs_task_definition.t.arn"), found: onService(review, "whenever it is new"), has: stamp},
		{name: "an id in a local's hash", input: at("local.l") + "locals { l = sha1(t.b.id) }\nresource \"t\" \"b\" {}", found: onService(review, "t.b.id"), has: stamp},
		{name: "a whole resource", input: at("sha1(jsonencode(aws_ecs_task_definition.t))"), found: onService(review, "whenever it is new"), has: stamp},
		{name: "uuid", input: at("uuid()"), found: onService(review, "uuid()"), output: at("plantimestamp()")},
		{name: "an argument that is written", input: at("t.b.x") + `resource "t" "b" { x = 1 }`},
		{name: "a known field beside an unknown one", input: at("local.l.a") + "locals { l = { a = 1, b = timestamp() } }"},
		{name: "a data source", input: at("data.t.d.x") + `data "t" "d" {}`},
		{name: "a data source that waits", input: at("data.t.d.x") + `data "t" "d" { depends_on = [aws_ecs_task_definition.t] }`, found: onService(review, "data.t.d.x"), has: stamp},
		{name: "a callee's output", input: at("module.b.id") + "module \"b\" { source = \"./b\" }\n-- b/main.tf --\nresource \"t\" \"b\" {}\noutput \"id\" { value = t.b.id }",
			found: onService(review, "b/main.tf:2"), has: stamp},
		{name: "a caller's literal", input: at("var.v") + calledWith("1")},
		{name: "a caller's id", input: at("var.v") + calledWith("t.build.id"), found: onService(review, "top/main.tf:3"), has: stamp},
		{name: "a caller's timestamp", input: at("var.v") + calledWith("timestamp()")},
		{name: "a caller's timestamp that others use", input: at("var.v") + "resource \"t\" \"other\" { name = var.v }\n" + calledWith("timestamp()"), found: onService(manual, "plantimestamp() there")},
		{name: "a caller's whole triggers", input: service("var.v", "true") + calledWith("{ at = t.build.id }"), found: onService(manual, "marker")},
		{name: "a remote module", input: remote("a/ecs/aws//modules/service", "triggers = { at = timestamp() }"), found: onCall},
		{name: "a remote module's services", input: remote("a/ecs/aws", "services = { api = { triggers = { at = timestamp() } } }"), found: onCall},
		{name: "a remote module with plantimestamp", input: remote("a/ecs/aws", "triggers = { at = plantimestamp() }")},
		{name: "a remote module for something else", input: remote("a/gcloud/google", "triggers = { at = timestamp() }")},
	})
}

func TestECSTimestampAtTheCaller(t *testing.T) {
	const call = "module \"m\" {\n  source = \"./m\"\n  v = timestamp()\n}\n-- m/main.tf --\nvariable \"v\" {}\n"
	service := block("aws_ecs_service.s", "force_new_deployment = true", "triggers = { at = var.v }")
	transformtest.Run(t, []transformtest.Case{
		{Name: "only for the triggers", Input: call + service, Grades: "review", Has: "v = plantimestamp()"},
		{Name: "also for something else", Input: call + service + block("t.a", "name = var.v")},
		{Name: "for no service", Input: call},
	}, ECSRedeploy)
}
