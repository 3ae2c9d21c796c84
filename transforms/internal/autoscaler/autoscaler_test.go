package autoscaler_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

type cases = []transformtest.Case

var block = transformtest.Block

var service = block(`resource "aws_ecs_service" "s"`, `name = "web"`, "desired_count = 2")

func target(link, minimum, maximum string, lines ...string) string {
	return block(`resource "aws_appautoscaling_target" "t"`, append(lines,
		"resource_id = "+link, `scalable_dimension = "ecs:service:DesiredCount"`, "min_capacity = "+minimum, "max_capacity = "+maximum)...)
}

const byReference = `"service/c/${aws_ecs_service.s.name}"`

func TestLinks(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "a reference", Input: service + target(byReference, "1", "9"), Grades: "review", Has: "desired_count, # set by aws_appautoscaling_target.t"},
		{Name: "through a local", Input: service + target("local.id", "1", "9") + block("locals", "id = "+byReference), Grades: "review"},
		{Name: "the name, spelled", Input: service + target(`format("service/c/%s", "web")`, "1", "9"), Grades: "review"},
		{Name: "another name", Input: service + target(`"service/c/other"`, "1", "9")},
		{Name: "the name, in another region", Input: service + target(`"service/c/web"`, "1", "9", `region = "elsewhere"`)},
		{Name: "an autoscaler behind a switch", Input: service + target(byReference, "1", "9", "count = var.on ? 1 : 0"), Grades: "manual", Says: "conditional"},
		{Name: "one that is switched off", Input: service + target(byReference, "1", "9", "count = 0")},
	}, transforms.Autoscaled)
}

func TestFixedRanges(t *testing.T) {
	const fixed = "minimum equals its maximum"
	module := service + target(byReference, "var.low", "var.high") + block(`variable "low"`, "default = 2") + block(`variable "high"`)
	call := func(name, high string) string {
		return "-- " + name + "/main.tf --\n" + block(`module "m"`, `source = "../"`, "high = "+high)
	}
	table := service + target(byReference, "local.t[var.e].low", "local.t[var.e].high") + block("locals", `t = jsondecode(file("${path.module}/t.json"))`) + "-- t.json --\n"
	transformtest.Run(t, cases{
		{Name: "literals", Input: service + target(byReference, "2", "2"), Grades: "manual", Says: fixed},
		{Name: "variables, with no caller", Input: module, Grades: "review"},
		{Name: "in every call", Input: module + call("a", "2"), Grades: "manual", Says: fixed},
		{Name: "in one call of two", Input: module + call("a", "2") + call("b", "3"), Grades: "review"},
		{Name: "in every row of a table", Input: table + `{"a": {"low": 1, "high": 1}}`, Grades: "manual", Says: fixed},
		{Name: "in one row of two", Input: table + `{"a": {"low": 1, "high": 1}, "b": {"low": 1, "high": 2}}`, Grades: "review"},
	}, transforms.Autoscaled)
}
