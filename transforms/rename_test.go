package transforms

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
)

func TestParseRename(t *testing.T) {
	for request, want := range map[string]string{
		"t_a.x y":                 "t_a.y",
		"data.t_a.x data.t_a.y":   "data.t_a.y",
		"t_a.x t_b.y":             "Give t_a.y",
		"var.x local.x":           "cannot become",
		"t_a.x[0] t_a.y":          "without keys",
		"module.m.t_a.x t_a.y":    "and t_a.x as FROM",
		"x y":                     "no address",
		"path.module path.x":      "no address",
		"var.x var.1x":            "not a valid name",
		"local.x local.a.b":       "not a valid name",
		"var.x var.count":         "reserve",
		"output.x output.x":       "has that name already",
		"output.x output.version": "output.version",
	} {
		from, to, _ := strings.Cut(request, " ")
		r, err := ParseRename(from, to)
		got := r.To.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", request, got, want)
		}
	}
}

func renaming(t *testing.T, request string) rewrite.Transform {
	t.Helper()
	from, to, _ := strings.Cut(request, " ")
	r, err := ParseRename(from, to)
	if err != nil {
		t.Fatal(err)
	}
	return r.Transform()
}

func movedBlock(from, to string) string {
	return transformtest.Block("moved", "from = "+from, "to = "+to)
}

const (
	resourceA = "resource \"t_r\" \"a\" {}\n"
	withState = "terraform {\nbackend \"local\" {}\n}\n"
	// calledAsM starts a root that calls the module at the top.
	calledAsM = "-- root/main.tf --\n" + withState + "module \"m\" {\nsource = \"../\"\n}\n"
)

// generating spells a unit that adds code to the root of calledAsM.
func generating(code string) string {
	return "-- u/terragrunt.hcl --\nterraform { source = \"..//root\" }\n" +
		transformtest.Block(`generate "g"`, `path = "g.tf"`, `if_exists = "overwrite"`, "contents = <<E\n"+code+"\nE")
}

func TestRenameRefuses(t *testing.T) {
	for _, c := range []struct{ request, input, want string }{
		{"t_r.ab b", `resource "t_r" "abc" {}`, `Did you mean "t_r.abc"?`},
		{"output.nmae b", `output "name" { value = 1 }`, `Did you mean "output.name"?`},
		{"local.a b", "locals {\na = 1\nb = 2\n}", "local.b is already declared at main.tf:3"},
		{"t_r.a b", resourceA + "-- main.tofu --\n" + `resource "t_r" "b" {}`, "already declared at main.tofu:1"},
		{"data.t_r.a b", `data "t_r" "a" {}` + "\n" + transformtest.Block(`check "c"`, `data "t_r" "b" {}`), "already declared"},
		{"t_r.a b", resourceA + movedBlock("t_r.b", "t_r.c"), "taken by the moved block at main.tf:2"},
		{"t_r.a b", resourceA + movedBlock("t_r.b", "t_r.a[0]"), "taken by the moved block"},
		{"t_r.a b", resourceA + "removed { from = t_r.b }", "taken by the removed block"},
		{"t_r.a b", resourceA + calledAsM + movedBlock("module.m.t_r.b", "module.m.t_r.a"), "taken by the moved block at root/main.tf:7"},
		{"module.a b", `module "a" { source = "x/y/z" }` + "\nremoved { from = module.b.t_r.x }", "taken by the removed block"},
		{"var.a b", `variable "a" {}` + "\n-- root/main.tf --\nmodule \"m\" {\nsource = \"../\"\na = = 1\n}", "Invalid expression"},
		{"output.a b", `output "a" { value = 1 }` + "\n" + calledAsM + "locals {\nx = module.m.a +\n}", "Invalid expression"},
	} {
		t.Run(c.request, func(t *testing.T) {
			result := transformtest.Apply(t, testtree.Parse(c.input).Enter(t), rewrite.Options{}, renaming(t, c.request))
			if len(result.Problems) == 0 || !strings.Contains(strings.ToLower(result.Problems[0].Message), strings.ToLower(c.want)) || result.Changes != nil {
				t.Errorf("got %v, want %q and no change", result.Problems, c.want)
			}
		})
	}
}

func TestRenameResource(t *testing.T) {
	transformtest.Run(t, []transformtest.Case{
		{Name: "done", Input: `resource "t_r" "b" {}`},
		{Name: "recorded ahead", Input: resourceA + movedBlock("t_r.a", "t_r.b"), Grades: "safe", Has: `"b" {} moved { from = t_r.a to = t_r.b }`, Lacks: "} moved { from = t_r.a to = t_r.b } moved"},
		{Name: "moved elsewhere", Input: resourceA + movedBlock("t_r.a", "t_r.c"), Grades: "manual", Says: "already moves this to t_r.c"},
		{Name: "a file of moves", Input: resourceA + "-- moved.tf --\n" + movedBlock("t_r.x", "t_r.y"), Grades: "safe", Has: "to = t_r.y } moved { from = t_r.a"},
		{Name: "back, with new keys", Input: resourceA + movedBlock("t_r.b[0]", `t_r.b["k"]`) + movedBlock("t_r.b", "t_r.a"), Grades: "safe", Has: `from = t_r.b[0] to = t_r.b["k"] } moved { from = t_r.a to = t_r.b }`},
		{Name: "back, after a caller's move", Input: resourceA + movedBlock("t_r.b", "t_r.a") + calledAsM + movedBlock("t_r.x", "module.m.t_r.b"), Grades: "safe", Has: "from = t_r.x to = module.m.t_r.a"},
		{Name: "twins", Input: resourceA + "-- main.tofu --\n" + resourceA + "-- z.tf --\nlocals { x = t_r.a.id }", Grades: "safe", Has: `to = t_r.b } resource "t_r" "b" {} moved { from = t_r.a to = t_r.b } locals { x = t_r.b.id }`},
		{Name: "in one twin", Input: "\n\n-- main.tofu --\n" + resourceA, Grades: "safe", Has: `"b" {} moved`},
		{Name: "old syntax", Input: resourceA + `variable "v" { type = "string" }`, Grades: "manual", Says: "run `tfmend fix --only old-syntax`"},
		{Name: "a pin", Input: resourceA + "-- .terraform-version --\n1.0.5", Grades: "manual", Says: "1.0.5"},
		{Name: "JSON", Input: resourceA + "-- z.tf.json --\n" + `{"import": [{"to": "t_r.a", "id": "t_r.a"}], "resource": {"t_r": {"c": {"description": "${t_r.a.id}"}}}}`,
			Grades: "safe", Has: `{"to": "t_r.b", "id": "t_r.a"}], "resource": {"t_r": {"c": {"description": "${t_r.b.id}"`},
		{Name: "a caller's import", Input: resourceA + calledAsM + "import { to = module.m[each.key].t_r.a[each.key] }\nimport { to = t_r.a }", Grades: "safe", Has: "module.m[each.key].t_r.b[each.key] } import { to = t_r.a }"},
		{Name: "a caller's test", Input: resourceA + calledAsM + "-- root/a.tftest.hcl --\noverride_resource { target = module.m.t_r.a }", Grades: "safe", Has: "target = module.m.t_r.b"},
		{Name: "taint", Input: resourceA + "-- x.sh --\nterraform taint t_r.a", Grades: "review", Says: "ignores moved blocks", Has: "taint t_r.b"},
		{Name: "state mv", Input: resourceA + "-- x.sh --\nterraform state mv t_r.old t_r.a", Grades: "review", Says: "x.sh:1 names t_r.a in a `state mv`", Lacks: "state mv"},
		{Name: "a built address", Input: resourceA + "-- x.sh --\nterraform apply -target=t_r.$NAME", Grades: "review", Says: "builds an address"},
		{Name: "another root's script", Input: resourceA + "-- o/main.tf --\n" + resourceA + "-- o/x.sh --\nterraform apply -replace=t_r.a", Grades: "safe", Lacks: "-replace"},
		{Name: "either root's script", Input: resourceA + "-- o/main.tf --\n" + resourceA + "-- x.sh --\ncd $1\nterraform apply -replace=t_r.a", Grades: "review", Says: "perhaps of another module", Lacks: "-replace"},
	}, renaming(t, "t_r.a b"))
}

func TestRenameDataSourceAndCall(t *testing.T) {
	transformtest.Run(t, []transformtest.Case{
		{Name: "in a check", Input: transformtest.Block(`check "c"`, `data "t_r" "a" {}`, "assert { condition = data.t_r.a.ok }"), Grades: "safe", Has: `data "t_r" "b" {} assert { condition = data.t_r.b.ok }`, Lacks: "moved"},
		{Name: "in a script", Input: `data "t_r" "a" {}` + "\n-- x.sh --\nterraform plan -target=data.t_r.a -target=t_r.a", Grades: "safe", Has: "-target=data.t_r.b -target=t_r.a"},
		{Name: "in a JSON test", Input: `data "t_r" "a" {}` + "\n-- a.tftest.json --\n" + `{"override_data": {"target": "data.t_r.a"}}`, Grades: "safe", Has: `"data.t_r.b"`},
	}, renaming(t, "data.t_r.a b"))
	const call = "module \"a\" {\nsource = \"x/y/z\"\nversion = \"~> 1.0\"\n}\n"
	transformtest.Run(t, []transformtest.Case{
		{Name: "a range of versions", Input: call, Grades: "safe", Says: "newest version"},
		{Name: "targets", Input: call + "import { to = module.a.t_r.x }\n-- a.tftest.hcl --\noverride_module { target = module.a }\n" + transformtest.Block(`run "r"`, "plan_options { target = [module.a.t_r.x] }"),
			Grades: "safe", Has: `target = module.b } run "r" { plan_options { target = [module.b.t_r.x]`, Lacks: "module.a.t_r.x"},
		{Name: "a move into it", Input: call + movedBlock("t_r.x", "module.a.t_r.x"), Grades: "safe", Has: "to = module.a.t_r.x"},
	}, renaming(t, "module.a b"))
}

func TestRenameVariable(t *testing.T) {
	const variable, root = "variable \"a\" { default = 1 }\n", withState + "variable \"a\" { default = 1 }\n"
	transformtest.Run(t, []transformtest.Case{
		{Name: "published", Input: variable, Grades: "review", Says: "callers outside the repository"},
		{Name: "required, and set out of sight", Input: withState + `variable "a" {}`, Grades: "review", Says: "nothing in the repository sets it"},
		{Name: "a remote workspace", Input: "terraform {\ncloud {}\n}\n" + variable, Grades: "review", Says: "remote workspace"},
		{Name: "variable files", Input: root + "-- envs/prod.tfvars --\na = { a = 1 }\n-- z.auto.tfvars.json --\n" + `{"c": {"a": "${"}, "a": 1}`, Grades: "safe", Has: `"a": "${"}, "b": 1}`, Lacks: "a = {"},
		{Name: "another module's file", Input: root + "-- o/main.tf --\n" + root + "-- o/terraform.tfvars --\na = 2", Grades: "safe", Lacks: "b = 2"},
		{Name: "a stale value", Input: root + "-- terraform.tfvars --\nb = 2", Grades: "manual", Says: "b is already set here"},
		{Name: "an invalid file", Input: root + "-- terraform.tfvars --\na = = 2", Grades: "review", Says: "terraform.tfvars cannot be read"},
		{Name: "a file by another name", Input: root + "-- x.sh --\nterraform plan -var-file=$ENV.vars\n-- prod.vars --\na = 2", Grades: "safe", Has: "b = 2"},
		{Name: "a file out of sight", Input: root + "-- x.sh --\nterraform plan -var-file=/run/secret.tfvars", Grades: "review", Says: "x.sh:1 passes a variable file that tfmend cannot find"},
		{Name: "any of the files in sight", Input: root + "-- x.sh --\nterraform plan -var-file=\"$FILE\"\n-- prod.tfvars --\na = 2", Grades: "safe", Has: "b = 2"},
		{Name: "a template", Input: root + "-- terraform.tfvars.tpl --\nc = 1\na = ${A}", Grades: "review", Says: "terraform.tfvars.tpl:2 may set a in what"},
		{Name: "a script that writes a file", Input: root + "-- x.sh --\ncat > ci.auto.tfvars <<E\na = 2\nE", Grades: "review", Says: "x.sh:2 may set a in what"},
		{Name: "a script that reads a file", Input: root + "-- x.sh --\na=1\ncat terraform.tfvars > out", Grades: "safe"},
		{Name: "a script sets the new name", Input: root + "-- x.sh --\nexport TF_VAR_b=2", Grades: "review", Says: "x.sh:1 may already set b"},
		{Name: "a unit sets the new name", Input: variable + "-- u/terragrunt.hcl --\nterraform { source = \"../\" }\ninputs = { b = 2 }", Grades: "review", Says: "terragrunt.hcl:2 may already set b"},
		{Name: "a built name", Input: root + "-- x.sh --\nexport TF_VAR_${key}=2", Grades: "review", Says: "x.sh:1 builds a name after TF_VAR_"},
		{Name: "a Terratest", Input: root + "-- test/a_test.go --\nvar o = terraform.Options{\nVars: vars{\"a\": 2},\n}", Grades: "review", Says: "a_test.go:2 may set a in a Terratest"},
		{Name: "other Go code", Input: root + "-- app/a.go --\nvar o = vars{\"a\": 2}", Grades: "safe"},
		{Name: "a quoted name", Input: root + "-- x.sh --\nterraform plan -var 'a'=2", Grades: "review", Says: "x.sh:1 may set a"},
		{Name: "a query", Input: root + "-- q.tfquery.hcl --\nlist \"t_r\" \"q\" {\nlimit = var.a\n}", Grades: "review", Says: "q.tfquery.hcl:2 names var.a in a query"},
		{Name: "a generated call", Input: variable + calledAsM + generating("module \"g\" {\nsource = \"../\"\na = 2\n}"), Grades: "review", Says: "has a call of this module that Terragrunt adds"},
		{Name: "a generated read", Input: variable + calledAsM + generating("locals { x = module.m.a }"), Grades: "safe"},
		{Name: "a comment", Input: root + "-- x.sh --\n# TF_VAR_a=1\nTF_VAR_ab=1 terraform plan -var ba=1", Grades: "safe"},
		{Name: "JSON", Input: withState + "-- v.tf.json --\n" + `{"variable": {"a": {"default": 1, "validation": {"condition": "${var.a > 0}"}}}}`, Grades: "safe", Has: "${var.b > 0}"},
		{Name: "a caller's override and twin", Input: variable + calledAsM + "-- root/main.tofu --\n" + withState + "module \"m\" {\nsource = \"../\"\na = 2\n}\n-- root/override.tf.json --\n" + `{"module": {"m": {"a": 3}}}`,
			Grades: "safe", Has: `b = 2 } {"module": {"m": {"b": 3}}}`},
		{Name: "a caller of a release", Input: variable + "-- x.tf --\n" + calledAsM + "module \"r\" { source = \"git::https://example.com/r.git//.?ref=v1\" }", Grades: "review", Says: "root/main.tf:7 may call a release"},
		{Name: "a value for two modules", Input: root + "-- setup/main.tf --\n" + variable + "-- a.tftest.hcl --\nvariables {\na = 2\n}\nrun \"r\" {}\nrun \"s\" {\nmodule { source = \"./setup\" }\n}", Grades: "safe", Has: "variables { a = 2 b = 2 }"},
		{Name: "a value that another run reads", Input: root + "-- setup/main.tf --\n-- a.tftest.hcl --\nvariables {\na = 2\n}\nrun \"s\" {\nmodule { source = \"./setup\" }\nvariables { c = var.a }\n}", Grades: "safe", Has: "c = var.b"},
	}, renaming(t, "var.a b"))
}

func TestRenameOutput(t *testing.T) {
	const output = "output \"a\" { value = 1 }\n"
	transformtest.Run(t, []transformtest.Case{
		{Name: "of a root", Input: withState + output + "-- o/main.tf --\nlocals { x = data.terraform_remote_state.s.outputs.a }", Grades: "review", Says: "o/main.tf:1 reads an output a", Lacks: "outputs."},
		{Name: "used whole", Input: output + calledAsM + "locals { x = merge(module.m, {}) }", Grades: "review", Says: "module.m is used whole, so its attribute a becomes b wherever that value goes (root/main.tf:7)"},
		{Name: "the new name is tried", Input: output + calledAsM + "locals { x = try(module.m.b, 0) }", Grades: "review", Says: "b is already read from module.m"},
		{Name: "the new name is looked up", Input: output + calledAsM + "locals { x = lookup(module.m, \"b\", 0) }", Grades: "review", Says: "b is already read from module.m"},
		{Name: "a generated read", Input: output + calledAsM + generating("locals { x = module.m.a }"), Grades: "review", Says: "has code that Terragrunt adds to a caller"},
		{Name: "a unit's own read", Input: output + calledAsM + generating("") + "-- u/own.tf --\nlocals { x = module.m.a }", Grades: "review", Says: "own.tf:1 has code that Terragrunt adds"},
		{Name: "another key", Input: output + calledAsM + "locals { x = [lookup(module.m, \"c\"), module.m.c.a] }", Grades: "safe", Lacks: "module.m"},
		{Name: "depends_on", Input: output + calledAsM + "resource \"t_r\" \"r\" { depends_on = [module.m, module.m.a] }", Grades: "safe", Has: "[module.m, module.m.b]"},
		{Name: "JSON", Input: output + calledAsM + "-- root/z.tf.json --\n" + `{"locals": {"x": "é\n${module.m[\"a\"]}"}}`, Grades: "safe", Has: `"é\n${module.m[\"b\"]}"`},
		{Name: "a caller's test", Input: output + calledAsM + "locals { m = module.m }\n-- root/a.tftest.hcl --\noverride_module {\ntarget = module.m\noutputs = { a = 1 }\n}\nrun \"r\" {\nassert { condition = local.m.a == module.m.a }\n}",
			Grades: "safe", Has: `outputs = { b = 1 } } run "r" { assert { condition = local.m.b == module.m.b }`},
		{Name: "a generated caller", Input: output + calledAsM + "-- root/z.tf --\n# DO NOT EDIT\nlocals { x = module.m.a }", Grades: "manual", Says: "root/z.tf, which is generated"},
	}, renaming(t, "output.a b"))
}
