package verify

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest/stub"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/transforms"
)

// planOf is a plan of a root whose state and configuration hold some resources, to which it does nothing.
// An address with ":update" after it is updated.
func planOf(addresses ...string) string {
	var resources, changes []string
	for _, written := range addresses {
		text, action, _ := strings.Cut(written, ":")
		r, _ := addr.Parse(text)
		fields := fmt.Sprintf(`"address":%q,"mode":"managed","type":%q,"name":%q`, text, r.Type, r.Name)
		resources = append(resources, "{"+fields+"}")
		if r.Type == "terraform_data" {
			fields += `,"previous_address":"null_resource.` + r.Name + `"`
		}
		changes = append(changes, fmt.Sprintf(`{%s,"change":{"actions":[%q],"before":{"v":""},"after":{"v":%q}}}`, fields, cmp.Or(action, "no-op"), action))
	}
	root := `{"root_module":{"resources":[` + strings.Join(resources, ",") + `]}}`
	return `{"format_version":"1.2","configuration":` + root + `,"prior_state":{"format_version":"1.0","values":` + root + `},"resource_changes":[` + strings.Join(changes, ",") + `]}`
}

func saying(field, plan string) string { return strings.Replace(plan, "{", "{"+field+",", 1) }

func saysWhy(plan string) string {
	return strings.ReplaceAll(plan, `"change":`, `"action_reason":"delete_because_count_index","change":`)
}

// twoPlans answers the first and the second plan. Each is a plan or an error.
type twoPlans struct {
	stub.Runner
	plans []string
}

func (r *twoPlans) Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error) {
	if args[0] == "plan" {
		r.Runner["plan"], r.Runner["show"], r.plans = r.plans[0], r.plans[0], r.plans[1:]
	}
	return r.Runner.Run(ctx, d, args...)
}

func TestVerdictsOnWrittenPlans(t *testing.T) {
	const (
		bare, other = "resource \"null_resource\" \"a\" {}\n", "resource \"null_resource\" \"b\" {}\n"
		declared    = "terraform {\n  required_providers {\n    null = { source = \"hashicorp/null\" }\n  }\n}\n"
		needsInit   = "Error: Inconsistent dependency lock file"
		cloudInit   = "data \"template_cloudinit_config\" \"c\" {}\n"
		template    = "data \"template_file\" \"t\" { template = \"a\" }\n"
		// A plan settles the doubt about this one.
		doubtful = "resource \"null_resource\" \"a\" {\n  triggers = { (timestamp()) = sensitive(1) }\n}\n"
	)
	root := stub.Root(".")
	before, after := planOf("null_resource.a"), planOf("terraform_data.a")
	two := planOf("null_resource.a", "null_resource.b", "t.user")
	removal, legacy := propose.Request{With: []string{"null-provider"}}, propose.Request{With: []string{"template-file"}}
	for _, c := range []struct {
		testCase
		before, after, state string
	}{
		{testCase{name: "a doubt is settled", input: root + doubtful, verdicts: ".=proven", says: "[] ", settled: 1}, before, after, ""},
		{testCase{name: "another backend may have a state", input: strings.Replace(root, "{}", `{"backend":{"config":{"region":"eu"}}}`, 1) + doubtful,
			verdicts: ".=proven", says: "is partial"}, before, after, ""},
		{testCase{name: "variable files", input: root + bare + "variable \"v\" {}\n-- prod.tfvars --\nv = 1\n", verdicts: ".=unproven", says: "no plan used prod.tfvars"}, before, after, ""},
		{testCase{name: "a variable file that is excluded", input: root + bare + "variable \"v\" {}\n-- x.tfvars --\nv = 1\n", request: propose.Request{Exclude: []string{"x.tfvars"}}, verdicts: ".=proven"}, before, after, ""},
		{testCase{name: "both plans delete it", input: root + bare, verdicts: ".=unproven", says: "its plans delete terraform_data.a"},
			saysWhy(planOf("null_resource.a:delete")), saysWhy(planOf("terraform_data.a:delete")), ""},
		{testCase{name: "a state of data sources", input: root + template, request: legacy, verdicts: ".=proven"}, planOf(), planOf(), stub.State("data.template_file.t")},
		{testCase{name: "no state at all", input: root + template, request: legacy, verdicts: ".=unproven", says: "it has no state"}, planOf(), planOf(), ""},
		{testCase{name: "a root with a state is excluded", input: stub.Root("prod") + "module \"m\" { source = \"../\" }\n" + root + doubtful, request: propose.Request{Exclude: []string{"prod"}},
			verdicts: ".=proven", says: "prod: excluded"}, before, after, ""},
		{testCase{name: "the first plan is incomplete", input: root + bare, verdicts: ".=unproven", says: "leaves resources out"}, saying(`"complete":false`, before), after, ""},
		{testCase{name: "the second plan is incomplete", input: root + bare, verdicts: ".=unproven", says: "leaves resources out"}, before, saying(`"complete":false`, after), ""},
		{testCase{name: "the plans lack the module", input: root + "module \"m\" { source = \"./m\" }\n-- m/main.tf --\n" + bare, verdicts: ".=unproven", says: "does not include the module"}, planOf("t.a"), planOf("t.a"), ""},
		{testCase{name: "the fix needs init", input: root + bare, verdicts: ".=failed", says: "worked before the fix"}, before, needsInit, ""},
		{testCase{name: "a new provider needs init", input: root + cloudInit, request: legacy, verdicts: ".=unproven", says: "the cloudinit provider"}, planOf("t.a"), needsInit, ""},
		{testCase{name: "a new provider, and another fault", input: root + cloudInit, request: legacy, verdicts: ".=failed"}, planOf("t.a"), "Error: Invalid", ""},
		{testCase{name: "no plan at all", input: root + bare, verdicts: ".=unproven", says: "neither before"}, "Error: Invalid\n\n  on main.tf line 7:", "Error: Invalid", ""},

		{testCase{name: "a provider goes, and the state cannot be read", input: root + declared, request: removal, verdicts: ".=unproven", says: "cannot be read"}, planOf("t.a"), planOf("t.a"), "Error: Denied"},
		{testCase{name: "a provider goes with its last resource", input: root + declared + bare, request: removal, verdicts: ".=failed", says: "still needs the null"}, before, after, stub.State("null_resource.a")},
		{testCase{name: "a provider goes that only a remote module uses", input: root + declared, request: removal, verdicts: ".=proven", settled: 1},
			strings.Replace(planOf("t.a"), `"root_module":{`, `"root_module":{"module_calls":{"r":{"source":"a/b/c","module":{"resources":[{"mode":"managed","type":"null_resource","name":"a"}]}}},`, 1),
			planOf("t.a"), stub.State("module.r.null_resource.a")},

		{testCase{name: "the fix of the resource that differs", input: root + bare + other, verdicts: ".=failed", says: "update (v) <- null-resource:8."},
			two, planOf("terraform_data.a", "terraform_data.b:update", "t.user"), ""},
		{testCase{name: "the fix of what it refers to", input: root + bare + other + "resource \"t\" \"user\" { v = [var.v, null_resource.b.id] }\n", verdicts: ".=failed", says: "t.user: update (v) <- null-resource:8."},
			two, planOf("terraform_data.a", "terraform_data.b", "t.user:update"), ""},
		{testCase{name: "the fix of another resource that differs", input: root + bare + other, verdicts: ".=failed", says: "t.user: update (v) <- null-resource:8."},
			two, planOf("terraform_data.a", "terraform_data.b:update", "t.user:update"), ""},
		{testCase{name: "each of two that differ", input: root + bare + other, verdicts: ".=failed", says: "terraform_data.b: update (v) <- null-resource:8."},
			two, planOf("terraform_data.a:update", "terraform_data.b:update", "t.user"), ""},
		{testCase{name: "a review fix before a safe one", input: root + other + doubtful, verdicts: ".=failed", says: "t.user: update (v) <- null-resource:8."},
			two, planOf("terraform_data.a", "terraform_data.b", "t.user:update"), ""},
		{testCase{name: "a few of many", input: root + bare + other + strings.Replace(bare, `"a"`, `"c"`, 1) + strings.Replace(bare, `"a"`, `"d"`, 1), verdicts: ".=failed", says: ":8 <- null-resource:9."},
			two, "Error: Invalid", ""},
		{testCase{name: "an error that names a resource", input: root + bare + other, verdicts: ".=failed", says: "\n <- null-resource:8."}, two, "Error: Invalid\n\n  with terraform_data.b,", ""},
		{testCase{name: "an error that quotes a block", input: root + bare + other, verdicts: ".=failed", says: "\n <- null-resource:8."}, two, `Error: in resource "terraform_data" "b"`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("TFMEND_CACHE_DIR", t.TempDir())
			testtree.Parse(c.input).Enter(t)
			proposer, err := propose.New(t.Context(), c.request)
			must(t, err)
			proposal, err := proposer.Propose(t.Context(), nil)
			must(t, err)
			files, err := store.Lock("fix", ".")
			must(t, err)
			defer files.Unlock()
			planner := target.Planner{Runner: &twoPlans{stub.Runner{"state": c.state}, []string{c.before, c.after}}, Say: func(string) {}}
			result, err := Write(t.Context(), planner, proposer, proposal, files, Options{})
			c.expectVerdicts(t, result.Proof, err)
			if result.Kept != (c.verdicts == ".=proven") {
				t.Errorf("Kept = %v", result.Kept)
			}
		})
	}
}

func TestWhatSavedPlansCannotShow(t *testing.T) {
	whole := planOf("t.a")
	for _, c := range []struct{ before, after, want string }{
		{whole, whole, ""},
		{saying(`"errored":true,"complete":false`, whole), whole, "judged_alone"},
		{saying(`"complete":false`, whole), whole, "incomplete"},
		{whole, saying(`"complete":false`, whole), "incomplete"},
		{planOf(), planOf(), "no_state"},
	} {
		testtree.Files{"before.json": c.before, "after.json": c.after}.Enter(t)
		comparison, err := CompareFiles("before.json", "after.json", transforms.Expected, nil)
		must(t, err)
		var got string
		for _, warning := range comparison.Warnings {
			got += warning.Code
		}
		if got != c.want {
			t.Errorf("got the warnings %q, want %q", got, c.want)
		}
	}
}
