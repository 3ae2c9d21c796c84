package deployment

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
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
		{"called, with a backend", chain + "terraform {\n  backend \"s3\" {}\n}", true, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("TF_DATA_DIR", "")
			x, leaf := index(t, c.files, "")
			if x.IsRoot(leaf) != c.isRoot || x.IsInUse(leaf) != c.inUse {
				t.Errorf("IsRoot = %v, IsInUse = %v", x.IsRoot(leaf), x.IsInUse(leaf))
			}
		})
	}
}

func TestEngine(t *testing.T) {
	const tofuLock = "-- top/.terraform.lock.hcl --\n# Maintained by \"tofu init\".\n"
	for _, c := range []struct {
		name, more   string
		chosen, want Engine
	}{
		{"no sign", "", "", Terraform},
		{"a .tofu file", "-- leaf/x.tofu --", "", OpenTofu},
		{"a version file above", "-- .opentofu-version --\n1.11.0", "", OpenTofu},
		{"a caller's lock file", tofuLock, "", OpenTofu},
		{"the nearer lock file wins", tofuLock + "-- mid/.terraform.lock.hcl --", "", Terraform},
		{"the user's choice wins", tofuLock, Terraform, Terraform},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, c.chosen)
			if got := x.Engine(leaf); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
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
		{"the other engine's version file", "-- .terraform-version --\n1.5.7", OpenTofu, "1.10", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			x, leaf := index(t, chain+c.more, c.chosen)
			got := x.Supports(leaf, Feature{Terraform: "1.9", OpenTofu: "1.10"})
			named := strings.Contains(filepath.ToSlash(got.Obstacle), c.obstacle) && (got.Obstacle == "") == (c.obstacle == "")
			if got.Floor != c.floor || !named || len(got.Faults) > 0 {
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
