package refactor

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
)

type cases = []transformtest.Case

func block(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func output(value string) string { return block(`output "o"`, "value = "+value) }

// once makes a transform of an operation, which runs on the module as it is on disk.
func once(operation func(*rewrite.Pass, *rewrite.Finding)) rewrite.Transform {
	return rewrite.Transform{Name: "test", Run: func(p *rewrite.Pass) []rewrite.Finding {
		file := p.Module.Files()[0]
		if !bytes.Equal(file.Src, p.Deployments.Module(p.Module.Dir).File(file.Path).Src) {
			return nil
		}
		f := rewrite.Safe(file.Range(0, 0), "it is old")
		operation(p, &f)
		return []rewrite.Finding{f}
	}}
}

func address(text string) addr.Address {
	parsed, _ := addr.Parse(text)
	return parsed
}

func TestRenameSymbol(t *testing.T) {
	inTest := func(value string) string {
		return "-- z.tftest.hcl --\n" + block(`run "r"`, block("assert", "condition = "+value))
	}
	for _, c := range []struct{ from, to, input, want string }{
		{"t_a.x", "t_a.y", `resource "t_a" "x" { provider = t.eu }` + "\n" + output("[t_a.x.id, t_a.xx, resource.t_a.x]"), `"t_a" "y" { provider = t.eu } output "o" { value = [t_a.y.id, t_a.xx, resource.t_a.y]`},
		{"t_a.x", "u_b.x", block(`resource "t_a" "x"`, "provider = t.eu") + output("t_a.x"), `"u_b" "x" { } output "o" { value = u_b.x }`},
		{"t_a.x", "t_a.y", "resource t_a x {}\n-- override.tf --\nresource \"t_a\" \"x\" {}\n" + inTest("t_a.x.on"), `resource t_a y {} resource "t_a" "y" {} run "r" { assert { condition = t_a.y.on`},
		{"data.t_a.x", "data.t_b.y", `data "t_a" "x" {}` + "\n" + output("[data.t_a.x.id, t_a.x]"), `data "t_b" "y" {} output "o" { value = [data.t_b.y.id, t_a.x]`},
		{"module.x", "module.y", `module "x" { source = "a/b/c" }` + "\n" + output("module.x[0].x"), `module "y" { source = "a/b/c" } output "o" { value = module.y[0].x`},
		{"var.x", "var.y", `variable "x" {}` + "\n" + output(`["var.x ${var.x}", [for var in [] : var.x]]`), `variable "y" {} output "o" { value = ["var.x ${var.y}", [for var in [] : var.x]]`},
		{"var.x", "var.y", `variable "x" {}` + "\nlocals { x = var.x }\n", `locals { x = var.y }`},
		{"local.x", "local.y", "locals { x = 1 }\n" + output("local.x"), `locals { y = 1 } output "o" { value = local.y }`},
		{"local.x", "local.y", "-- main.tf.json --\n" + `{"locals": {"x": 1, "z": "${local.x}"}}`, `{"y": 1, "z": "${local.y}"}`},
		{"output.o", "output.p", output("1") + inTest("output.o"), `output "p" { value = 1 } run "r" { assert { condition = output.p }`},
	} {
		transformtest.Run(t, cases{{Name: c.from, Input: c.input, Grades: "safe", Has: c.want}},
			once(func(p *rewrite.Pass, f *rewrite.Finding) { RenameSymbol(p, f, address(c.from), address(c.to)) }))
	}
}
