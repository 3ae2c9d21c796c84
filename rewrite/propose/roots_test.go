package propose

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
)

func TestEngineVersionIsAPin(t *testing.T) {
	const app = "-- app/main.tf --\n" + job
	const root = "-- envs/prod/main.tf --\nmodule \"app\" { source = \"../../app\" }\n"
	const unit = "-- envs/prod/terragrunt.hcl --\nterraform { source = \"../../app\" }\n"
	const manual, safe = "manual null-resource app/main.tf", "safe null-resource app/main.tf; changes app/main.tf"
	pin := func(dir, glob, version string) string {
		return "-- " + dir + ".tfmend.hcl --\nroot \"" + glob + "\" { engine_version = \"" + version + "\" }\n"
	}
	for _, c := range []struct{ name, input, want string }{
		{"of a caller", root + pin("", "envs/*", "1.5.7"), manual},
		{"of a unit", unit + pin("", "envs/*", "1.5"), manual},
		{"new enough", root + pin("", "envs/*", "1.9"), safe},
		{"too old for OpenTofu", root + pin("", "envs/*", "1.9") + "engine = \"tofu\"\n", manual},
		{"a called module is no root", root + pin("", "app", "1.5.7"), safe},
		{"the nearest file wins", root + pin("", "envs/*", "1.5.7") + pin("envs/prod/", ".", "1.12.0"), safe},
		{"a mistake may hide one", root + pin("envs/prod/", ".", "old"), "error envs/prod/.tfmend.hcl:1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testtree.Parse(app + c.input).Enter(t)
			proposal, err := Run(t.Context(), Request{Paths: []string{"app"}})
			must(t, err)
			if got := strings.Join(outline(proposal), "; "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAPinAloneAddsNoDeployment(t *testing.T) {
	testtree.Parse(job + "-- .tfmend.hcl --\nroot \".\" { engine_version = \"1.9\" }\nroot \"**\" { workspaces = [\"eu\"] }\n").Enter(t)
	p, err := New(t.Context(), Request{})
	must(t, err)
	blocks, err := p.RootBlocks(p.Tree.Roots()[0])
	must(t, err)
	if len(blocks) != 1 || blocks[0].Glob != "**" {
		t.Errorf("got %v, want the block with workspaces alone", blocks)
	}
}
