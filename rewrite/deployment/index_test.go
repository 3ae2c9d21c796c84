package deployment

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// chain has top call mid, which calls leaf.
const chain = `
-- top/main.tf --
module "mid" { source = "../mid" }
-- mid/main.tf --
module "leaf" { source = "../leaf" }
-- leaf/main.tf --
`

// index returns the index of an archive's files, and the directory of its module leaf.
func index(t *testing.T, archive string, chosen Engine) (x *Index, leaf string) {
	t.Helper()
	top := testtree.Parse(archive).Enter(t)
	tree, err := walk.Find(t.Context(), []string{"."}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return NewIndex(tree, func(string) Engine { return chosen }), filepath.Join(top, "leaf")
}

func TestAncestors(t *testing.T) {
	for _, c := range []struct{ name, more, want string }{
		{"nearest first", "", "[mid top]"},
		{"a path that is no call", "-- other/main.tf --\nlocals { x = \"../leaf\" }", "[mid top]"},
		{"a remote source", "-- other/main.tf --\nmodule \"m\" { source = \"git::../leaf\" }", "[mid top]"},
		{"an overridden source", "-- mid/override.tf --\nmodule \"leaf\" { source = \"../other\" }", "[]"},
		{"a call in JSON", "-- z/main.tf.json --\n" + `{"module": {"m": {"source": "../leaf"}}}`, "[mid z top]"},
		{"a cycle", `module "up" { source = "../top" }`, "[mid top]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, "")
			var got []string
			for _, dir := range x.Ancestors(leaf) {
				got = append(got, x.Show(dir))
			}
			if fmt.Sprint(got) != c.want {
				t.Errorf("got %v, want %s", got, c.want)
			}
		})
	}
}

func TestRoots(t *testing.T) {
	const unitOfLeaf = "-- unit/terragrunt.hcl --\nterraform { source = \"../leaf\" }\n-- leaf/main.tf --\nterraform {\n  backend \"s3\" {}\n}\n"
	for _, c := range []struct {
		name, files   string
		isRoot, inUse bool
	}{
		{"nothing calls it", "-- leaf/main.tf --", true, false},
		{"initialised", "-- leaf/main.tf --\n-- leaf/.terraform/x --", true, true},
		{"called", chain, false, false},
		{"called and initialised", chain + "-- leaf/.terraform/x --", false, true},
		{"called, with a state", chain + "-- leaf/terraform.tfstate --", true, true},
		{"called, with workspaces", chain + "-- leaf/terraform.tfstate.d/eu/terraform.tfstate --", true, true},
		{"a unit's, with a backend", unitOfLeaf, false, true},
		{"a unit's, and initialised in place", unitOfLeaf + "-- leaf/.terraform/terraform.tfstate --\n" + `{"backend": {"type": "s3"}}`, true, true},
		{"called, with a backend", chain + "terraform {\n  backend \"s3\" {}\n}", true, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("TF_DATA_DIR", "")
			x, leaf := index(t, c.files, "")
			if x.IsRoot(leaf) != c.isRoot || x.IsInUse(Deployment{Root: Root{Dir: leaf}}) != c.inUse {
				t.Errorf("IsRoot = %v, IsInUse = %v", x.IsRoot(leaf), x.IsInUse(Deployment{Root: Root{Dir: leaf}}))
			}
		})
	}
}

const (
	tofuLock      = "/.terraform.lock.hcl --\n# Maintained by \"tofu init\".\n"
	terraformLock = "/.terraform.lock.hcl --\n# Maintained by \"terraform init\".\n"
	secondRoot    = "-- other/main.tf --\nmodule \"leaf\" { source = \"../leaf\" }\n"
)

func TestEngines(t *testing.T) {
	for _, c := range []struct {
		name, more    string
		chosen, ofTop Engine
		ofLeaf        engineSet
	}{
		{"no sign", "", "", Terraform, withTerraform},
		{"a .tofu file", "-- leaf/x.tofu --", "", OpenTofu, withOpenTofu},
		{"twins", "-- leaf/main.tofu --", "", Terraform, withBoth},
		{"a language block", "language {}", "", OpenTofu, withOpenTofu},
		{"enabled", "resource \"t\" \"a\" {\nlifecycle {\nenabled = true\n}\n}", "", OpenTofu, withOpenTofu},
		{"a version file above", "-- .opentofu-version --\n1.11.0", "", OpenTofu, withOpenTofu},
		{"asdf", "-- .tool-versions --\nopentofu 1.11.0", "", OpenTofu, withOpenTofu},
		{"a root's lock file", "-- top" + tofuLock, "", OpenTofu, withOpenTofu},
		{"a called module's lock file", "-- top" + tofuLock + "-- mid" + terraformLock, "", OpenTofu, withOpenTofu},
		{"two roots", "-- top" + terraformLock + secondRoot + "-- other" + tofuLock, "", Terraform, withBoth},
		{"the user's choice wins", "-- top" + tofuLock, Terraform, Terraform, withTerraform},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, c.chosen)
			if top, all := x.Engine(filepath.Join(leaf, "../top")), x.enginesAt(leaf, leaf); top != c.ofTop || all != c.ofLeaf {
				t.Errorf("the root runs %s, and the module %v", top, all.list())
			}
		})
	}
}

const unit = "-- live/terragrunt.hcl --\nterraform { source = \"../mid\" }\n"

func generates(constraint string) string {
	return "generate \"v\" {\n  contents = <<E\nterraform {\n  # required_version = \"0.1\"\n  required_version = \"" + constraint + "\"\n}\nE\n}\n"
}

func TestOlderProvider(t *testing.T) {
	const old = "terraform {\n  required_providers {\n    null = { version = \"~> 2.1\" }\n  }\n}\n"
	for _, c := range []struct{ name, more, want string }{
		{"a caller", "-- top/v.tf --\n" + old, "top/v.tf:3"},
		{"a module beside it", "-- top/o.tf --\nmodule \"o\" { source = \"../other\" }\n-- other/v.tf --\n" + old, "other/v.tf:3"},
		{"a unit's own file", unit + "-- live/v.tf --\n" + old, "live/v.tf:3"},
		{"another configuration", "-- other/v.tf --\n" + old, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, "")
			got := filepath.ToSlash(x.OlderProvider(leaf, ProviderVersion{module.ParseProvider("null"), "3.2.0"}))
			if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSupports(t *testing.T) {
	requires := func(file, constraint string) string {
		return fmt.Sprintf("-- %s --\nterraform { required_version = %q }\n", file, constraint)
	}
	for _, c := range []struct {
		name, more      string
		chosen          Engine
		floor, obstacle string
	}{
		{"no pin", "", "", "1.9", ""},
		{"OpenTofu's floor", "", OpenTofu, "1.10", ""},
		{"a lower bound", requires("leaf/v.tf", ">= 0.13"), "", "1.9", ""},
		{"an upper bound", requires("leaf/v.tf", "< 1.9"), "", "1.9", "leaf/v.tf:1"},
		{"enough for Terraform only", requires("leaf/v.tf", "~> 1.9.0"), OpenTofu, "1.10", "leaf/v.tf:1"},
		{"an override lifts it", requires("leaf/v.tf", "< 1.9") + requires("leaf/override.tf", ">= 1"), "", "1.9", ""},
		{"two calls up", requires("top/v.tf", "~> 1.5.0"), "", "1.9", "top/v.tf:1"},
		{"not a caller", requires("other/v.tf", "~> 1.5.0") + `locals { x = "../leaf" }`, "", "1.9", ""},
		{"a caller's version file", "-- top/.terraform-version --\n1.5.7", "", "1.9", "top/.terraform-version"},
		{"asdf", "-- .tool-versions --\nnodejs 1.0\nterraform 1.5.7 1.9.0 # old", "", "1.9", ".tool-versions:2"},
		{"the nearest file that names the tool", "-- .tool-versions --\nterraform 1.5.7\n-- top/.tool-versions --\nnodejs 1", "", "1.9", ".tool-versions:1"},
		{"the root's own file wins", "-- .terraform-version --\n1.5.7\n-- top/.terraform-version --\n\ufeff# why\r\n1.10.1\r", "", "1.9", ""},
		{"mise", "-- mise.toml --\n[tools]\nterraform = \"1.8\"", "", "1.9", "mise.toml"},
		{"mise, in its directory", "-- .config/mise/config.toml --\ntools.\"aqua:hashicorp/terraform\" = [{ version = \"1.8.5\" }]", "", "1.9", "mise/config.toml"},
		{"mise, for an environment", "-- top/.mise.prod.toml --\n[tools]\nopentofu = \"1.9\"", "", "1.10", ".mise.prod.toml"},
		{"tfswitch", "-- top/.tfswitchrc --\n1.5.7", "", "1.9", ".tfswitchrc"},
		{"Atlantis", "-- atlantis.yaml --\nprojects:\n- dir: ./top/\n  terraform_version: v1.5.7", "", "1.9", "atlantis.yaml"},
		{"Atlantis, another project", "-- atlantis.yaml --\nprojects:\n- dir: elsewhere\n  terraform_version: v1.5.7", "", "1.9", ""},
		{"min-required", "-- .terraform-version --\nmin-required\n" + requires("top/v.tf", ">= 1.3"), "", "1.9", "min-required"},
		{"min-required, high enough", "-- .terraform-version --\nmin-required\n" + requires("top/v.tf", ">= 1.9"), "", "1.9", ""},
		{"two engines", "-- top" + terraformLock + secondRoot + "-- other" + tofuLock, "", "1.10", ""},
		{"two engines, one on 1.9", requires("top/v.tf", "~> 1.9.0") + secondRoot + "-- other" + tofuLock, "", "1.9", ""},
		{"the second root's engine", secondRoot + "-- other/.opentofu-version --\n1.9.1", "", "1.9", "other/.opentofu-version"},
		{"a twin's constraint", requires("leaf/v.tf", "~> 1.5.0") + requires("leaf/v.tofu", ">= 1.10"), OpenTofu, "1.9", "leaf/v.tf:1"},
		{"the other twin's", requires("leaf/v.tf", ">= 1.9") + requires("leaf/v.tofu", "< 1.10"), Terraform, "1.9", "leaf/v.tofu:1"},
		{"a language block", requires("leaf/v.tf", "~> 1.5.0") + "-- top/l.tf --\nlanguage {}", "", "", ""},
		{"a Terragrunt unit", "-- live/terragrunt.hcl --\nterraform_version_constraint = \"< 1.6\"\nterraform { source = \"..//mid\" }", "", "1.9", "live/terragrunt.hcl:1"},
		{"a module beside it", "-- top/o.tf --\nmodule \"o\" {\n  source = \"../other\"\n}\n" + requires("other/v.tf", "~> 1.5.0"), "", "1.9", "other/v.tf:1, in a module that is loaded"},
		{"a module below it", "module \"o\" { source = \"../other\" }\n-- other/v.tf --\nterraform {\n  required_version = \">= 1, < 1.6\"\n}", "", "1.9", "other/v.tf:2"},
		{"a module below it, for the other engine", "module \"o\" { source = \"../other\" }\n" + requires("other/v.tf", "~> 1.9.0"), "", "1.9", ""},
		{"a module below it, on OpenTofu", "module \"o\" { source = \"../other\" }\n" + requires("other/v.tf", "~> 1.9.0"), OpenTofu, "1.10", "other/v.tf:1"},
		{"another caller of a module below it", "module \"o\" { source = \"../base\" }\n-- base/x.tf --\n" + requires("other/v.tf", "~> 1.5.0") + `module "o" { source = "../base" }`, "", "1.9", ""},
		{"Atlantis, a root that is also called", "-- atlantis.yaml --\nprojects:\n- dir: leaf\n  terraform_version: v1.5.7", "", "1.9", "atlantis.yaml"},
		{"mise, under a file for one environment", "-- mise.toml --\ntools.terraform = '1.5'\n-- top/mise.dev.toml --\ntools.terraform = '1.12'", "", "1.9", "in mise.toml"},
		{"mise, with options", "-- mise.toml --\ntools.'ubi:opentofu/opentofu[exe=tofu]' = '1.8'", "", "1.10", "mise.toml"},
		{"a unit's own file", unit + requires("live/v.tf", "1.5.7"), "", "1.9", "live/v.tf:1"},
		{"a unit's generated file", unit + generates("~> 1.5.0"), "", "1.9", "generated at live/terragrunt.hcl:3"},
		{"one that the unit replaces", unit + "include { path = \"../root.hcl\" }\n" + generates(">= 1") + "-- root.hcl --\n" + generates("1.5.7"), "", "1.9", ""},
		{"an include that is not merged", unit + "include {\npath = \"../root.hcl\"\nmerge_strategy = \"no_merge\"\n}\n-- root.hcl --\n" + generates("1.5.7"), "", "1.9", ""},
		{"the other engine's version file", "-- .terraform-version --\n1.5.7", OpenTofu, "1.10", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, c.chosen)
			got := x.Supports(leaf, Feature{Terraform: "1.9", OpenTofu: "1.10"})
			named := strings.Contains(filepath.ToSlash(got.Obstacle), c.obstacle) && (got.Obstacle == "") == (c.obstacle == "")
			if got.sharedFloor != c.floor || !named || len(got.Faults) > 0 {
				t.Errorf("got %+v, want floor %s and obstacle %q", got, c.floor, c.obstacle)
			}
		})
	}
}

func TestAPinThatCannotBeReadIsAFault(t *testing.T) {
	x, leaf := index(t, chain+"-- top/v.tf --\nterraform { required_version = }", "")
	faults := x.Supports(leaf, Feature{Terraform: "1.9", OpenTofu: "1.10"}).Faults
	if len(faults) != 1 || filepath.Base(faults[0].Path) != "v.tf" {
		t.Errorf("got %v", faults)
	}
}

func TestDoubts(t *testing.T) {
	computed := func(source string) string {
		return "-- other/main.tf --\nlocals { base = \"git::https://example.com/r.git\" }\nmodule \"m\" { source = " + source + " }"
	}
	for _, c := range []struct{ name, more, want string }{
		{"none", "", ""},
		{"a computed source", computed(`"${var.base}/leaf"`), "other/main.tf:2"},
		{"one that may name a caller", computed(`"../m${var.rest}"`), "other/main.tf:2"},
		{"one with no literal part", computed("var.source"), "other/main.tf:2"},
		{"another name", computed(`"${var.base}/stem"`), ""},
		{"another directory", computed(`"../modules/${var.name}"`), ""},
		{"a remote one", computed(`"${local.base}//leaf"`), ""},
		{"a unit's computed source", "-- live/terragrunt.hcl --\nterraform { source = \"${get_env(\"M\")}//leaf\" }", "unit in live"},
		{"a unit that does not parse", "-- live/terragrunt.hcl --\nterraform {", "unit in live"},
		{"a workflow", "-- .github/workflows/a.yml --\njobs:\n  a:\n    steps:\n    - with:\n        terraform_version: 1.5.7", "a.yml:5"},
		{"a matrix", "-- .github/workflows/a.yml --\nmatrix:\n  terraform: [1.10.0, '1.8']", "a.yml:2"},
		{"an image", "-- .gitlab-ci.yml --\nimage: hashicorp/terraform:1.5.7", ".gitlab-ci.yml:1"},
		{"a named variable", "-- azure-pipelines.yml --\nvariables:\n- name: tf_version\n  value: 1.2.0", "pipelines.yml:3"},
		{"an image by name", "-- .gitlab-ci.yml --\nimage:\n  name: hashicorp/terraform:1.5.7", ".gitlab-ci.yml:2"},
		{"a matrix with any name", "-- .github/workflows/a.yml --\nmatrix:\n  version: [1.5.7]\nwith:\n  terraform_version: ${{ matrix.version }}", "a.yml:2"},
		{"another tool's matrix", "-- .github/workflows/a.yml --\nmatrix:\n  go: [1.5.7]\nwith:\n  go-version: ${{ matrix.go }}\n  terraform_version: ${{ steps.v.outputs.max }}", ""},
		{"an anchor", "-- .github/workflows/a.yml --\nx: &v 1.5.7\nTF_VER: *v", "a.yml:1"},
		{"a download", "-- .github/workflows/a.yml --\nrun: curl -O https://example.com/terraform/1.5.7/t.zip", "a.yml:1"},
		{"a directory", "-- .github/workflows/a.yml --\nrun: cd ./terraform/1-network", ""},
		{"Jenkins", "-- Jenkinsfile --\n// TF_VERSION = '1.2.0'\nTF_VERSION = '1.5.7'", "Jenkinsfile:2"},
		{"a generated constraint that is computed", unit + generates(`= ${get_env("V")}`), "unit in live"},
		{"a new enough workflow", "-- .github/workflows/a.yml --\nenv:\n  TF_VERSION: 1.10\n  TFLINT_VERSION: 0.50.0", ""},
		{"a range as npm reads it", "-- .github/workflows/a.yml --\nterraform_version: '~> 1.5'", "a.yml:1"},
		{"a version that the CI system holds", "-- .github/workflows/a.yml --\nterraform_version: ${{ vars.V }}", "cannot tell which release"},
		{"a file of any kind", "-- ops/docker/Dockerfile --\nFROM hashicorp/terraform:1.5.7", "Dockerfile:1"},
		{"an old one nearby", "-- docker/Dockerfile --\nFROM hashicorp/terraform:0.14.11", "Dockerfile:1"},
		{"an old one far aside", "-- images/builder/Dockerfile --\nFROM hashicorp/terraform:0.14.11", ""},
		{"a command in a version manager's file", "-- atlantis.yaml --\nworkflows:\n  w:\n    run: terraform1.5.7 plan", "atlantis.yaml:3"},
		{"another root's pin", "-- atlantis.yaml --\nprojects:\n- dir: other\n  terraform_version: v1.5.7", ""},
		{"a fallback", "-- .tool-versions --\nterraform 1.10.0 1.5.7", ""},
		{"one beside a caller", "-- top/Makefile --\nTF_VERSION ?= 1.5.7", "Makefile:1"},
		{"one beside another root", "-- other/main.tf --\n-- other/Makefile --\nTF_VERSION ?= 1.5.7", ""},
		{"one that goes from there to a caller", "-- other/main.tf --\n-- other/run.sh --\ntfenv use 1.5.7\ncd ../top", "run.sh:1"},
		{"one that cannot run the module today", "terraform { required_version = \">= 1.6\" }\n-- Dockerfile --\nARG TF_VERSION=1.5.7", ""},
		{"prose", "-- README.md --\nTo start, run: tfenv install 1.5.7 and wait.", ""},
		{"a version file that is not understood", "-- top/.terraform-version --\nmin:^1.5", "top/.terraform-version"},
		{"an encrypted script", "-- deploy.sh --\n\x00GITCRYPT\x00", "deploy.sh may pin"},
		{"other data", "-- logo.bin --\n\x00GITCRYPT\x00", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, "")
			got := filepath.ToSlash(strings.Join(x.Supports(leaf, Feature{Terraform: "1.9", OpenTofu: "1.10"}).Doubts, "\n"))
			if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUnits(t *testing.T) {
	const include = "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n"
	source := func(text string) string { return "terraform {\n  source = " + text + "\n}\n" }
	for _, c := range []struct {
		name, unit, root string
		isOfLeaf         bool
	}{
		{"a relative path", source(`"../../leaf"`), "", true},
		{"a subdirectory", source(`"../..//leaf"`), "", true},
		{"the repository's root", source(`"${get_repo_root()}/leaf"`), "", true},
		{"the way to it", source(`"${get_path_to_repo_root()}//leaf"`), "", true},
		{"the unit's directory", source(`"${dirname(get_terragrunt_dir())}/../leaf"`), "", true},
		{"a file above", source(`"${dirname(find_in_parent_folders("root.hcl"))}/../leaf"`), "", true},
		{"in the include", include, source(`"${get_parent_terragrunt_dir()}/../leaf"`), true},
		{"from the include", include, source(`"${path_relative_from_include()}/../leaf"`), true},
		{"the unit wins", include + source(`"../../mid"`), source(`"../../leaf"`), false},
		{"a local of the include", include + source(`"${include.root.locals.base}/leaf"`), "locals {\n  base = \"../..\"\n  other = run_cmd(\"false\")\n}", true},
		{"another file's local", "locals {\n  c = read_terragrunt_config(\"../root.hcl\")\n}\n" + source("local.c.locals.m"), "locals {\n  m = \"../../leaf\"\n}", true},
		{"a query", source(`"../..//leaf?ref=${get_env("V")}"`), "", true},
		{"a file URL", source(`"file://${get_repo_root()}//leaf"`), "", true},
		{"a remote source", source(`"git::https://example.com/r.git//leaf?ref=${get_env("V")}"`), "", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+"-- .git/x --\n-- live/root.hcl --\n"+c.root+"\n-- live/prod/terragrunt.hcl --\n"+c.unit, "")
			if got := x.Units(leaf) != nil; got != c.isOfLeaf || x.UnresolvedCallers(leaf) != nil {
				t.Errorf("the module has the units %v, and the unresolved callers %v", x.Units(leaf), x.UnresolvedCallers(leaf))
			}
		})
	}
}

func TestScriptNaming(t *testing.T) {
	const job = "resource \"null_resource\" \"job\" {}\n"
	for _, c := range []struct{ name, more, want string }{
		{"far away", "-- ops/ci/ship --\n\ntf apply -target=module.mid.module.leaf.null_resource.job", "ops/ci/ship:2"},
		{"from its root", "-- top/Makefile --\nterraform taint 'module.mid[\"a.b\"].module.leaf.null_resource.job[0]'", "top/Makefile:1"},
		{"a name that a variable completes", "-- x.sh --\n-replace=null_resource.j${REST}", "x.sh:1"},
		{"a regular expression", "-- x.sh --\ngrep 'null_resource\\.job'", "x.sh:1"},
		{"in UTF-16", "-- x.ps1 --\n\xfe\xff\x00" + strings.Join(strings.Split("taint null_resource.job", ""), "\x00") + "\x00", "x.ps1:1"},
		{"the type alone", "-- policy/a.rego --\nr.type == \"null_resource\"", "policy/a.rego:1"},
		{"the type, beside another root", "-- other/main.tf --\n-- other/x.sh --\ngrep null_resource", ""},
		{"in UTF-16 with no mark", "-- x.ps1 --\n" + strings.Join(strings.Split("taint null_resource.job", ""), "\x00") + "\x00", "x.ps1:1"},
		{"look-alikes", "-- x.sh --\nmy_null_resource.job null_resource.jobs null_resource.job-2 data.null_resource.job", ""},
		{"prose", "-- README.md --\nnull_resource.job\n-- x.sh --\n# null_resource.job", ""},
		{"a state", "-- top/terraform.tfstate --\nnull_resource.job", ""},
		{"another module's", "-- top/job.tf --\n" + job + "-- top/x.sh --\nterraform taint null_resource.job", ""},
		{"another module's, by -chdir", "-- top/job.tf --\n" + job + "-- x.sh --\nterraform -chdir=top taint null_resource.job", ""},
		{"after cd", "-- top/job.tf --\n" + job + "-- top/x.sh --\ncd ../leaf\nterraform taint null_resource.job", "top/x.sh:2"},
		{"a unit's own file", "-- live/terragrunt.hcl --\nterraform { source = \"../leaf\" }\n-- live/o.tf --\noutput \"o\" { value = null_resource.job.id }", "live/o.tf:1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+job+c.more, "")
			if got := filepath.ToSlash(firstScriptNaming(x, leaf, addr.Resource("null_resource", "job"))); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSparseCheckoutIsADoubt(t *testing.T) {
	testtree.Parse(chain).Enter(t)
	for _, line := range []string{"init -q", "add .", "update-index --skip-worktree top/main.tf"} {
		if out, err := exec.Command("git", strings.Fields(line)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
	if err := os.RemoveAll("top"); err != nil {
		t.Fatal(err)
	}
	tree, err := walk.Find(t.Context(), []string{"leaf/main.tf"}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	callers := NewIndex(tree, func(string) Engine { return "" }).UnresolvedCallers(tree.Roots()[0])
	if len(callers) != 1 || !strings.Contains(callers[0].Why, "sparse checkout hides top") {
		t.Errorf("got %v", callers)
	}
}

func firstScriptNaming(x *Index, dir string, resource addr.Address) string {
	if mentions := x.ScriptsNaming(dir, resource); mentions != nil {
		return x.PlaceOfMention(mentions[0][0])
	}
	return ""
}

func TestIncludedUnits(t *testing.T) {
	const files = "-- leaf/main.tf --\n-- dev/terragrunt.hcl --\nterraform { source = \"../leaf\" }\n-- prod/terragrunt.hcl --\ninclude { path = \"../dev/terragrunt.hcl\" }\n"
	for more, want := range map[string]int{"": 1, "-- dev/.terraform.lock.hcl --": 2, "-- dev/.terragrunt-cache/x --": 2} {
		if x, leaf := index(t, files+more, ""); len(x.Units(leaf)) != want {
			t.Errorf("with %q, got %d units", more, len(x.Units(leaf)))
		}
	}
}

func TestAbsoluteSource(t *testing.T) {
	top := testtree.Parse("-- leaf/main.tf --\n-- other/main.tf --").Enter(t)
	leaf := filepath.Join(top, "leaf")
	testtree.Files{"top/main.tf": fmt.Sprintf("module \"m\" { source = %q }\n", filepath.ToSlash(leaf))}.Write(t)
	tree, err := walk.Find(t.Context(), []string{"."}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	x := NewIndex(tree, func(string) Engine { return "" })
	if named, other := x.UnresolvedCallers(leaf), x.UnresolvedCallers(filepath.Join(top, "other")); len(named) != 1 || other != nil {
		t.Errorf("the module that is named has %v, and the other %v", named, other)
	}
}
