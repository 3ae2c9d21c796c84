package propose

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/store"
)

const (
	job    = "resource \"null_resource\" \"a\" {}\n"                                              // a safe fix
	frozen = "resource \"t\" \"a\" {\n  x = 1\n  lifecycle {\n    ignore_changes = all\n  }\n}\n" // a fix for review
	usesA  = "output \"o\" { value = null_resource.a.id }\n"
	linked = "-- a/main.tf --\n" + job + "-- b/main.tf --\n-> ../a/main.tf\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outline has a line for each finding, change, problem, warning and mention.
func outline(p Proposal) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, filepath.ToSlash(fmt.Sprintf(format, args...)))
	}
	for _, r := range p.Results() {
		for _, item := range r.Items {
			add("%s %s %s", item.Grade, item.Transform, item.Place.Path)
		}
		for _, change := range r.Changes {
			add("changes %s", change.Path)
		}
		for _, d := range r.Problems {
			add("error %s:%d", d.Path, d.Line)
		}
		for _, d := range r.Warnings {
			add("warning %s:%d", d.Path, d.Line)
		}
		for _, m := range r.Mentions {
			add("mention %s:%d", m.Path, m.Line)
		}
	}
	return lines
}

func TestRun(t *testing.T) {
	const moves, narrows, changes = "safe null-resource main.tf; ", "review ignore-all main.tf; ", "changes main.tf"
	settings := func(text string) string { return "-- .tfmend.hcl --\nversion = 1\n" + text }
	for _, c := range []struct {
		name, input string
		request     Request
		want        string
	}{
		{"the defaults", job + frozen + `provider "null" {}`, Request{}, moves + narrows + changes},
		{"only", job + frozen, Request{Only: []string{"ignore-all"}}, narrows + changes},
		{"only brings its companion", `resource "terraform_data" "a" { triggers = {} }`, Request{Only: []string{"null-resource"}}, "review triggers main.tf; " + changes},
		{"opt-in", `provider "null" {}`, Request{Only: []string{"null-provider"}}, "review null-provider main.tf; " + changes},
		{"a provider is held without a declaration", job, Request{Only: []string{"null-provider"}}, "warning main.tf:1"},
		{"skip", job + frozen, Request{Skip: []string{"ignore-all"}}, moves + changes},
		{"safe-only reports the rest", frozen, Request{SafeOnly: true}, "review ignore-all main.tf"},
		{"switched off in the file", job + frozen + settings("transforms {\n  ignore-all = false\n}"), Request{}, moves + changes},
		{"a flag wins over the file", frozen + settings("transforms {\n  ignore-all = false\n}"), Request{Only: []string{"ignore-all"}}, narrows + changes},
		{"excluded in the file", "-- old/main.tf --\n" + job + settings(`exclude = ["old"]`), Request{}, ""},
		{"an excluded file", job + "-- old.tf --\n" + frozen, Request{Exclude: []string{"old.tf"}}, moves + changes},
		{"a fix needs an excluded file", job + "-- old.tf --\n" + usesA, Request{Exclude: []string{"old.tf"}}, "manual null-resource main.tf"},
		{"one module", job + "-- below/main.tf --\n" + job, Request{OneModule: true}, moves + changes},
		{"suppressed", "# tfmend:ignore null-resource\n" + job + frozen, Request{}, narrows + changes},
		{"a suppression that is not needed", "# tfmend:ignore null-resource\nlocals {}", Request{}, "warning main.tf:1"},
		{"a suppression with a typo", "# tfmend:ignore nul-resource\n" + job, Request{}, "error main.tf:1"},
		{"a fault costs one module", job + "-- z/main.tf --\nresource \"null_resource\" \"a\" { x = }", Request{}, moves + changes + "; error z/main.tf:1"},
		{"a fault leaves suppressions unjudged", "# tfmend:ignore null-resource\nresource \"null_resource\" \"a\" { x = }", Request{}, "error main.tf:2"},
		{"a suppression in a file beyond a limit", "# tfmend:ignore null-provider\n/* never closed", Request{Only: []string{"ecs-redeploy"}}, "error main.tf:2"},
		{"a script names the old address", job + "-- taint.sh --\n\ntaint null_resource.a\ntaint null_resource.ab", Request{}, "review null-resource main.tf; " + changes + "; mention taint.sh:2"},
		{"an excluded script still counts", job + "-- t/a.sh --\ntaint null_resource.a\n" + settings(`exclude = ["t"]`), Request{}, "review null-resource main.tf; " + changes + "; mention t/a.sh:1"},
		{"an unrelated one does not", job + "-- t/a.sh --\ntaint null_resource.a\ntfenv use 1.5.7\n" + settings(`unrelated = ["t"]`), Request{}, moves + changes},
		{"a link's name pins the engine", job + "-- bin/hermit --\n-- bin/.terraform-1.5.7.pkg --\n-> hermit\n", Request{}, "review null-resource main.tf; " + changes},
		{"a page names it", job + "-- docs/x.md --\nnull_resource.a", Request{}, moves + changes + "; mention docs/x.md:1"},
		{"a linked file changes once", linked, Request{}, "safe null-resource a/main.tf; changes a/main.tf"},
		{"its readers disagree", linked + "-- b/v.tf --\nterraform { required_version = \"< 1.9\" }", Request{},
			"manual null-resource a/main.tf; manual null-resource a/main.tf"},
		{"its readers want different names", linked + "-- b/more.tf --\nresource \"terraform_data\" \"a\" {}", Request{}, "manual null-resource a/main.tf"},
		{"it lies outside the paths", linked, Request{Paths: []string{"b"}}, "manual null-resource a/main.tf"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testtree.Parse(c.input).Enter(t)
			p, err := Run(t.Context(), c.request)
			must(t, err)
			if got := strings.Join(outline(p), "; "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestMistakesInARequest(t *testing.T) {
	for says, request := range map[string]Request{
		"null-resource": {Only: []string{"nul-resource"}},
		"absent":        {Paths: []string{"absent"}},
		"--engine":      {Engine: "pulumi"},
		"meta-argument": {Keep: []string{"t=count"}},
		"--since":       {Since: "no-such-ref"},
	} {
		testtree.Parse(job).Enter(t)
		if _, err := Run(t.Context(), request); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%+v gives %v, want %q", request, err, says)
		}
	}
}

func TestAPanicCostsOneModule(t *testing.T) {
	testtree.Parse("-- bad/main.tf --\n-- good/main.tf --").Enter(t)
	p, err := Run(t.Context(), Request{CustomTransform: &rewrite.Transform{Name: "custom", Run: func(p *rewrite.Pass) []rewrite.Finding {
		if filepath.Base(p.Module.Dir) == "bad" {
			panic("fault")
		}
		return []rewrite.Finding{rewrite.Manual(p.Module.Files()[0].Range(0, 0), "found")}
	}}})
	must(t, err)
	if diff := cmp.Diff([]string{"error bad:0", "manual custom good/main.tf"}, outline(p)); diff != "" {
		t.Error(diff)
	}
}

func TestChangesToOneTestFileAddUp(t *testing.T) {
	run := func(name string) string {
		return "run \"" + name + "\" {\n  module {\n    source = \"./" + name + "\"\n  }\n  assert {\n    condition = null_resource.a.id\n  }\n}\n"
	}
	testtree.Parse("locals {}\n-- a/main.tf --\n" + job + "-- b/main.tf --\n" + job + "-- x.tftest.hcl --\n" + run("a") + run("b")).Enter(t)
	p, err := Run(t.Context(), Request{})
	must(t, err)
	results := p.Results()
	if len(results) != 1 || len(results[0].Changes) != 3 {
		t.Fatalf("got %q, want one result with three changes", outline(p))
	}
	want := strings.ReplaceAll(run("a")+run("b"), "null_resource", "terraform_data")
	if diff := cmp.Diff(want, string(results[0].Changes[2].After)); diff != "" {
		t.Error(diff)
	}
}

func TestAPatchStartsWhereItCanNameEveryFile(t *testing.T) {
	top := testtree.Parse("-- a/main.tf --\n" + job + "-- b/main.tf --").Enter(t)
	for _, c := range []struct{ from, path, base, want string }{{".", "a", "", "a/main.tf"}, {"b", "../a", "../a", "main.tf"}} {
		t.Chdir(filepath.Join(top, c.from))
		p, err := Run(t.Context(), Request{Paths: []string{c.path}})
		must(t, err)
		results, base := p.Patch()
		if got := results[0].Changes[0].Path; filepath.ToSlash(got) != c.want || filepath.ToSlash(base) != c.base {
			t.Errorf("from %s, the patch names %s and starts at %q", c.from, got, base)
		}
	}
}

func TestReviseLeavesTheProposalAsItWas(t *testing.T) {
	testtree.Parse(frozen).Enter(t)
	proposer, err := New(t.Context(), Request{})
	must(t, err)
	first, err := proposer.Propose(t.Context(), nil)
	must(t, err)
	before := outline(first)
	declined := proposer.Revise(first, Choices{Accepts: func(rewrite.Item) bool { return false }})
	if got := outline(declined); !slices.Equal(got, []string{"review ignore-all main.tf"}) {
		t.Errorf("with the fix declined: %q", got)
	}
	if after := outline(first); len(after) != 2 || !slices.Equal(after, before) {
		t.Errorf("the first proposal was %q, and is %q", before, after)
	}
}

func TestWriteTakesEachModuleWholeOrNotAtAll(t *testing.T) {
	t.Setenv("TFMEND_CACHE_DIR", t.TempDir())
	input := testtree.Parse("-- a/main.tf --\n" + job + "-- a/out.tf --\n" + usesA + "-- b/main.tf --\n" + job + "-- b/out.tf --\n" + usesA)
	input.Enter(t)
	p, err := Run(t.Context(), Request{})
	must(t, err)
	must(t, os.WriteFile("a/out.tf", []byte("# edited since\n"), 0o644))
	files, err := store.Lock("fix", ".")
	must(t, err)
	defer files.Unlock()

	written, now := p.Write(files), input.Reread(t)
	if written.Files != 2 || len(written.Failures) != 1 {
		t.Errorf("got %+v", written)
	}
	if now["a/main.tf"] != job || now["a/out.tf"] != "# edited since\n" {
		t.Errorf("the edited module has changed: %q", now)
	}
	if !strings.Contains(now["b/main.tf"], "terraform_data") || !strings.Contains(now["b/out.tf"], "terraform_data") {
		t.Errorf("the other module has not: %q", now)
	}
}

func TestAModuleIsLeftIfWhatItWasComputedFromChanges(t *testing.T) {
	const estate = "-- a/main.tf --\n" + job + "-- a/outputs.tf --\n-- b/main.tf --\n" + job +
		"-- env/main.tf --\nmodule \"a\" { source = \"../a\" }\n-- env/.terraform-version --\n1.10.0"
	for _, path := range []string{"a/outputs.tf", "a/new.tf", "a/new.tftest.hcl", "env/main.tf", "env/.terraform-version"} {
		t.Run(path, func(t *testing.T) {
			t.Setenv("TFMEND_CACHE_DIR", t.TempDir())
			testtree.Parse(estate).Enter(t)
			proposal, err := Run(t.Context(), Request{})
			if err != nil {
				t.Fatal(err)
			}
			testtree.Files{path: "# null_resource.a\n"}.Write(t)
			files, err := store.Lock("fix", ".")
			if err != nil {
				t.Fatal(err)
			}
			defer files.Unlock()
			written := proposal.Write(files)
			if written.Files != 1 || len(written.Failures) != 1 || !strings.Contains(filepath.ToSlash(written.Failures[0].Error()), path) {
				t.Errorf("got %+v, want b written and a left", written)
			}
		})
	}
}

func TestFindingsOutsideThePaths(t *testing.T) {
	const (
		calls  = "-- env/main.tf --\nmodule \"m\" { source = \"../m\" }\n"
		unit   = "-- env/terragrunt.hcl --\nterraform { source = \"../m\" }\n"
		deeper = "-- m/main.tf --\nmodule \"n\" { source = \"../n\" }\n-- n/main.tf --\n" + job
		old    = "-- m/main.tf --\n" + job
	)
	for _, c := range []struct {
		name, input string
		exclude     []string
		want        string
	}{
		{"a called module", calls + old, nil, "warning m:0"},
		{"one further down", calls + deeper, nil, "warning n:0"},
		{"a unit's source", unit + old, nil, "warning m:0"},
		{"called twice", calls + "-- env/two/main.tf --\nmodule \"m\" { source = \"../../m\" }\n" + old, nil, "warning m:0"},
		{"it has no findings", calls + "-- m/main.tf --\nlocals {}\n", nil, ""},
		{"they are suppressed", calls + "-- m/main.tf --\n# tfmend:ignore null-resource\n" + job, nil, ""},
		{"it is excluded", calls + old, []string{"m"}, ""},
		{"nothing calls it", "-- env/main.tf --\nlocals {}\n" + old, nil, ""},
		{"the paths have findings too", calls + job + old, nil, "safe null-resource env/main.tf; changes env/main.tf"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testtree.Parse(c.input).Enter(t)
			p, err := Run(t.Context(), Request{Paths: []string{"env"}, Exclude: c.exclude})
			must(t, err)
			if got := strings.Join(outline(p), "; "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			for _, r := range p.Results() {
				if r.Warnings != nil && (!r.HasNotice || !strings.Contains(r.Warnings[0].Message, "called from env and has findings")) {
					t.Errorf("the notice is %+v", r)
				}
			}
		})
	}
}
