package status

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest/replay"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
)

const (
	declared = "terraform {\n  required_providers {\n    null = { source = \"hashicorp/null\" }\n  }\n}\n"
	old      = "resource \"null_resource\" \"a\" {}\n"
	moved    = "resource \"terraform_data\" \"a\" {}\nmoved {\n  from = null_resource.a\n  to   = terraform_data.a\n}\n"
	template = "data \"template_file\" \"t\" {\n  template = \"a\"\n}\n"
	locked   = "-- .terraform.lock.hcl --\nprovider \"example.com/hashicorp/null\" {\n  version = \"3.3.0\"\n}\n"
	calls    = "module \"m\" {\n  source = \"./m\"\n  count  = 2\n}\n-- m/main.tf --\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// describe puts on one line what a report says about its deployments.
func describe(report Report) (text string) {
	for _, d := range report.Deployments {
		text += fmt.Sprintf("%s: unknown=%t moves=%v", d.Name, d.Unknown != "", d.Moves)
		for _, need := range d.Needs {
			text += fmt.Sprintf(" %s=%v%v%v", need.Provider, need.Code, need.Declared, need.State)
		}
		text += "; "
	}
	return filepath.ToSlash(text)
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, input string
		applied     string // if it is not the input; "-" for never
		workspace   string // applied with the old code
		isUnlocked  bool
		says, next  string
	}{
		{name: "old code", input: declared + old, says: "moves=[] null=[main.tf:6][main.tf:3][null_resource.a]", next: "tfmend fix --verify --only null-resource"},
		{name: "a template", input: template, says: "template=[main.tf:1][][data.template_file.t]", next: "tfmend fix --verify --only null-resource,legacy"},
		{name: "a move is not applied", input: calls + moved, applied: calls + old, says: "moves=[{module.m.null_resource.a module.m.terraform_data.a}]", next: "terraform apply"},
		{name: "one workspace lags", input: moved, workspace: "eu", says: "(workspace default): unknown=false moves=[]", next: "TF_WORKSPACE=eu terraform apply"},
		{name: "a state holds a data source", input: moved, applied: moved + template, says: "template=[][][data.template_file.t]", next: "terraform apply"},
		{name: "a declaration is left", input: declared + moved, says: "null=[][main.tf:3][]", next: "tfmend fix --verify --only null-provider"},
		{name: "a lock file is left", input: moved + locked, applied: moved, says: "null=[][][]", next: "terraform init"},
		{name: "a script is left", input: moved + "-- run.sh --\nterraform taint null_resource.a\n", next: "tfmend fix --only script-addresses"},
		{name: "a manual finding is left", input: "resource \"null_resource\" \"sam_metadata_a\" {}\n", next: "tfmend check --only null-resource,legacy,null-provider,template-provider"},
		{name: "not initialised", input: moved + "terraform {\n  backend \"local\" {}\n}\n", applied: "-", says: "unknown=true", next: "terraform init"},
		{name: "initialised by Terraform 0.13", input: old + "-- .terraform/plugins/selections.json --\n{}\n", applied: old, isUnlocked: true, next: "terraform init"},
		{name: "done", input: moved, says: ".: unknown=false moves=[]; "},
	} {
		t.Run(c.name, func(t *testing.T) {
			runner := replay.Enter(t, testtree.Parse(old))
			if c.workspace != "" {
				runner.Init(".")
				runner.ApplyWorkspace(".", c.workspace)
			}
			if c.applied != "-" {
				testtree.Parse(cmp.Or(c.applied, c.input)).Write(t)
				runner.Apply(".")
			}
			testtree.Parse(c.input).Write(t)
			if c.isUnlocked {
				must(t, os.RemoveAll(".terraform.lock.hcl"))
			}
			proposer, err := propose.New(t.Context(), Request(propose.Request{}))
			must(t, err)
			report, err := Read(t.Context(), target.Planner{Runner: runner, Say: func(string) {}}, proposer, target.Selection{})
			must(t, err)
			if got := describe(report); !strings.Contains(got, c.says) || report.Next.Command != c.next || report.Next.IsLeft() != (c.next != "") {
				t.Errorf("got %s\nand next %+v\nwant %s\nand next %s", got, report.Next, c.says, c.next)
			}
		})
	}
}
