package analysis

import (
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
)

func TestNumericUse(t *testing.T) {
	const triggers = "resource \"null_resource\" \"b\" { triggers = { n = t.a.id, m = 1 } }\n"
	for code, want := range map[string]string{
		`locals { l = format("%s-%[1]x", t.a.id) }`:                                                                  `format("%s-%[1]x", t.a.id)`,
		`locals { l = format("%[2]d%%%[1]s", t.a.id, 1) }`:                                                           "",
		triggers + `locals { l = null_resource.b.triggers.n % 3 }`:                                                   "null_resource.b.triggers.n % 3",
		triggers + `locals { l = null_resource.b.triggers.m % 3 }`:                                                   "",
		"resource \"aws_instance\" \"i\" {\ncpu_options { core_count = t.a.id }\n}":                                  "t.a.id",
		`resource "aws_instance" "i" { ami = t.a.id }`:                                                               "",
		`locals { l = [for id in [t.a.id] : 1][0] + 1 }`:                                                             "",
		"module \"m\" {\nsource = \"./m\"\nv = [t.a.id]\n}\n-- m/main.tf --\nvariable \"v\" { type = list(number) }": "[t.a.id]",
		`resource "random_integer" "r" { max = substr(t.a.id, 0, 3) }`:                                               "substr(t.a.id, 0, 3)",
		"resource \"terraform_data\" \"b\" { input = t.a.id }\nlocals { l = -terraform_data.b.output }":              "-terraform_data.b.output",
		"resource \"t\" \"b\" {\nfor_each = { k = t.a.id }\nx = each.value + 1\n}":                                   "each.value + 1",
		"resource \"t\" \"b\" {\nfor_each = { k = { id = t.a.id, n = 1 } }\nx = each.value.n + 1\n}":                 "",
	} {
		t.Run(code, func(t *testing.T) {
			s, got := analyse(t, code), ""
			if use := s.NumericUse(s.Module.Uses(addr.Resource("t", "a"))[0].Expr, flow.Path{}); use.Exists() {
				got = use.Text()
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
