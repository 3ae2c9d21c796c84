package analysis

import (
	"fmt"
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
variable "public" { sensitive = false }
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
resource "aws_instance" "i" {
  user_data = var.secret
  root_block_device { iops = var.secret }
}
resource "aws_mq_broker" "b" {}
data "template_file" "t" { vars = { a = var.secret } }
module "remote" { source = "a/b/c" }
module "child" {
  source = "./child"
  v      = local.mixed
}
-- marks.tpl --
${sensitive("a")}
-- child/main.tf --
variable "v" {}
output "echo" { value = var.v }
output "doubtful" {
  value     = 1
  sensitive = var.v
}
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
		`1 < 2`:                      Bool,
		`length(var.tags)`:           Number,
		`aws_instance.i.ami`:         String,
		`aws_instance.i.monitoring`:  Bool,
		`aws_instance.i.tags`:        Map,
		`aws_instance.i.tags.k`:      String,
		`aws_instance.i.root_block_device[0].iops`:   Unknown,
		`aws_mq_broker.b.auto_minor_version_upgrade`: Unknown,
		`aws_instance.i[*].ami`:                      Sequence,
		`aws_instance.undeclared.ami`:                Unknown,
		`[for k, v in var.tags : k][0]`:              String,
		`[for i, v in ["a"] : i][0]`:                 Unknown,
		`local.mixed[*].plain`:                       Sequence,
		`module.child.plain`:                         Number,
		`module.child.echo.plain`:                    String,
		`module.remote.o`:                            Unknown,
	})
}

func levelOf(s *Set, e syntax.Expr) Level { return s.Sensitivity.Of(e) }

func TestSensitivity(t *testing.T) {
	expect(t, declarations, levelOf, map[string]Level{
		`"${path.module}/a"`:               NotSensitive,
		`sensitive("a")`:                   Sensitive,
		`sha256(var.secret)`:               Sensitive,
		`var.tags[var.secret]`:             Sensitive,
		`nonsensitive("a${var.secret}")`:   NotSensitive,
		`nonsensitive(local.mixed)`:        LikelySensitive,
		`nonsensitive(local.mixed).hidden`: LikelySensitive,
		`nonsensitive(local.mixed).plain`:  NotSensitive,
		`nonsensitive(var.secret)`:         UnseenCaller,
		`nonsensitive(sensitive(templatefile("t", { a = var.secret })))`: NotSensitive,
		`merge(local.mixed, {}).plain`:                                   LikelySensitive,
		`merge(local.mixed, {}).hidden`:                                  Sensitive,
		`flatten([local.mixed])[0].plain`:                                LikelySensitive,
		`jsondecode(var.secret).plain`:                                   Sensitive,
		`[for k, v in local.mixed : k]`:                                  NotSensitive,
		`[for k, v in [var.secret] : k]`:                                 Sensitive,
		`nonsensitive(sensitive(local.mixed.plain))`:                     NotSensitive,
		`nonsensitive(tomap(local.mixed))`:                               LikelySensitive,
		`nonsensitive(templatestring(local.token, { a = var.secret }))`:  NotSensitive,
		`templatefile("marks.tpl", {})`:                                  MaybeSensitive,
		`flatten([var.secret])`:                                          Sensitive,
		`var.public`:                                                     UnseenCaller,
		`aws_instance.i.metadata_options`:                                NotSensitive,
		`var.secret ? "a" : "b"`:                                         Sensitive,
		`aws_instance.i.public_ip`:                                       NotSensitive,
		`aws_instance.i.user_data`:                                       Sensitive,
		`aws_instance.i.root_block_device[0].kms_key_id`:                 LikelySensitive,
		`aws_instance.i.no_such_attribute`:                               MaybeSensitive,
		`aws_iam_access_key.k.ses_smtp_password_v4`:                      Sensitive,
		`aws_mq_broker.b.user`:                                           MaybeSensitive,
		`aws_mq_broker.b.user[*].username`:                               NotSensitive,
		`aws_mq_broker.b.user[*].password`:                               Sensitive,
		`data.vault_generic_secret.v.data["k"]`:                          Sensitive,
		`data.template_file.t.rendered`:                                  LikelySensitive,
		`data.template_file.t.template`:                                  NotSensitive,
		`module.child.echo.plain`:                                        NotSensitive,
		`module.child.echo.hidden`:                                       Sensitive,
		`module.child.doubtful`:                                          MaybeSensitive,
		`module.child`:                                                   MaybeSensitive,
		`module.remote.o`:                                                MaybeSensitive,
		`local.mixed`:                                                    Sensitive,
		`local.mixed.plain`:                                              NotSensitive,
		`local.loop`:                                                     MaybeSensitive,
		`var.undeclared`:                                                 MaybeSensitive,
		`random_password.p.result`:                                       Sensitive,
		`t.many[*].id`:                                                   NotSensitive,
		`values(t.many).*.id`:                                            NotSensitive,
		`t.many[*].other`:                                                MaybeSensitive,
		`t.many[*]`:                                                      MaybeSensitive,
		`{ for k, r in t.many : k => r.id }`:                             NotSensitive,
		`[for r in t.many : r]`:                                          MaybeSensitive,
		`[for r in t.many : r.id if r.other]`:                            MaybeSensitive,
		`[for r in t.many : r.client_secret]`:                            Sensitive,
		`[for r in t.many : [for s in r.other : s]]`:                     MaybeSensitive,
		`[for attribute in t.one : attribute]`:                           MaybeSensitive,
		`local.keyed.plain`:                                              LikelySensitive,
		`t.one.id`:                                                       NotSensitive,
		`t.one.x`:                                                        Sensitive,
		`t.one.other`:                                                    MaybeSensitive,
		`t.undeclared.id`:                                                MaybeSensitive,
		`terraform_data.d.output`:                                        LikelySensitive,
		`module.child.hidden`:                                            Sensitive,
		`module.child.plain`:                                             NotSensitive,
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
		{"no caller in sight", "", UnseenCaller},
		{"a plain caller", plain, UnseenCaller},
		{"a sensitive caller", secret, Sensitive},
		{"callers that differ", plain + secret, LikelySensitive},
		{"a root", backend, NotSensitive},
		{"a root by its local state", "-- terraform.tfstate --\n{}", NotSensitive},
		{"a root that a computed source may name", backend + "-- c/main.tf --\nmodule \"m\" { source = var.s }", UnseenCaller},
		{"a sensitive caller, and one that leaves the default", secret + "-- c/main.tf --\nmodule \"m\" { source = \"../\" }", LikelySensitive},
		{"a root with a plain caller", backend + plain, NotSensitive},
		{"a root with a sensitive caller", backend + secret, LikelySensitive},
	} {
		t.Run(c.name, func(t *testing.T) {
			expect(t, "variable \"v\" {}\n"+c.more, levelOf, map[string]Level{"var.v": c.want})
		})
	}
}

func TestEphemeral(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) string { return s.EphemeralIn(e).String() }, map[string]string{
		`[local.token]`:              "var.token",
		`ephemeral.t.e.value`:        "ephemeral.t.e",
		`ephemeralasnull(var.token)`: "",
		`[var.secret, local.loop]`:   "",
	})
}

func TestHoldsResource(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) bool { return s.HoldsResource(e) }, map[string]bool{
		`{ a = local.picked }`:     true,
		`[for r in t.many : r]`:    true,
		`module.child`:             true,
		`[for r in t.many : r.id]`: false,
		`length(t.many)`:           false,
		`var.record`:               false,
	})
}

func TestUnknownInPlan(t *testing.T) {
	const more = `
locals { parts = { time = timestamp(), fixed = 1 } }
resource "t" "set" { x = local.parts }
resource "time_static" "s" {}
data "t" "early" {}
data "t" "late" { x = t.one.id }
`
	expect(t, more+declarations, func(s *Set, e syntax.Expr) string {
		if unknown := s.UnknownInPlan(e); unknown.Exists() {
			return unknown.Text()
		}
		return ""
	}, map[string]string{
		`"a${local.parts.time}"`:  "timestamp()",
		`local.parts.fixed`:       "",
		`merge(local.parts).time`: "timestamp()",
		`length(local.parts)`:     "",
		`plantimestamp()`:         "",
		`t.set.x.time`:            "timestamp()",
		`t.set.x.fixed`:           "",
		`t.many[*].arn`:           "t.many[*].arn",
		`local.picked.arn`:        "local.picked.arn",
		`jsonencode(t.one)`:       "t.one",
		`time_static.s.id`:        "",
		`data.t.early.y`:          "",
		`data.t.late.y`:           "data.t.late.y",
		`module.remote.o`:         "",
	})
}

func TestTypeOfATemplate(t *testing.T) {
	const files = "-- text.tpl --\na ${b}\n-- list.tpl --\n${a},${b}\n-- value.tpl --\n${length(a)}\n"
	expect(t, files, func(s *Set, e syntax.Expr) Kind { return s.Types.Of(e).Kind }, map[string]Kind{
		`templatefile("text.tpl", {})`:    String,
		`templatefile("list.tpl", {})`:    String,
		`templatefile("value.tpl", {})`:   Unknown,
		`templatefile("missing.tpl", {})`: Unknown,
	})
}

func TestTypeFromAllCallers(t *testing.T) {
	caller := func(dir, backend, argument string) string {
		return "-- " + dir + "/main.tf --\nterraform {\n" + backend + "\n}\nmodule \"m\" {\n  source = \"../\"\n  " + argument + "\n}\n"
	}
	const backend = `backend "s3" {}`
	for callers, want := range map[string]Kind{
		caller("a", backend, `v = "x"`) + caller("b", backend, ""):      String,
		caller("a", backend, `v = "x"`) + caller("b", backend, "v = 1"): Unknown,
		caller("a", backend, "v = null"):                                Unknown,
		caller("example", "", `v = "x"`):                                Unknown,
		"":                                                              Unknown,
	} {
		expect(t, "variable \"v\" { default = \"d\" }\n"+callers, func(s *Set, e syntax.Expr) Kind { return s.Types.Of(e).Kind }, map[string]Kind{"var.v": want})
	}
}

func TestLateValues(t *testing.T) {
	const reads = "data \"t\" \"now\" { x = 1 }\ndata \"t\" \"later\" { x = t.one.x }\ndata \"t\" \"held\" { depends_on = [module.child] }\n"
	expect(t, reads+declarations, func(s *Set, e syntax.Expr) Late { return s.Timing.LateIn(e) }, map[string]Late{
		`"a"`:                        {},
		`uuid()`:                     {"uuid()", true},
		`module.remote.o`:            {"module.remote", true},
		`t.undeclared.x`:             {"t.undeclared", true},
		`t.one.id`:                   {"t.one", true},
		`t.one.x`:                    {"t.one", false},
		`data.t.now.y`:               {},
		`data.t.later.y`:             {"data.t.later", true},
		`data.t.held.y`:              {"data.t.held", true},
		`var.text`:                   {"var.text", false},
		`[var.text, var.tags]`:       {"var.text", false},
		`[var.text, t.one.id]`:       {"t.one", true},
		`[t.one.id, uuid(), "last"]`: {"t.one", true},
	})
}

func TestKnownInValidation(t *testing.T) {
	expect(t, declarations, func(s *Set, e syntax.Expr) bool { return s.Timing.MayBeKnownInValidation(e) }, map[string]bool{
		`terraform.workspace`:    true,
		`var.text`:               false,
		`t.one.id`:               false,
		`false && var.text`:      true,
		`true || var.text`:       true,
		`1 + var.text`:           false,
		`length([var.text])`:     true,
		`length(keys(var.tags))`: false,
		`try(var.text, "a")`:     false,
	})
}

func TestConstantsFromAllCallers(t *testing.T) {
	caller := func(dir, argument string) string {
		return "-- " + dir + "/main.tf --\nterraform {\n  backend \"s3\" {}\n}\nmodule \"m\" {\n  source = \"../\"\n  " + argument + "\n}\n"
	}
	for callers, want := range map[string]string{
		caller("a", `v = "x"`) + caller("b", ""):          "[x d]",
		caller("a", `v = "x"`) + caller("b", "v = t.r.x"): "[]",
		"": "[]",
	} {
		expect(t, "variable \"v\" { default = \"d\" }\n"+callers, func(s *Set, e syntax.Expr) string { return fmt.Sprint(s.Constants.Of(e)) }, map[string]string{"var.v": want})
	}
}

func TestConstants(t *testing.T) {
	expect(t, "locals { names = { a = \"x\", b = \"y\" } }\n"+declarations, func(s *Set, e syntax.Expr) string { return fmt.Sprint(s.Constants.Of(e)) }, map[string]string{
		`"${local.names.a}.tpl"`:              "[x.tpl]",
		`"${local.names[var.text]}.tpl"`:      "[x.tpl y.tpl]",
		`var.text ? "a" : "b"`:                "[a b]",
		`var.text ? "a" : var.text`:           "[]",
		`format("%s/%v", "a", local.names.b)`: "[a/y]",
		`format("%q", "a")`:                   "[]",
		`join("/", ["a", local.names.a])`:     "[a/x]",
		`upper("a")`:                          "[]",
		`local.loop`:                          "[]",
	})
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
