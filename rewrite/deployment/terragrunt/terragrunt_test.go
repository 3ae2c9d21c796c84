package terragrunt

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestRead(t *testing.T) {
	top := t.TempDir()
	unit, root := filepath.Join(top, "live", "app", "terragrunt.hcl"), filepath.Join(top, "root.hcl")
	source := func(code string) string { return "terraform {\n  source = " + code + "\n}\n" }
	include := func(more string) string {
		return "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n  " + more + "\n}\n"
	}
	generate := func(contents string) string {
		return "generate \"g\" {\n  path = \"g.tf\"\n  contents = <<E\n" + contents + "\nE\n}\n"
	}
	generated := func(text string, line int) map[string]GeneratedFile {
		return map[string]GeneratedFile{"g": {Name: "g.tf", Text: text, Path: unit, Line: line}}
	}
	for _, c := range []struct {
		name, unit, root string
		want             Config
	}{
		{"no source", "inputs = {}", "", Config{}},
		{"an invalid file may name any source", "terraform {", "", Config{Source: []string{"", ""}}},
		{"locals and pure functions", "locals {\n  a = lower(local.b)\n  b = \"M\"\n}\n" + source(`"../${local.a}"`), "", Config{Source: []string{"../m"}}},
		{"an unknown part", source(`"../${get_env("M")}/x"`), "", Config{Source: []string{"../", "/x"}}},
		{"try does not pick its fallback", source(`try(get_env("M"), "../m")`), "", Config{Source: []string{"", ""}}},
		{"a cycle of locals", "locals {\n  a = local.a\n}\n" + source("local.a"), "", Config{Source: []string{"", ""}}},
		{"the repository", source(`"${get_repo_root()}/m"`), "", Config{Source: []string{filepath.ToSlash(top) + "/m"}}},
		{"an include speaks for the unit", include(""), source(`"${path_relative_from_include()}/m/${basename(get_terragrunt_dir())}"`),
			Config{Source: []string{"../../m/app"}, Includes: []string{root}}},
		{"the unit wins", include("") + source(`"own"`), source(`"other"`) + `terraform_binary = "tofu"`,
			Config{Source: []string{"own"}, Binary: "tofu", Includes: []string{root}}},
		{"an include that is not merged", include(`merge_strategy = "no_merge"`), source(`"other"`), Config{Includes: []string{root}}},
		{"an exposed include", include("expose = true") + source("include.root.locals.m"), `locals { m = "../m" }`,
			Config{Source: []string{"../m"}, Includes: []string{root}}},
		{"a missing include", include(""), "", Config{Source: []string{"", ""}, IsIncomplete: true}},
		{"another file", source(`read_terragrunt_config("../../root.hcl").locals.m`), `locals { m = "../m" }`, Config{Source: []string{"../m"}}},
		{"a constraint", "\nterraform_version_constraint = \"< 1.6\"", "", Config{Constraint: Constraint{"< 1.6", unit, 2}}},
		{"an unknown constraint", `terraform_version_constraint = get_env("V")`, "", Config{Constraint: Constraint{"", unit, 1}, IsIncomplete: true}},
		{"generated code", generate("# required_version = \"0.12\"\nterraform { required_version = \"1.5.7\" }"), "",
			Config{Generated: generated("# required_version = \"0.12\"\nterraform { required_version = \"1.5.7\" }\n", 3)}},
		{"the generate attribute", `generate = { g = { path = "g.tf", contents = "a ${get_env("A")}" } }`, "", Config{Generated: generated("a "+Unknown, 1)}},
		{"another file's generate blocks", `generate = read_terragrunt_config("../../root.hcl").generate`, generate("a"), Config{Generated: generated("a\n", 1)}},
		{"an unknown generate attribute", `generate = run_cmd("g")`, "", Config{Generated: map[string]GeneratedFile{Unknown: {Name: Unknown, Text: Unknown, Path: unit, Line: 1}}}},
		{"directives", generate("%{ if get_env(\"A\") }a\n%{ else }b\n%{ endif }%{ for c in run_cmd(\"c\") }c\n%{ endfor }"), "", Config{Generated: generated("a\nb\nc\n\n", 3)}},
		{"contents from a file", generate(`${file("../../root.hcl")}`), "a", Config{Generated: generated("a\n", 3)}},
		{"contents from a template", generate(`${templatefile("../../root.hcl", { a = 1, b = run_cmd("b") })}`), "${a} ${b}", Config{Generated: generated("1 "+Unknown+"\n", 3)}},
		{"a state that the environment picks", "locals { e = get_env(\"E\") }\nremote_state {\n  config = { key = \"${local.e}/k\" }\n}\n", "", Config{ChoosesState: true}},
		{"a profile picks no state", "remote_state {\n  config = { key = \"k\", profile = get_env(\"P\") }\n}\n", "", Config{}},
		{"an unknown generated constraint", generate(`required_version = "${get_env("V")}"`), "", Config{IsIncomplete: true, Generated: generated(`required_version = "`+Unknown+"\"\n", 3)}},
		{"a disabled generate block", include("") + "generate \"g\" {\n  disable = true\n  contents = \"\"\n}\n", generate(`required_version = "1.5.7"`),
			Config{Includes: []string{root}}},
		{"a remote backend", generate(`backend "remote" {}`), "", Config{MayRunRemotely: true, Generated: generated("backend \"remote\" {}\n", 3)}},
		{"a workspace", "terraform {\n  extra_arguments \"w\" {\n    env_vars = { TF_WORKSPACE = \"a\" }\n  }\n}\n", "", Config{ChoosesWorkspace: true}},
		{"dependencies", "dependency \"a\" { config_path = \"../db\" }\ndependency \"b\" { config_path = get_env(\"D\") }\n", "",
			Config{Dependencies: []string{filepath.Join(top, "live", "db")}}},
	} {
		files := map[string]string{unit: c.unit, root: c.root}
		reader := Reader{
			ReadFile: func(path string) ([]byte, error) {
				if files[path] == "" {
					return nil, fs.ErrNotExist
				}
				return []byte(strings.TrimSuffix(files[path], "\n") + "\n"), nil
			},
			ReadAsset: func(path string) (string, error) { return files[path], nil },
			Exists:    func(path string) bool { return files[path] != "" },
			Repo:      func(string) string { return top },
		}
		c.want.Path = unit
		if diff := cmp.Diff(c.want, reader.Read(unit), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}
