package flow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// enter returns the flow of the module at the top of an archive.
func enter(t *testing.T, archive string) *Flow {
	t.Helper()
	dir := testtree.Parse(archive).Enter(t)
	tree, err := walk.Find(t.Context(), []string{"."}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	graph := &Graph{Deployments: deployment.NewIndex(tree, func(string) deployment.Engine { return "" })}
	return New(graph.Enter(graph.Deployments.Load(dir)))
}

const estate = `
variable "v" { default = "default" }
locals {
  object = { a = "A", b = ["B0", "B1"] }
  alias  = local.object
  loop   = local.loop
  grows  = local.grows.k
  picked = t.many[0]
}
resource "t" "one" {
  x = local.object
  nested { y = "Y" }
}
resource "t" "many" { count = 2 }
resource "t" "keyed" { for_each = local.object }
resource "terraform_data" "d" { input = local.object }
module "remote" { source = "a/b/c" }
module "first" {
  source = "./echo"
  v      = { a = "FIRST" }
}
module "second" {
  source = "./echo"
  count  = 2
  v      = { a = "SECOND" }
}
-- echo/main.tf --
variable "v" {}
output "o" { value = var.v }
-- top/main.tf --
module "m" {
  source = "../"
  v      = { k = "PASSED" }
}
`

// expect asks one question about each piece of code in the estate.
func expect(t *testing.T, ask func(*Flow, syntax.Expr) string, answers map[string]string) {
	t.Helper()
	for code, want := range answers {
		t.Run(code, func(t *testing.T) {
			f := enter(t, "locals { asked = "+code+" }\n"+estate)
			if got := ask(f, f.Local(addr.Local("asked"))); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

// ends spells where the trail of a value ends, without what only decides.
func ends(f *Flow, e syntax.Expr) string {
	fold := Fold[Value, string]{Search: &f.Search, InCycle: "cycle "}
	fold.Rule = func(v Value) (text string) {
		source := v.Source()
		for _, part := range source.Parts() {
			text += fold.Of(part)
		}
		switch literal, _ := v.StringLiteral(); {
		case literal != "":
			return literal + " "
		case source.Kind == Lost:
			return "lost at " + source.String() + " "
		case source.Kind == Attribute && text == "":
			return source.String() + " "
		}
		return text
	}
	return strings.TrimSpace(fold.Of(f.Value(e)))
}

func TestSource(t *testing.T) {
	expect(t, ends, map[string]string{
		`local.alias.a`:                "A",
		`local.alias["b"][1]`:          "B1",
		`local.alias.b[var.v]`:         "B0 B1",
		`local.alias[*].a`:             "A",
		`local.alias`:                  "A B0 B1",
		`var.v ? local.alias.a : "NO"`: "A NO",
		`[for x in local.object.b : { k = x, other = "NO" }][0].k`: "B0 B1",
		`{ for k, x in local.object : k => k }`:                    "",
		`{ (var.v) = "MAYBE", a = "A", b = "NO" }.a`:               "MAYBE A",
		`merge(local.object, { a = "OVER" }).a`:                    "A OVER",
		`lookup(local.object, "a", "ELSE")`:                        "A ELSE",
		`concat(["FIRST"], local.object.b)[0]`:                     "FIRST B0 B1",
		`jsondecode(local.object.a).k`:                             "A",
		`merge([local.object]...).a`:                               "A B0 B1",
		`length(local.object)`:                                     "",
		`var.v.k`:                                                  "PASSED",
		`module.first.o.a`:                                         "FIRST",
		`module.second[0].o.a`:                                     "SECOND",
		`module.second[*].o`:                                       "SECOND",
		`module.first`:                                             "lost at module.first",
		`module.first.absent`:                                      "lost at module.first.absent",
		`module.remote.o`:                                          "lost at module.remote.o",
		`local.absent`:                                             "lost at local.absent",
		`var.absent`:                                               "lost at var.absent",
		`t.one.x.a`:                                                "A",
		`t.one.0.x.a`:                                              "A",
		`t.one.nested[0].y`:                                        "Y",
		`t.keyed.key.arn`:                                          "t.keyed.arn",
		`t.many[var.v].arn`:                                        "t.many.arn",
		`terraform_data.d.output.a`:                                "A",
		`local.loop`:                                               "cycle",
		`local.grows`:                                              "cycle",
	})
}

func TestOnward(t *testing.T) {
	const echo = "\n-- echo/main.tf --\nvariable \"v\" {}\noutput \"o\" { value = var.v }"
	for code, want := range map[string]string{
		"locals { l = { a = t.s.id, b = 1 } }\nresource \"t\" \"r\" {\nyes = local.l.a\nno = local.l.b\n}":                                                "l yes",
		"locals { l = { a = t.s.id } }\nresource \"t\" \"r\" {\nyes = lookup(local.l, \"a\")\nno = keys(local.l)\n}":                                      "l yes",
		`resource "t" "r" { yes = [for x in [{ a = t.s.id }] : x.a] }`:                                                                                    "yes",
		`resource "t" "r" { no = [for x in [{ a = t.s.id }] : x.b] }`:                                                                                     "",
		`resource "t" "r" { yes = [{ a = t.s.id }][*].a }`:                                                                                                "yes",
		`resource "t" "r" { no = [{ a = t.s.id }][*].b }`:                                                                                                 "",
		`resource "t" "r" { decided = t.s.id == "" ? 1 : 2 }`:                                                                                             "",
		"resource \"t\" \"r\" {\nfor_each = { k = { a = t.s.id } }\nyes = each.value.a\nno = each.value.b\n}":                                             "for_each yes",
		"resource \"t\" \"r\" {\ndynamic \"d\" {\nfor_each = [t.s.id]\ncontent {\nyes = d.value\nno = d.key\n}\n}\n}":                                     "for_each yes",
		"resource \"t\" \"r\" {\ncount = 1\nx = t.s.id\n}\nlocals {\nyes = t.r[0].x\nno = t.r[0].y\n}":                                                    "x yes",
		"resource \"terraform_data\" \"r\" { input = t.s.id }\nlocals {\nyes = terraform_data.r.output\nno = terraform_data.r.id\n}":                      "input yes",
		"module \"m\" {\nsource = \"./echo\"\nv = t.s.id\n}\nmodule \"n\" { source = \"./echo\" }\nlocals {\nyes = module.m.o\nno = module.n.o\n}" + echo: "v value yes",
		"output \"o\" { value = t.s.id }\n-- top/main.tf --\nmodule \"m\" { source = \"../\" }\nlocals {\nyes = module.m.o\nno = module.m.p\n}":           "value yes",
	} {
		t.Run(code, func(t *testing.T) {
			var got []string
			for v := range Walk(enter(t, code).Readers(addr.Resource("t", "s"), Path{}), func(v Value) []Value { return v.Onward().Next }) {
				if on := v.Onward(); on.Argument != nil {
					got = append(got, on.Argument.Name)
				}
			}
			if strings.Join(got, " ") != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestDefinition(t *testing.T) {
	expect(t, func(f *Flow, e syntax.Expr) string { return f.Definition(e).Text() }, map[string]string{
		`(local.alias.a)`:  `"A"`,
		`local.alias.b[1]`: `"B1"`,
		`local.picked.arn`: "local.picked.arn",
		`local.picked`:     "t.many[0]",
		`var.v`:            "var.v",
		`local.loop`:       "local.loop",
	})
}

func TestExpandWithInputs(t *testing.T) {
	expect(t, func(f *Flow, e syntax.Expr) (texts string) {
		for v := range f.ExpandWithInputs(e) {
			if text, _ := v.StringLiteral(); v.Children() == nil {
				texts += text
			}
		}
		return texts
	}, map[string]string{`local.object.b`: "B0B1", `var.v.k`: "PASSEDdefault", `[local.loop, local.grows, t.one.x]`: ""})
}

func TestOrigin(t *testing.T) {
	expect(t, func(f *Flow, e syntax.Expr) string {
		origin := f.OriginOf(e)
		return strings.TrimSpace(origin.Address.String() + " " + origin.Attribute)
	}, map[string]string{
		`t.one`:                     "t.one",
		`one(t.many[*].arn)`:        "t.many arn",
		`try(local.picked.arn, "")`: "t.many arn",
		`data.t.d.rendered`:         "data.t.d rendered",
		`upper(t.one.arn)`:          "",
		`var.v ? t.one.arn : ""`:    "",
		`local.loop`:                "",
	})
}

func TestChain(t *testing.T) {
	expect(t, func(f *Flow, e syntax.Expr) string { return fmt.Sprint(f.Chain(e, addr.Resource("t", "many"))) }, map[string]string{
		`local.picked.id`:        "[local.picked t.many]",
		`[t.one.id, local.loop]`: "[]",
	})
}

// A data source and an attribute that no transform names show that Follow takes any.
func TestFollow(t *testing.T) {
	for code, want := range map[string]string{
		`output "o" { value = data.t.d[0].rendered }`:                           "reads rendered;",
		`output "o" { value = data.t.d[*].rendered }`:                           "reads rendered;",
		`output "o" { value = [for d in data.t.d : d.id] }`:                     "reads id;",
		`output "o" { value = element(data.t.d, 0).id }`:                        "reads id;",
		"locals { l = data.t.d }\noutput \"o\" { value = local.l[0].id }":       "reads id;",
		"resource \"t\" \"r\" {\n  for_each = data.t.d\n  x = each.value.id\n}": "reads id;",
		`output "o" { value = data.t.d[0].vars }`:                               "reads vars;data.t.d[0].vars escapes;",
		`output "o" { value = data.t.d[0].vars.key }`:                           "reads vars;",
		`output "o" { value = jsonencode(data.t.d) }`:                           "data.t.d escapes;",
		`output "o" { value = length(data.t.d) }`:                               "",
		`output "o" { depends_on = [data.t.d] }`:                                "",
	} {
		t.Run(code, func(t *testing.T) {
			s, address := enter(t, "data \"t\" \"d\" { count = 2 }\n"+code), addr.Data("t", "d")
			var got string
			for _, use := range s.Follow(s.Uses(address)[0], ShapeOf(s.Module.Lookup(address)), "vars") {
				if use.Kind == Escape {
					got += use.Expr.Text() + " escapes;"
				} else {
					got += "reads " + use.Step.Name + ";"
				}
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
