package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
)

var (
	resources = flag.Int("resources", 300, "how many null_resources to generate for each engine")
	seed      = flag.Uint64("seed", 1, "the seed of the first module; each further one takes the next")
)

// perModule is small because an apply is quadratic in the size of its state.
const perModule = 100

func TestMigratedPlansAsTheOriginal(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		for n := range uint64((*resources + perModule - 1) / perModule) {
			t.Run(fmt.Sprint("seed", *seed+n), func(t *testing.T) {
				t.Parallel()
				compare(t, engine, validUnits(t, engine, rand.New(rand.NewPCG(*seed+n, 0))), (*seed+n)%2 == 0)
			})
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

// laterValues are the files of later plans, each with more of the variables changed.
var laterValues = []string{"some.tfvars", "all.tfvars"}

func newModule(t *testing.T) string {
	dir := t.TempDir()
	declared := "variable \"secret\" {\n  default   = \"one\"\n  sensitive = true\n}\n"
	some, all := "", "secret = \"two\"\n"
	for i, v := range variables {
		declared += fmt.Sprintf("variable %q {\n  type    = %s\n  default = %s\n}\n", v.name, v.constraint, v.first)
		if all += v.name + " = " + v.later + "\n"; i%2 == 0 {
			some += v.name + " = " + v.later + "\n"
		}
	}
	write(t, dir, "variables.tf", declared)
	write(t, dir, laterValues[0], some)
	write(t, dir, laterValues[1], all)
	return dir
}

// validUnits generates units, and keeps those whose values the engine can evaluate.
func validUnits(t *testing.T, engine enginetest.Engine, random *rand.Rand) map[string]*unit {
	dir, units := newModule(t), map[string]*unit{}
	var probes strings.Builder
	for i := range 5 * perModule / 2 {
		u := newUnit(random, fmt.Sprintf("u%03d", i))
		units[u.name] = u
		// A plan leaves out an output that is null.
		fmt.Fprintf(&probes, "output %q {\n  value = can([%s]) ? null : \"invalid\"\n}\n", u.name, strings.Join(u.probes, ", "))
	}
	write(t, dir, "probes.tf", probes.String())
	for _, flags := range [][]string{nil, {"-var-file", laterValues[0]}, {"-var-file", laterValues[1]}} {
		for address := range engine.Plan(t, dir, flags...) {
			delete(units, unitOf(address))
		}
	}
	if len(units) < perModule {
		t.Fatalf("only %d units are valid", len(units))
	}
	for _, name := range slices.Sorted(maps.Keys(units))[perModule:] {
		delete(units, name)
	}
	return units
}

var unitName = regexp.MustCompile(`u\d{3}`)

func unitOf(address string) string { return unitName.FindString(address) }

// trial is a module in its two versions, each with a state.
type trial struct {
	*testing.T
	original, migrated string
	judged             map[string]*unit
}

func compare(t *testing.T, engine enginetest.Engine, units map[string]*unit, isRoot bool) {
	tr := trial{t, newModule(t), t.TempDir(), units}
	for name, u := range units {
		write(t, tr.original, name+".tf", u.code)
	}
	if isRoot { // where variables are provably not sensitive
		write(t, tr.original, "backend.tf", "terraform {\n  backend \"local\" {}\n}\n")
	}
	engine.Run(t, tr.original, "init")
	// Validation takes the variables as unknown, and so rejects a few more.
	if faults, err := engine.Try(tr.original, "validate"); err != nil {
		for _, name := range unitName.FindAllString(faults, -1) {
			write(t, tr.original, name+".tf", "")
			delete(units, name)
		}
	}
	engine.Apply(t, tr.original)
	must(t, os.CopyFS(tr.migrated, os.DirFS(tr.original)))
	tr.migrate(engine)

	first := engine.Apply(t, tr.migrated)
	maps.DeleteFunc(first, func(address, action string) bool {
		u := units[unitOf(address)]
		moved, _, _ := strings.Cut(address, "[")
		return u != nil && u.secret && action == "update" && moved == "terraform_data."+u.name
	})
	tr.expectSame("the first plan", nil, actions(first))
	tr.expectSame("the outputs", tr.outputs(tr.original), tr.outputs(tr.migrated))
	for _, file := range laterValues {
		later := func(dir string) enginetest.Changes { return engine.Plan(t, dir, "-refresh=false", "-var-file", file) }
		original := later(tr.original)
		for address, action := range original {
			// The null provider overlooks a change that only adds nothing: null to {},
			// or a key whose value is null. terraform_data cannot, as the docs say.
			if strings.HasPrefix(address, "null_resource.") && action == "update" {
				delete(tr.judged, unitOf(address))
			}
		}
		tr.expectSame("the plan with "+file, actions(original), actions(later(tr.migrated)))
	}
	t.Logf("%d units judged to the end", len(tr.judged))
}

// migrate fixes the copy. A review fix is judged as a safe one, unless its
// condition is known to hold: the value is sensitive, or a dead key wakes.
func (tr trial) migrate(engine enginetest.Engine) {
	request := propose.Request{Paths: []string{tr.migrated}, Only: []string{"null-resource"}, Engine: engine.Name}
	proposal, err := propose.Run(tr.Context(), request)
	must(tr.T, err)
	grades := map[rewrite.Grade]int{}
	for _, result := range proposal.Results() {
		if result.Problems != nil {
			tr.Fatal(result.Problems)
		}
		for _, item := range result.Items {
			grades[item.Grade]++
			if u := tr.judged[unitOf(item.Address.String())]; u != nil && item.Grade == rewrite.GradeReview && (u.secret || u.wakes) {
				delete(tr.judged, u.name)
			}
		}
		for _, change := range result.Changes {
			must(tr.T, os.WriteFile(change.Path, change.After, 0o644))
		}
	}
	tr.Logf("%d safe, %d review, %d manual; %d judged", grades[rewrite.GradeSafe], grades[rewrite.GradeReview], grades[rewrite.GradeManual], len(tr.judged))
	if grades[rewrite.GradeSafe] < perModule/2 || len(tr.judged) < perModule*3/4 {
		tr.Error("too few resources are migrated and judged to show anything")
	}
}

// actions leaves out the outputs, and the types that tell the two versions apart.
func actions(changes enginetest.Changes) map[string]string {
	byName := map[string]string{}
	for address, action := range changes {
		if kind, name, _ := strings.Cut(address, "."); kind != "output" {
			byName[name] = action
		}
	}
	return byName
}

// outputs returns the value and the exact type of each output.
func outputs(t *testing.T, dir string) map[string]string {
	data, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
	must(t, err)
	var state struct{ Outputs map[string]json.RawMessage }
	must(t, json.Unmarshal(data, &state))
	found := map[string]string{}
	for name, output := range state.Outputs {
		found[name] = strings.Join(strings.Fields(string(output)), "")
	}
	return found
}

// outputs allows for one known difference: a sensitive null cannot be given
// back its element type, so it leaves as a null map(dynamic).
func (tr trial) outputs(dir string) map[string]string {
	found := outputs(tr.T, dir)
	for name, output := range found {
		if u := tr.judged[unitOf(name)]; u != nil && u.secret && strings.Contains(output, "null") {
			found[name] = strings.ReplaceAll(output, `["map","dynamic"]`, `["map","string"]`)
		}
	}
	return found
}

// expectSame reports each unit once, since its states differ from then on.
func (tr trial) expectSame(what string, want, got map[string]string) {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		if u := tr.judged[unitOf(name)]; u != nil && want[name] != got[name] {
			migrated, err := os.ReadFile(filepath.Join(tr.migrated, u.name+".tf"))
			must(tr.T, err)
			tr.Errorf("%s: %s\nwant %s\n got %s\n%s", what, name, want[name], got[name], migrated)
			delete(tr.judged, u.name)
		}
	}
}
