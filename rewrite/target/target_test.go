package target

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest/stub"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/propose"
)

const (
	job       = "resource \"null_resource\" \"a\" {}\n"
	emptyPlan = `{"format_version":"1.2","planned_values":{}}`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// describe puts on one line all that is known of the deployments after their first plans.
func describe(reach *Reach) (text string) {
	for _, t := range reach.Targets {
		text += fmt.Sprintf("%s%v", t.Name, t.Args)
		if t.UnreadVarFiles != nil {
			text += fmt.Sprint(" without ", t.UnreadVarFiles)
		}
		if t.NeedsWorkspace {
			text += " in " + t.Workspace
		}
		text += ": " + cmp.Or(t.Obstacle, "planned") + "; "
	}
	for _, l := range reach.LeftOut {
		text += l.Name + ": " + l.Why + "; "
	}
	for _, result := range reach.Unreached() {
		text += filepath.Base(result.Dir) + " is unreached; "
	}
	return filepath.ToSlash(text + strings.Join(strings.Fields(strings.Join(reach.Suggestions(), "")), " "))
}

func TestDeployments(t *testing.T) {
	const calls = "module \"m\" { source = \"../m\" }\n"
	app := stub.Root("app") + job
	settings := func(blocks ...string) string {
		return "-- .tfmend.hcl --\nroot \"app\" {\n" + strings.Join(blocks, "\n}\nroot \"app\" {\n") + "\n}\n"
	}
	const twoFiles = "variable \"v\" {}\n-- app/a.tfvars --\nv = 1\n-- app/envs/b/b.tfvars --\nv = 2\n-- app/tests/c.tfvars --\nv = 3\n"
	const stack = "-- .git/HEAD --\n-- m/main.tf --\n" + job + "-- units/terragrunt.hcl --\nterraform {\n  source = \"${get_repo_root()}/${values.module}\"\n}\n" +
		"-- live/terragrunt.stack.hcl --\nunit \"app\" {\n  source = \"${get_repo_root()}/units\"\n  path = \"app\"\n  values = { module = \"m\" }\n}\n"
	workspaces := stub.Runner{"workspace": "* default\n  eu\n", "state": stub.State("t.a")}
	for _, c := range []struct {
		name, input string
		answers     stub.Runner
		selection   Selection
		exclude     []string
		want        string // the start of what describe says
	}{
		{name: "a root", input: app, answers: stub.Runner{"workspace": "* default\n"}, want: "app[]: planned; "},
		{name: "the callers of a module", input: stub.Root("a") + calls + stub.Root("b") + calls + stub.Root("c") + "-- m/main.tf --\n" + job, want: "a[]: planned; b[]: planned; "},
		{name: "an excluded caller", input: stub.Root("a") + calls + "-- m/main.tf --\n" + job, exclude: []string{"a"}, want: "a: excluded, so not planned; m is unreached; "},
		{name: "a module that nothing calls", input: "-- m/main.tf --\n" + job, want: "m[]: it is not initialised"},
		{name: "workspaces", input: app, answers: workspaces, want: "app (workspace default)[] in default: planned; app (workspace eu)[] in eu: planned; "},
		{name: "an empty default workspace", input: app, answers: stub.Runner{"workspace": "* default\n  eu\n"}, want: "app (workspace eu)[] in eu: planned; app (workspace default): empty"},
		{name: "--workspace", input: app, answers: workspaces, selection: Selection{Workspaces: []string{"eu"}},
			want: "app (workspace eu)[] in eu: planned; app (workspace default): left out by --workspace; "},
		{name: "a root block for each workspace", input: app + settings(`workspaces = ["eu"]`, `workspaces = ["default"]`), answers: workspaces,
			want: "app (workspace eu)[] in eu: planned; app (workspace default)[] in default: planned; "},
		{name: "a workspace that is not there", input: app + settings(`workspaces = ["us"]`), want: "app (workspace us)[]: its root block names this workspace"},
		{name: "variable files, and then the user's arguments", input: app + "-- app/a.tfvars --\n" + settings(`var_files = ["a.tfvars"]`), selection: Selection{PlanArgs: []string{"-var=v=1"}},
			want: "app[-var-file=a.tfvars -var=v=1]: planned; "},
		{name: "a variable file that is not there", input: app + settings(`var_files = ["a.tfvars"]`), want: "app[]: its root block names the variable file a.tfvars"},
		{name: "two root blocks", input: app + "-- app/a.tfvars --\n-- app/b.tfvars --\n" + settings(`var_files = ["a.tfvars"]`, `var_files = ["b.tfvars"]`),
			want: "app [a.tfvars][-var-file=a.tfvars]: planned; app [b.tfvars][-var-file=b.tfvars]: planned; "},
		{name: "a variable file that no plan gets", input: app + twoFiles, selection: Selection{PlanArgs: []string{"-var-file", "a.tfvars"}}, want: "app[-var-file a.tfvars] without [envs/b/b.tfvars]: planned"},
		{name: "one beside a file that is passed", input: app + "variable \"v\" {}\n-- vars/a.tfvars --\nv = 1\n-- vars/b.tfvars --\nv = 2\n", selection: Selection{PlanArgs: []string{"-var-file=../vars/a.tfvars"}},
			want: "app[-var-file=../vars/a.tfvars] without [../vars/b.tfvars]: planned"},
		{name: "each file has a root block", input: app + twoFiles + settings(`var_files = ["a.tfvars"]`, `var_files = ["envs/b/b.tfvars"]`), want: "app [a.tfvars][-var-file=a.tfvars]: planned; app [envs"},
		{name: "the file of a workspace that is left out", input: app + "variable \"v\" {}\n-- app/eu.tfvars --\nv = 1\n", answers: workspaces, selection: Selection{Workspaces: []string{"default"}},
			want: "app (workspace default)[] in default: planned; app (workspace eu): left out by --workspace; "},
		{name: "a stack that is not generated", input: stack, want: "live/.terragrunt-stack/app[]: its stack has not generated it. Run `terragrunt stack generate` in live; "},
		{name: "a stack that is generated", input: stack + "-- live/.terragrunt-stack/app/terragrunt.hcl --\n", answers: stub.Runner{"workspace": "* default\n"}, want: "live/.terragrunt-stack/app[]: planned; "},
		{name: "a stack within a stack", input: strings.Replace(stack, "-- live/", "-- stacks/", 1) + "-- live/terragrunt.stack.hcl --\nstack \"s\" {\n  source = \"../stacks\"\n  path = \"s\"\n}\n",
			want: "live/.terragrunt-stack/s/.terragrunt-stack/app[]: its stack has not generated it. Run `terragrunt stack generate` in live; "},
		{name: "a stack with a remote template", input: app + "-- live/terragrunt.stack.hcl --\nunit \"u\" {\n  source = \"git::https://example.com/u.git\"\n  path = \"u\"\n}\n",
			want: "app[]: planned; live/.terragrunt-stack/u[]: its stack has not generated it. Run `terragrunt stack generate` in live; "},
		{name: "a lock", input: app, answers: stub.Runner{"plan": "Error: Error acquiring the state lock"}, want: "app[]: its state could not be locked"},
		{name: "a lack of variables", input: app + "variable \"v\" {}\n-- app/prod.tfvars --\nv = 1\n", answers: stub.Runner{"plan": "Error: No value for required variable"},
			want: `app[] without [prod.tfvars]: its plan fails before the fix, because it lacks variables. Name its variable files in a root block, or pass them after --; root "app" { var_files = ["prod.tfvars"] }`},
		{name: "a fault on a line that a fix edits", input: app + "-- app/o.tf --\noutput \"o\" {\n  value = null_resource.a.id\n}\n",
			answers: stub.Runner{"plan": "Error: Invalid\n\n  on o.tf line 2:"}, want: "app[]: planned; "},
		{name: "a fault on another line", input: app, answers: stub.Runner{"plan": "Error: Invalid\n\n  on main.tf line 2:"}, want: "app[]: its plan fails before the fix, for a reason"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testtree.Parse(c.input).Enter(t)
			proposer, err := propose.New(t.Context(), propose.Request{Exclude: c.exclude})
			must(t, err)
			proposal, err := proposer.Propose(t.Context(), nil)
			must(t, err)
			reach, err := Find(proposer, proposer.ChangedModules(proposal), c.selection)
			must(t, err)
			runner := stub.Runner{"show": emptyPlan}
			maps.Copy(runner, c.answers)
			must(t, Planner{Runner: runner, Say: func(string) {}}.Baseline(t.Context(), reach, ""))
			if got := describe(reach); !strings.HasPrefix(got, c.want) || strings.HasSuffix(c.want, "; ") && got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}
