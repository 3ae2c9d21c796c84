package setting_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func call(lines ...string) string {
	return block(`module "m"`, append([]string{`source = "acme/net/aws"`}, lines...)...)
}

func TestAKeyOutOfSight(t *testing.T) {
	v := root + block(`variable "v"`)
	for _, step := range []string{`rename "config.old" { to = "new" }`, `remove "config.old" {}`} {
		transformtest.Run(t, cases{
			{Name: "written out", Input: call("config = { old = 1 }"), Grades: "safe", Lacks: "old"},
			{Name: "a variable", Input: v + call("config = var.v"), Grades: "review", Says: "cannot see whether it sets old"},
			{Name: "merged with a variable", Input: v + call("config = merge(var.v, { old = 1 })"), Grades: "review", Lacks: "old"},
			{Name: "a computed key", Input: v + call("config = { (var.v) = 1 }"), Grades: "review"},
			{Name: "a computed key that is another", Input: v + call(`config = { "x/${var.v}" = 1 }`), Grades: "safe"},
			{Name: "a loop", Input: v + call("config = { for k in var.v : k => 1 }"), Grades: "review"},
			{Name: "a local with the key", Input: call("config = local.c") + block("locals", "c = [{ old = 1 }]"), Grades: "manual", Says: "change it there"},
			{Name: "a local without it", Input: call("config = merge(local.c, null)") + block("locals", "c = { other = { old = 1 } }"), Grades: "safe"},
			{Name: "a default", Input: block(`variable "v"`, "default = { old = 1 }") + call("config = var.v"), Grades: "manual"},
		}, rule(t, "module.*", step, `set "version" { value = "2.0" }`))
	}
	transformtest.Run(t, cases{
		{Name: "nothing else to change", Input: v + thing("tags = var.v")},
		{Name: "only a local names it", Input: thing("tags = local.t") + block("locals", "t = { Old = 1 }"), Grades: "manual"},
	}, rule(t, "acme_thing", `remove "tags.Old" {}`))
}

func TestOneSideOfACall(t *testing.T) {
	input := call("old = 1") + reading("module.m.old")
	for step, want := range map[string]string{
		block(`rename "old"`, `to = "new"`, `only = "input"`):  `new = 1 } output "o" { value = module.m.old }`,
		block(`rename "old"`, `to = "new"`, `only = "output"`): `old = 1 } output "o" { value = module.m.new }`,
		`remove "old" { only = "input" }`:                      `aws" } output "o" { value = module.m.old }`,
	} {
		transformtest.Run(t, cases{{Name: step, Input: input, Grades: "safe", Has: want}}, rule(t, "module.*", step))
	}
	transformtest.Run(t, cases{
		{Name: "read", Input: input, Grades: "manual", Says: "still reads"},
		{Name: "only set", Input: call("old = 1")},
	}, rule(t, "module.*", `remove "old" { only = "output" }`))
}

func TestEveryKeyOfAMap(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "native", Input: call("groups = { a = { old = 1, gone = 1 }, (1) = { old = 2 }, old = {} }") + reading("module.m.groups.a.old"),
			Grades: "safe", Has: `{ a = { new = 1 }, (1) = { new = 2 }, old = {} } } output "o" { value = module.m.groups.a.old`},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"module": {"m": {"groups": {"a": {"old": 1}}}}}`, Grades: "safe", Has: `{"a": {"new": 1}}`},
		{Name: "one is computed", Input: block(`variable "v"`) + call("groups = { a = { old = 1 }, b = var.v }"), Grades: "review"},
		{Name: "a loop", Input: call("groups = { for k in [1] : k => { old = k } }"), Grades: "manual"},
	}, rule(t, "module.*", `rename "groups.*.old" { to = "new" }`, `remove "groups.*.gone" {}`))
}

func TestWhichKeyWins(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "a computed key", Input: thing("tags = { (var.k) = 1 }"), Grades: "safe", Has: `merge({ Owner = "us" }, { (var.k) = 1 })`},
		{Name: "a computed key that is another", Input: thing(`tags = { "k8s/${var.k}" = 1 }`), Grades: "safe", Lacks: "merge"},
		{Name: "no map", Input: thing("tags = 8"), Grades: "manual", Says: "no map"},
		{Name: "no map in JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"tags": "text"}}}}`, Grades: "manual", Says: "no map"},
	}, rule(t, "acme_thing", `default "tags.Owner" { value = "us" }`))
	transformtest.Run(t, cases{
		{Name: "a later map", Input: thing(`tags = merge({ Owner = "us" }, var.t)`), Grades: "safe", Has: `var.t), { Owner = "us" })`},
		{Name: "a later literal", Input: thing(`tags = merge({ Owner = "us" }, { A = 1 })`)},
		{Name: "a computed key", Input: thing(`tags = { Owner = "x", (var.k) = 1 }`), Grades: "safe", Has: `(var.k) = 1 }, { Owner = "us" })`},
	}, rule(t, "acme_thing", `set "tags.Owner" { value = "us" }`))
}

func TestReadsOfAListThatBecomesAnObject(t *testing.T) {
	var all cases
	for read, grade := range map[string]string{
		"acme_thing.a.disk[*].x": "safe", "jsonencode(acme_thing.a.disk)": "review", "length(acme_thing.a.disk)": "manual",
		"[for d in acme_thing.a.disk : d.x]": "manual", "acme_thing.a.disk[var.i].x": "manual",
	} {
		all = append(all, transformtest.Case{Name: read, Input: thing("disk { x = 1 }") + reading(read), Grades: grade})
	}
	transformtest.Run(t, append(all,
		transformtest.Case{Name: "an object already", Input: thing("disk = { x = 1 }") + reading("length(acme_thing.a.disk)")},
		transformtest.Case{Name: "a keyword", Input: thing("disk { for = 1 }"), Grades: "safe", Has: `{ "for" = 1 }`},
	), rule(t, "acme_thing", `to_argument "disk" { as = "object" }`))
}

func TestInstancesKeepTheirAddresses(t *testing.T) {
	for _, step := range []string{
		`set "count" { value = 1 }`, `rename "old" { to = "for_each" }`, `flatten "inner" {}`,
		block(`extract "inner"`, `to = "acme_inner"`, `link = { thing = "id" }`, "unwrap = true"),
	} {
		transformtest.Run(t, cases{{Name: step, Input: thing("old = 1", "inner { count = 1 }"), Grades: "manual"}}, rule(t, "acme_thing", step))
	}
	transformtest.Run(t, cases{{Name: "another count", Input: thing("count = 2"), Grades: "safe"}}, rule(t, "acme_thing", `set "count" { value = 1 }`))
}

func TestTheCommentsOfASwitchStay(t *testing.T) {
	flag := "# Above.\nenabled = var.on # Beside."
	transformtest.Run(t, cases{
		{Name: "plain", Input: thing(block("metric", flag)), Grades: "safe", Has: `# Above. # Beside. dynamic "metric"`},
		{Name: "dynamic", Input: thing(block(`dynamic "metric"`, "for_each = var.m # Own.", block("content", flag))), Grades: "safe", Has: "# Above. # Beside. for_each = [for metric in var.m : metric if var.on] # Own."},
	}, rule(t, "acme_thing", `to_presence "metric.enabled" {}`))
}

func TestProvidersOfTests(t *testing.T) {
	provider := block(`provider "acme"`, "old = 1")
	transformtest.Run(t, cases{
		{Name: "both", Input: provider + "-- a.tftest.hcl --\n" + provider, Grades: "safe safe", Lacks: "old"},
		{Name: "only a test", Input: thing() + "-- tests/a.tftest.hcl --\n" + provider, Grades: "safe", Has: "new = 1"},
	}, rule(t, "provider.acme", `rename "old" { to = "new" }`))
}

func TestALoopOfTheRuleHidesNoName(t *testing.T) {
	input := thing(block(`dynamic "disk"`, "for_each = [[1]]", block("content", "old = disk.value")))
	for formula, grade := range map[string]string{"[for disk in [1] : old]": "manual", "[for disk in old : disk]": "safe", "[for n in [1] : old]": "safe"} {
		for _, step := range []string{block(`rename "disk.old"`, `to = "new"`, "value = "+formula), block(`to_block "disk.old"`, `to = "new"`, "content = { x = "+formula+" }")} {
			transformtest.Run(t, cases{{Name: step, Input: input, Grades: grade}}, rule(t, "acme_thing", step))
		}
	}
}
