package analysis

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

// analyse returns the analyses of the module at the top of an archive.
func analyse(t *testing.T, archive string) *Set {
	t.Helper()
	dir := testtree.Parse(archive).Enter(t)
	tree, err := walk.Find(t.Context(), []string{"."}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	shared := &Shared{Deployments: deployment.NewIndex(tree, func(string) deployment.Engine { return "" })}
	return shared.Analyse(shared.Deployments.Load(dir))
}

// expect asks one question about each piece of code, in the module of an archive.
func expect[T comparable](t *testing.T, archive string, ask func(*Set, syntax.Expr) T, answers map[string]T) {
	t.Helper()
	for code, want := range answers {
		t.Run(code, func(t *testing.T) {
			s := analyse(t, "locals { asked = "+code+" }\n"+archive)
			e := s.Module.LocalValue("asked")
			if !e.Exists() {
				t.Fatal(s.Module.Faults())
			}
			if got := ask(s, e); got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

const declarations = `
variable "untyped" { default = "a" }
variable "text" { type = string }
variable "tags" { type = map(string) }
variable "record" { type = object({ n = number }) }
variable "secret" { sensitive = true }
variable "token" { ephemeral = true }
locals {
  mixed  = { plain = "a", hidden = var.secret }
  keyed  = { plain = "a", (path.module) = var.secret }
  loop   = local.loop
  token  = "x${var.token}"
  picked = t.many[0]
}
resource "t" "one" { x = var.secret }
resource "t" "many" { count = 2 }
resource "terraform_data" "d" { input = var.secret }
module "child" { source = "./child" }
-- child/main.tf --
output "hidden" {
  value     = 1
  sensitive = true
}
output "plain" { value = 1 }
`

func TestTypes(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) Kind { return s.Types.Of(e).Kind }, map[string]Kind{
		`"a${var.untyped}"`:          String,
		`"${1}"`:                     Number,
		`true`:                       Bool,
		`null`:                       Unknown,
		`var.untyped`:                Unknown,
		`var.text`:                   String,
		`var.tags`:                   Map,
		`var.tags["k"]`:              String,
		`var.record.n`:               Number,
		`local.mixed`:                Object,
		`local.mixed.plain`:          String,
		`local.loop`:                 Unknown,
		`timestamp()`:                String,
		`core::timestamp()`:          String,
		`provider::p::timestamp()`:   Unknown,
		`tomap({ a = 1 })`:           Map,
		`var.text ? file("") : null`: Unknown,
		`t.one.x`:                    Unknown,
	})
}

func levelOf(s *Set, e syntax.Expr) Level { return s.Sensitivity.Of(e) }

func TestSensitivity(t *testing.T) {
	expect(t, declarations, levelOf, map[string]Level{
		`"${path.module}/a"`:                         NotSensitive,
		`sensitive("a")`:                             Sensitive,
		`sha256(var.secret)`:                         Sensitive,
		`var.tags[var.secret]`:                       Sensitive,
		`nonsensitive("a${var.secret}")`:             NotSensitive,
		`nonsensitive(local.mixed)`:                  MaybeSensitive,
		`local.mixed`:                                Sensitive,
		`local.mixed.plain`:                          NotSensitive,
		`local.loop`:                                 MaybeSensitive,
		`var.undeclared`:                             MaybeSensitive,
		`random_password.p.result`:                   Sensitive,
		`t.many[*].id`:                               NotSensitive,
		`values(t.many).*.id`:                        NotSensitive,
		`t.many[*].other`:                            MaybeSensitive,
		`t.many[*]`:                                  MaybeSensitive,
		`{ for k, r in t.many : k => r.id }`:         NotSensitive,
		`[for r in t.many : r]`:                      MaybeSensitive,
		`[for r in t.many : r.id if r.other]`:        MaybeSensitive,
		`[for r in t.many : r.client_secret]`:        Sensitive,
		`[for r in t.many : [for s in r.other : s]]`: MaybeSensitive,
		`[for attribute in t.one : attribute]`:       MaybeSensitive,
		`local.keyed.plain`:                          MaybeSensitive,
		`t.one.id`:                                   NotSensitive,
		`t.one.x`:                                    Sensitive,
		`t.one.other`:                                MaybeSensitive,
		`t.undeclared.id`:                            MaybeSensitive,
		`terraform_data.d.output`:                    MaybeSensitive,
		`module.child.hidden`:                        Sensitive,
		`module.child.plain`:                         NotSensitive,
	})
}

// Only a root's callers are all in sight, so only there can a variable be known not to be sensitive.
func TestSensitivityOfAVariable(t *testing.T) {
	const backend = "terraform {\n  backend \"s3\" {}\n}\n"
	call := func(name, value string) string {
		return fmt.Sprintf("-- %s/main.tf --\nmodule \"m\" {\n  source = \"../\"\n  v = %s\n}\n", name, value)
	}
	plain, secret := call("a", `"x"`), call("b", `sensitive("x")`)
	for _, c := range []struct {
		name, more string
		want       Level
	}{
		{"no caller in sight", "", MaybeSensitive},
		{"a plain caller", plain, MaybeSensitive},
		{"a sensitive caller", secret, Sensitive},
		{"callers that differ", plain + secret, MaybeSensitive},
		{"a root", backend, NotSensitive},
		{"a root with a plain caller", backend + plain, NotSensitive},
		{"a root with a sensitive caller", backend + secret, MaybeSensitive},
	} {
		t.Run(c.name, func(t *testing.T) {
			expect(t, "variable \"v\" {}\n"+c.more, levelOf, map[string]Level{"var.v": c.want})
		})
	}
}

// The answer about a call's argument needs the calls of the caller, and here of the module itself.
func TestAQuestionInsideAnother(t *testing.T) {
	s := analyse(t, `
variable "v" {}
locals { asked = var.v }
-- mid/main.tf --
variable "w" {}
module "m" {
  source = "../"
  v      = var.w
}
-- top/main.tf --
module "m" {
  source = "../mid"
  w      = sensitive("x")
}`)
	var levels []Level
	for _, call := range s.Deployments.Calls(s.Module.Dir) {
		levels = append(levels, s.In(call.Caller).Sensitivity.Of(call.Get("v")), s.Sensitivity.Of(s.Module.LocalValue("asked")))
	}
	if len(levels) != 2 || levels[0] != Sensitive || levels[1] != Sensitive {
		t.Errorf("got %v", levels)
	}
}

func TestEphemeral(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) string { return s.Sensitivity.EphemeralIn(e).String() }, map[string]string{
		`[local.token]`:              "var.token",
		`ephemeral.t.e.value`:        "ephemeral.t.e",
		`ephemeralasnull(var.token)`: "",
		`[var.secret, local.loop]`:   "",
	})
}

func TestOrigin(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) string {
		origin := s.Flow.OriginOf(e)
		return strings.TrimSpace(origin.Address.String() + " " + origin.Attribute)
	}, map[string]string{
		`t.one`:              "t.one",
		`one(t.many[*].arn)`: "t.many arn",
		`local.picked.arn`:   "t.many arn",
		`data.t.d.rendered`:  "data.t.d rendered",
		`upper(t.one.arn)`:   "",
		`local.loop`:         "",
	})
}

func TestHoldsResource(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) bool { return s.Flow.HoldsResource(e) }, map[string]bool{
		`{ a = local.picked }`:     true,
		`[for r in t.many : r]`:    true,
		`module.child`:             true,
		`[for r in t.many : r.id]`: false,
		`length(t.many)`:           false,
		`var.record`:               false,
	})
}

func TestChain(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) string {
		return fmt.Sprint(s.Dependencies.Chain(e, addr.Resource("t", "many")))
	}, map[string]string{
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
			s, address := analyse(t, "data \"t\" \"d\" { count = 2 }\n"+code), addr.Data("t", "d")
			var got string
			for _, use := range s.Flow.Follow(s.Flow.Uses(address)[0], ShapeOf(s.Module.Lookup(address)), "vars") {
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

func TestWaits(t *testing.T) {
	const waitsForOutput = "-- top/main.tf --\nmodule \"m\" { source = \"../\" }\nlocals { l = module.m.o }\ndata \"t\" \"d\" { depends_on = [local.l] }"
	call := func(source string) string {
		return "module \"m\" {\n  source = \"" + source + "\"\n  depends_on = [t.r]\n}\n"
	}
	for _, c := range []struct {
		name, more, who string
		certain         bool
	}{
		{"a data source that names it", `data "t" "d" { x = t.r.id }`, "data.t.d", true},
		{"through a local", "locals { l = t.r.id }\ndata \"t\" \"d\" { x = local.l }", "", false},
		{"depends_on through a local", "locals { l = t.r.id }\ndata \"t\" \"d\" { depends_on = [local.l] }", "data.t.d", true},
		{"a module with a data source", call("./m") + "-- m/main.tf --\ndata \"t\" \"d\" {}", "data.t.d", true},
		{"a module with none", call("./m") + "-- m/main.tf --\nlocals {}", "", false},
		{"a remote module", call("a/b/c"), "module.m", false},
		{"through a variable", "module \"m\" {\n  source = \"./m\"\n  v = t.r.id\n}\n-- m/main.tf --\ndata \"t\" \"d\" { depends_on = [var.v] }", "data.t.d", true},
		{"through another variable", "module \"m\" {\n  source = \"./m\"\n  v = t.r.id\n}\n-- m/main.tf --\ndata \"t\" \"d\" { depends_on = [var.w] }", "", false},
		{"an argument of a remote module", "module \"m\" {\n  source = \"a/b/c\"\n  v = t.r.id\n}", "module.m", false},
		{"an output that it reads", "output \"o\" { value = t.r.id }\n" + waitsForOutput, "data.t.d", true},
		{"an instance's key after a dot", "-- top/main.tf --\nmodule \"m\" {\nsource = \"../\"\nfor_each = { k = 1 }\n}\nlocals { l = module.m.k.o }\ndata \"t\" \"d\" { depends_on = [local.l] }", "data.t.d", true},
		{"an output that it does not read", "output \"other\" { value = t.r.id }\n" + waitsForOutput, "", false},
		{"through a provider", "provider \"p\" { x = t.r.id }\nresource \"p_t\" \"a\" {}\nlocals { l = p_t.a }\ndata \"t\" \"d\" { depends_on = [local.l] }", "data.t.d", true},
		{"in a check block", "check \"c\" {\n  data \"t\" \"d\" { depends_on = [t.r] }\n}", "", false},
		{"a module without a label", `module { depends_on = [t.r] }`, "", false},
		{"in a caller", "-- top/main.tf --\nmodule \"m\" { source = \"../\" }\ndata \"t\" \"d\" { depends_on = [module.m] }", "data.t.d", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := analyse(t, "resource \"t\" \"r\" {}\n"+c.more)
			got := s.Waits.For(s.Module.Lookup(addr.Resource("t", "r")))
			if got.Who.String() != c.who || got.Certain != c.certain {
				t.Errorf("got %+v", got)
			}
		})
	}
}
