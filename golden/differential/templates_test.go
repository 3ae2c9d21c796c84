package differential

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
)

var templates = flag.Int("templates", 200, "how many templates to render through the provider on each engine")

// TestTemplatesRenderAlike renders generated templates through the real
// provider, and expects the same value and type from each safe fix.
func TestTemplatesRenderAlike(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		var total tally
		for n := *seed; total.rendered < *templates && !t.Failed(); n++ {
			compareTemplates(t, engine, n, &total)
		}
		t.Logf("%d rendered: %d safe, %d review of which %d differ, %d manual", total.rendered,
			total.grades[rewrite.GradeSafe], total.grades[rewrite.GradeReview], total.reviewsThatDiffer, total.grades[rewrite.GradeManual])
		if total.grades[rewrite.GradeSafe] < total.rendered/2 {
			t.Error("too few fixes are safe to show anything")
		}
	})
}

type tally struct {
	rendered, reviewsThatDiffer int
	grades                      [rewrite.GradeManual + 1]int
}

const templatesPerModule = 125

func compareTemplates(t *testing.T, engine enginetest.Engine, seed uint64, total *tally) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(seed, 1))
	write(t, dir, "variables.tf", templateInputs)
	before := map[string]string{}
	for i := range templatesPerModule {
		name := fmt.Sprintf("u%03d", i)
		code, file := newTemplate(random, name)
		before[name] = code + "\n# " + name + ".tpl: " + fmt.Sprintf("%q", file)
		write(t, dir, name+".tf", code)
		write(t, dir, name+".tpl", file)
	}
	engine.Run(t, dir, "init")
	for _, name := range applyWithoutFailures(t, engine, dir) {
		delete(before, name) // the provider rejects it
	}
	want := outputs(t, dir)
	total.rendered += len(before)

	grades := fixTemplates(t, engine, dir)
	for _, name := range applyWithoutFailures(t, engine, dir) {
		t.Logf("seed %d: the %s fix of %s does not plan", seed, grades[name], name)
	}
	got := outputs(t, dir)
	for name, code := range before {
		grade, isFound := grades[name]
		total.grades[grade]++
		switch {
		case !isFound || want[name] == "":
			t.Errorf("seed %d: no finding or no output for\n%s", seed, code)
		case want[name] == got[name]:
		case grade == rewrite.GradeReview:
			total.reviewsThatDiffer++
		default:
			t.Errorf("seed %d: want %s\n got %s\n%s\n%s", seed, want[name], got[name], code, readOrEmpty(filepath.Join(dir, name+".fixed")))
		}
	}
}

func readOrEmpty(path string) []byte {
	content, _ := os.ReadFile(path) // only for a message
	return content
}

var failingFile = regexp.MustCompile(`on (u\d{3})\.tf line`)

// applyWithoutFailures removes the files that the engine rejects until it applies, and returns their names.
func applyWithoutFailures(t *testing.T, engine enginetest.Engine, dir string) (removed []string) {
	for {
		out, err := engine.Try(dir, "apply", "-auto-approve")
		if err == nil {
			return removed
		}
		failing := failingFile.FindAllStringSubmatch(out, -1)
		if failing == nil || strings.Contains(out, "panic:") {
			t.Fatalf("%v\n%s", err, out)
		}
		for _, match := range failing {
			if os.Remove(filepath.Join(dir, match[1]+".tf")) == nil { // a file may be named twice
				removed = append(removed, match[1])
			}
		}
	}
}

// fixTemplates applies every fix, and keeps a copy of each result for messages.
func fixTemplates(t *testing.T, engine enginetest.Engine, dir string) map[string]rewrite.Grade {
	proposal, err := propose.Run(t.Context(), propose.Request{Paths: []string{dir}, Only: []string{"template-file"}, Engine: engine.Name})
	must(t, err)
	grades := map[string]rewrite.Grade{}
	for _, result := range proposal.Modules() {
		if result.Problems != nil {
			t.Fatal(result.Problems)
		}
		for _, item := range result.Items {
			grades[item.Address.Name] = item.Grade
		}
		for _, change := range result.Changes {
			name := filepath.Base(change.Path)
			write(t, dir, name, string(change.After))
			write(t, dir, strings.TrimSuffix(name, ".tf")+".fixed", string(change.After))
		}
	}
	return grades
}
