package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var transforms = []string{"null-resource", "triggers", "ignore-all", "ecs-on-change"}

func TestLoadVersion1(t *testing.T) {
	got, err := LoadIn("testdata/v1/full", transforms)
	if err != nil {
		t.Fatal(err)
	}
	want := Config{
		Path:       filepath.FromSlash("testdata/v1/full/.tfmend.hcl"),
		Engine:     "tofu",
		Transforms: map[string]bool{"ecs-on-change": true, "ignore-all": false},
		Keep: []Keep{
			{addr.Resource("aws_instance", ""), addr.MustParsePath("ami"), "the patch pipeline"},
			{addr.Resource("aws_instance", ""), addr.MustParsePath(`tags["Patched"]`), "the patch pipeline"},
			{addr.Resource("aws_ecs_service", "web"), addr.MustParsePath("desired_count"), ""},
		},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(Excludes{})); diff != "" {
		t.Error(diff)
	}
	if !got.Exclude.Match("testdata/v1/full/legacy/a") || got.Exclude.Match("legacy/a") {
		t.Error("globs must be relative to the file")
	}
	if got, err := LoadIn("testdata/v1/unversioned", transforms); err != nil || got.Engine != "terraform" {
		t.Errorf("without a version: %+v, %v", got, err)
	}
}

func TestLoadInChecksTheFile(t *testing.T) {
	root := t.TempDir()
	if got, err := LoadIn(root, transforms); err != nil || got.Path != "" {
		t.Fatalf("with no file: %+v, %v", got, err)
	}
	for dir, src := range map[string]string{
		".":     `engine = "terraform"`,
		"inner": "\ufeffengine = \"tofu\"\r\n",
		"deep":  "exclude = " + strings.Repeat("[", 32<<10),
		"huge":  "exclude = " + strings.Repeat("[", syntax.MaxFileSize),
	} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, dir, FileName), []byte(src), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for dir, want := range map[string]string{"inner": "tofu", ".": "terraform", "deep": "", "huge": ""} {
		if got, err := LoadIn(filepath.Join(root, dir), transforms); got.Engine != want || (err != nil) != (want == "") {
			t.Errorf("%s: engine %q, %v; want %q", dir, got.Engine, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for src, want := range map[string]string{
		"\nexclud = []":                                       `f:2: Unknown setting "exclud". Did you mean "exclude"?`,
		"colour = 1":                                          "Use one of: version, engine",
		"transform {}":                                        `Did you mean "transforms"?`,
		"transforms = {}":                                     "transforms is a block",
		"exclude {}":                                          "exclude is an argument",
		"version = 2\nnew = 1":                                "f:1: This release reads only version = 1",
		`engine = "./run.sh"`:                                 "only --engine takes a path",
		`engine = "OpenTofu"`:                                 `Did you mean "tofu"?`,
		"engine = null":                                       "engine must be",
		"engine = ":                                           "f:1: Missing expression",
		`exclude = "a"`:                                       "must be a list",
		"exclude = [\n\"a\",\n\"[\",\n]":                      `f:3: In exclude, the glob "[" is malformed`,
		`exclude = ["!a"]`:                                    "negated",
		`exclude = [""]`:                                      "names nothing",
		"transforms {\nnull_resource = true\n}":               `f:2: Unknown transform "null_resource". Did you mean "null-resource"?`,
		`transforms { triggers = "off" }`:                     "true or false",
		"transforms {}\ntransforms {}":                        "f:2: Write one transforms block",
		`root "a" { engine_version = 1.5 }`:                   "must be a quoted version",
		`root "a" { engine_version = "newest" }`:              "must be a quoted version",
		"root {}":                                             "one label",
		`root "/a" {}`:                                        "one label",
		`root "a" { var_file = [] }`:                          `Did you mean "var_files"?`,
		`root "a" { var_files = "a" }`:                        "must be a list",
		`root "a" { var_files = ["{env}"] }`:                  `Unknown placeholder "{env}"`,
		`root "a" { workspaces = [] }`:                        "workspaces is empty",
		`root "a" { data_dir = "../b" }`:                      "within the root",
		`root "a" { data_dir = "{workspace}" }`:               "Unknown placeholder",
		"keep {}":                                             "one label",
		`keep "a" {}`:                                         "needs a list",
		`keep "module.a.b.c" { attributes = [a] }`:            "no module",
		`keep "a" { attributes = [f(x)] }`:                    `"f(x)" is not an attribute`,
		"keep \"a\" {\nattributes = [a]\nowner = \"\\nb\"\n}": "f:3: owner goes into comments",
	} {
		_, err := parse("f", []byte(src), transforms)
		var mistakes diag.List
		if !errors.As(err, &mistakes) || len(mistakes) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want one error with %q", src, err, want)
		}
	}
}

func TestRootsFor(t *testing.T) {
	top := t.TempDir()
	file, err := parse(filepath.Join(top, FileName), []byte(`
root "envs/*" { var_files = ["{name}.tfvars"] }
root "envs/prod" { data_dir = ".prod" }
root "*" { workspaces = ["eu"] }`), transforms)
	if err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string][]Root{
		"envs/dev":   {{Glob: "envs/*", VarFiles: []string{"{name}.tfvars"}}},
		"envs/prod":  {{Glob: "envs/*", VarFiles: []string{"{name}.tfvars"}}, {Glob: "envs/prod", DataDir: ".prod"}},
		"envs":       {{Glob: "*", Workspaces: []string{"eu"}}},
		"envs/dev/m": nil,
		".":          nil,
	} {
		if diff := cmp.Diff(want, file.RootsFor(filepath.Join(top, dir))); diff != "" {
			t.Errorf("%s: %s", dir, diff)
		}
	}
}

func TestParseKeep(t *testing.T) {
	got, err := ParseKeep(`aws_instance.web=ami, tags[ "a,]=\"b" ],disk[0].size,ami,tags["$${x}"]`)
	want := []Keep{
		{addr.Resource("aws_instance", "web"), addr.MustParsePath("ami"), ""},
		{addr.Resource("aws_instance", "web"), addr.MustParsePath(`tags["a,]=\"b"]`), ""},
		{addr.Resource("aws_instance", "web"), addr.MustParsePath("disk[0].size"), ""},
		{addr.Resource("aws_instance", "web"), addr.MustParsePath(`tags["$${x}"]`), ""},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, value := range []string{"a", "a=", "=b", "a=b,", "a[0]=b", "a=tags[Patched]", "a=all", "a=b[*]", "a=b[1.5]", "a=b[1e99]", "a=b]\nc", `a=b["${x}"]`} {
		if got, err := ParseKeep(value); err == nil {
			t.Errorf("%q gave %v, want an error", value, got)
		}
	}
}

func TestExcludes(t *testing.T) {
	excludes, err := NewExcludes(".", []string{"examples/", "*.gen.tf", "./top", "/rooted", "legacy/**", "env/*/old", "**/test/{a,b}"})
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]bool{
		"examples": true, "a/examples/b/c.tf": true, "../other/examples": true, "examples2": false,
		"a/x.gen.tf": true, "top/a": true, "a/top": false, "rooted": true, "a/rooted": false,
		"legacy": true, "./legacy/a/b": true, "legacy2": false, "a/legacy": false,
		"env/dev/old/m": true, "env/a/b/old": false, "test/a": true, "x/test/b/c": true, "x/test/c": false, ".": false,
	} {
		absolute, err := filepath.Abs(file)
		if err != nil {
			t.Fatal(err)
		}
		if excludes.Match(file) != want || excludes.Match(absolute) != want {
			t.Errorf("Match(%q) is not %v", file, want)
		}
	}
}

func BenchmarkExcludes(b *testing.B) {
	excludes, err := NewExcludes(".", []string{"examples", "legacy/**", "**/test/fixtures"})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		excludes.Match("teams/payments/modules/network/private")
	}
}
