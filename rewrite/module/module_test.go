package module

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

func load(t *testing.T, archive string) *Module {
	t.Helper()
	dir := testtree.Parse(archive).Enter(t)
	tree, err := walk.Find(t.Context(), []string{"."}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return NewLoader(tree).Load(dir, nil)
}

var subject = addr.Resource("t", "a")

func TestTheTextHidesNoReference(t *testing.T) {
	for _, code := range []string{
		"local.x", "1-local.x", `"${local.x}"`, "local . x", "local./**/x", "local/**/.x", "(local\n.x)", "(local. # c\n x == 1)",
		"{ for k in [] : local.\nx => k }",
	} {
		m := load(t, "output \"o\" {\nvalue = "+code+"\n}\nlocals {\nx /**/ = 1\n}")
		if len(m.Uses(addr.Local("x"))) != 1 || !m.LocalValue("x").Exists() {
			t.Errorf("%q: the use or the definition is missed", code)
		}
	}
}

func TestLookAlikesAreNotParsed(t *testing.T) {
	m := load(t, "locals {\n  x_y = var.x\n  ? }\nresource \"t\" \"x\" {\n  x = a.x\n  ? }\n")
	if m.Uses(addr.Local("x")) != nil || m.LocalValue("x").Exists() || len(m.Faults()) > 0 {
		t.Errorf("got the faults %v", m.Faults())
	}
}

func TestDependenciesNeedNoParse(t *testing.T) {
	m := load(t, `
locals {
  a = upper(var.x)
  b = "${local.a}${t.a.id}${t.a.arn}"
}
resource "t" "a" { v = local.a }
provider "p" { v = local.a }
output "o" { value = timestamp() }
-- override.tf --
resource "t" "a" { w = module.m.out }
`)
	for _, c := range []struct {
		got  []addr.Address
		want []string
	}{
		{m.PossibleUsers(addr.Local("a")), []string{"local.b", "t.a", ""}},
		{m.PossibleUsers(subject), []string{"local.b"}},
	} {
		if !slices.Equal(addr.Strings(c.got), c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
	for _, f := range m.Files() {
		if slices.ContainsFunc(f.Sections(), (*syntax.Section).IsParsed) {
			t.Errorf("%s was parsed", f.Path)
		}
	}
}

func TestCallSources(t *testing.T) {
	for body, want := range map[string]string{
		"source = \"./a\" # why\r\nresource_name = 1":                              "./a",
		"# source = \"./old\"\nsource = \"./a\"":                                   "./a",
		"x = {\nsource = \"./b\"\n}\nsource = \"./a\"":                             "./a",
		"x = <<E\nsource = \"./b\"\nE\nsource = var.s":                             "",
		"source = \"./${var.s}\"":                                                  "",
		"source = \".\\u002fa\"":                                                   "./a",
		"source = \"./b\"\n}\n-- override.tf --\nmodule \"m\" {\nsource = \"./a\"": "./a",
	} {
		got := load(t, "module \"m\" {\n"+body+"\n}\n").CallSource(addr.Module("m"))
		if got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestQuestions(t *testing.T) {
	resources := func(m *Module) string {
		var found []addr.Address
		for _, d := range m.Resources("t") {
			found = append(found, d.Address)
		}
		return fmt.Sprint(found)
	}
	uses := func(m *Module) string {
		var found []string
		for _, ref := range m.Uses(subject) {
			found = append(found, ref.Text())
		}
		return fmt.Sprint(found)
	}
	faults := func(m *Module) (places string) {
		m.Resources("t")
		for _, fault := range m.Faults() {
			places += fmt.Sprintf("%s:%d", filepath.Base(fault.Path), fault.Line)
		}
		return places
	}
	var (
		value     = func(m *Module) string { return m.Lookup(subject).Get("x").Text() }
		twice     = func(m *Module) string { return fmt.Sprint(m.Lookup(subject).DeclaredTwice) }
		written   = func(m *Module) string { return fmt.Sprint(m.Lookup(subject).WrittenArguments()) }
		ignoresX  = func(m *Module) string { return fmt.Sprint(m.Lookup(subject).Ignores("x")) }
		protected = func(m *Module) string { return fmt.Sprint(m.Lookup(subject).PreventsDestroy()) }
		taken     = func(m *Module) string { return fmt.Sprint(m.IsTaken(subject)) }
		origins   = func(m *Module) string {
			return fmt.Sprint(len(m.Moves().Origins(subject)), m.Moves().Target(addr.Resource("t", "c")))
		}
		local     = func(m *Module) string { return m.LocalValue("x").Text() }
		backend   = func(m *Module) string { return fmt.Sprint(m.HasBackend()) }
		generated = func(m *Module) string { return fmt.Sprint(m.Files()[0].IsGenerated()) }
		lifecycle = func(line string) string { return "resource \"t\" \"a\" {\n  lifecycle {\n    " + line + "\n  }\n}" }
	)
	for _, c := range []struct {
		name, files string
		ask         func(*Module) string
		want        string
	}{
		{"resources of a type", "resource \"t\" \"a\" {}\nresource \"tt\" \"b\" {}\ndata \"t\" \"c\" {}", resources, "[t.a]"},
		{"an escape in a label", `resource "\u0074" "a" {}`, resources, "[t.a]"},
		{"JSON", "-- a.tf.json --\n" + `{"resource": {"t": {"a": {}, "b": {}}}}`, resources, "[t.a t.b]"},
		{"blocks without their labels", "resource \"t\" {}\nmodule {\n  depends_on = [t.a]\n}", resources, "[]"},
		{"an override wins", "resource \"t\" \"a\" { x = 1 }\n-- a_override.tf --\nresource \"t\" \"a\" { x = 2 }", value, "2"},
		{"an override is no second block", "resource \"t\" \"a\" {}\n-- override.tf --\nresource \"t\" \"a\" {}", twice, "false"},
		{"declared twice", "resource \"t\" \"a\" {}\n-- b.tf --\nresource \"t\" \"a\" {}", twice, "true"},
		{"an overridden local", "locals { x = 1 }\n-- a_override.tf --\nlocals { x = 2 }", local, "2"},
		{"uses", `locals { x = [t.a.id, "${t.a[0]}", t.ab, data.t.a, "t.a", [for t in y : t.a]] }`, uses, "[t.a.id t.a[0]]"},
		{"a quoted use", `output "o" { depends_on = ["t.a"] }`, uses, "[t.a]"},
		{"written arguments", "resource \"t\" \"a\" {\n  count = 1\n  z = 1\n  dynamic \"d\" {}\n  n {}\n  n {}\n  lifecycle {}\n}", written, "[z d n]"},
		{"ignores all", lifecycle("ignore_changes = all"), ignoresX, "true"},
		{"ignores all, as 0.11 wrote it", lifecycle(`ignore_changes = ["*"]`), ignoresX, "true"},
		{"ignores by name", lifecycle("ignore_changes = [y, x]"), ignoresX, "true"},
		{"ignores only a part", lifecycle("ignore_changes = [x.key]"), ignoresX, "false"},
		{"prevent_destroy is off", lifecycle("prevent_destroy = false"), protected, "false"},
		{"prevent_destroy may be on", lifecycle("prevent_destroy = var.on"), protected, "true"},
		{"a free name", `resource "t" "b" {}`, taken, "false"},
		{"a name that was moved", "moved {\n  from = t.a\n  to = t.b\n}", taken, "true"},
		{"a name that was removed", "removed {\n  from = t.a\n}", taken, "true"},
		{"a chain of moves", "moved {\n  from = t.c\n  to = t.b\n}\nmoved {\n  from = t.b\n  to = t.a\n}", origins, "2 t.b"},
		{"a backend", "terraform {\n  backend \"s3\" {}\n}", backend, "true"},
		{"a cloud block", "terraform {\n  cloud {}\n}", backend, "true"},
		{"no backend", "terraform {\n  # backend \"s3\" {}\n}", backend, "false"},
		{"generated", "# Code generated by a tool. DO NOT EDIT.\nlocals {}", generated, "true"},
		{"not generated", "locals {}\n# DO NOT EDIT the above", generated, "false"},
		{"a fault in a block that is needed", "\n\nresource \"t\" \"a\" { x = }", faults, "main.tf:2"},
		{"a fault in a block that is not", "resource \"t\" \"a\" {}\nlocals { x = }", faults, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := c.ask(load(t, c.files)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestWithLeavesTheOldVersionAlone(t *testing.T) {
	before := load(t, `resource "t" "a" {}`)
	old := before.Addresses()
	after := before.With(map[string][]byte{before.Files()[0].Path: []byte(`resource "t" "b" {}`)})
	if after.Lookup(subject) != nil || after.Lookup(addr.Resource("t", "b")) == nil {
		t.Errorf("the new version declares %v", after.Addresses())
	}
	if !slices.Contains(old, subject) || !slices.Equal(before.Addresses(), old) {
		t.Errorf("the old version declared %v, and now %v", old, before.Addresses())
	}
}

func TestEachEngineHasItsView(t *testing.T) {
	var got []string
	for _, view := range load(t, "locals { x = 1 }\n-- main.tofu --\nlocals { x = 2 }").Views() {
		got = append(got, view.LocalValue("x").Text())
	}
	if fmt.Sprint(got) != "[2 1]" {
		t.Errorf("local.x is %v for OpenTofu and for Terraform", got)
	}
}

func TestOnlyReadsOfOtherAttributesAreLeftOut(t *testing.T) {
	for code, want := range map[string]int{
		"t.a.size": 1, "t.a[0].size": 1, "t.a[*].size": 1, "t.a[local.i].size": 1, "t.a": 1, "(t\n.a\n.size)": 1, `t.a["size"]`: 1,
		"t.a.id": 0, "t.a[0].id": 0, "t.b.size": 0,
	} {
		m := load(t, "output \"o\" { value = "+code+" }\noutput \"p\" { value = t.a.size }\n")
		if got := len(m.UsesThatMayRead(subject, "size")) - 1; got != want {
			t.Errorf("%q: got %d uses, want %d", code, got, want)
		}
	}
}

func TestSearchesFollowEdits(t *testing.T) {
	m := load(t, "-- a.tf --\noutput \"a\" { value = 1 }\n-- b.tf --\nlocals {}\n-- c.tf --\noutput \"c\" { value = 1 }\n")
	path := func(name string) string { return filepath.Join(m.Dir, name) }
	m.Blocks("output")
	edited := m.With(map[string][]byte{path("a.tf"): []byte("locals {}\n")}).With(map[string][]byte{path("b.tf"): []byte("output \"b\" { value = 1 }\n")})
	var got []string
	for _, b := range edited.Blocks("output") {
		got = append(got, b.Labels[0])
	}
	if !slices.Equal(got, []string{"b", "c"}) {
		t.Errorf("got the outputs %q", got)
	}
}
