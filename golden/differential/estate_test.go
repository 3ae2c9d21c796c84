package differential

import (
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

var estateResources = flag.Int("estate-resources", 240, "how many null_resources to generate in estates, for each engine")

const unitsPerEstate = 40

const estateRoot = `terraform {
  backend "local" {}
  required_providers {
    null = { source = "hashicorp/null", version = %q }
  }
}

variable "secret" {
  default   = "hunter1"
  sensitive = true
}

variable "text" { default = "a" }

variable "no_text" {
  type    = string
  default = null
}

resource "random_id" "shared" { byte_length = 2 }

resource "random_password" "shared" {
  length  = 4
  special = false
}
`

// TestSafeFixesInEstates applies only the safe fixes. The plan that follows must
// be the one that the original has, and no plan or apply may print a secret that the original hides.
func TestSafeFixesInEstates(t *testing.T) {
	const perEstate = unitsPerEstate * resourcesPerUnit
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		for n := range uint64((*estateResources + perEstate - 1) / perEstate) {
			t.Run(fmt.Sprint("seed", *seed+n), func(t *testing.T) {
				t.Parallel()
				judgeEstate(t, engine, *seed+n)
			})
		}
	})
}

func judgeEstate(t *testing.T, engine enginetest.Engine, seed uint64) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(seed, 2))
	provider := "3.3.0"
	if seed%4 == 0 {
		provider = "3.1.0"
	}
	files := map[string]string{"main.tf": fmt.Sprintf(estateRoot, provider), "v.txt": "x"}
	for i := range unitsPerEstate {
		(&estateUnit{Rand: random, name: fmt.Sprintf("u%03d", i), files: files, hasEnabled: engine.Name == "tofu"}).generate()
	}
	writeAll(t, dir, files)
	engine.Run(t, dir, "init")
	engine.Run(t, dir, "apply", "-auto-approve")
	before := engine.Run(t, dir, "plan", "-refresh=false")

	moved := applySafeFixes(t, engine, dir, unitsPerEstate*resourcesPerUnit/5, "null-resource")
	after := engine.Run(t, dir, "apply", "-auto-approve", "-refresh=false")
	later := engine.Run(t, dir, "plan", "-destroy", "-refresh=false")

	wrong := map[string]string{}
	was, is := plannedIn(before), plannedIn(after)
	for _, name := range slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(is))) {
		// The update that marks a trigger as sensitive again is announced.
		if was[name] != is[name] && (!moved[instanceName.FindString(name)] || was[name] != "" || is[name] != "updated") {
			wrong[unitOf(name)] = fmt.Sprintf("%s was to be %q, and is %q", name, was[name], is[name])
		}
	}
	for what, output := range map[string]string{"the move": after, "a later plan": later} {
		for _, leak := range leaksOfMoved(output, moved) {
			if !strings.Contains(before, "-"+unitOf(leak)) {
				wrong[unitOf(leak)] = what + " prints a secret: " + leak
			}
		}
	}
	for unit, why := range wrong {
		t.Errorf("%s\n%s", why, sourceOf(files, unit))
	}
}

func writeAll(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		write(t, dir, name, text)
	}
}

// applySafeFixes returns the names of the resources that have moved.
func applySafeFixes(t *testing.T, engine enginetest.Engine, dir string, atLeast int, transforms ...string) (moved map[string]bool) {
	proposal, err := propose.Run(t.Context(), propose.Request{Paths: []string{dir}, Only: transforms, SafeOnly: true, Engine: engine.Name})
	must(t, err)
	moved, grades := map[string]bool{}, map[rewrite.Grade]int{}
	for _, result := range proposal.Modules() {
		if result.Problems != nil {
			t.Fatal(result.Problems)
		}
		for _, item := range result.Items {
			grades[item.Grade]++
			moved[item.Address.Name] = item.Applied
		}
		for _, change := range result.Changes {
			must(t, os.WriteFile(change.Path, change.After, 0o644))
		}
	}
	t.Logf("%d safe, %d review, %d manual", grades[rewrite.GradeSafe], grades[rewrite.GradeReview], grades[rewrite.GradeManual])
	if grades[rewrite.GradeSafe] < atLeast {
		t.Error("too few fixes are safe to show anything")
	}
	return moved
}

var (
	plannedLine  = regexp.MustCompile(`(?m)^  # (\S+) (?:will be|must be) (\w+)`)
	instanceName = regexp.MustCompile(`u\d{3}_\d+`)
	secretText   = regexp.MustCompile(`hunter\d-u\d{3}`)
	// subjectLine starts what a plan or a provisioner says about one resource.
	subjectLine = regexp.MustCompile(`^(?:  # )?\S*(?:null_resource|terraform_data)\.(u\d{3}_\d+)`)
)

// plannedIn returns the action on each instance, by the last part of its address, which a move keeps.
func plannedIn(output string) map[string]string {
	planned := map[string]string{}
	for _, match := range plannedLine.FindAllStringSubmatch(output, -1) {
		planned[match[1][strings.LastIndexByte(match[1], '.')+1:]] = match[2]
	}
	return planned
}

// leaksOfMoved returns the lines about moved resources that show a secret.
func leaksOfMoved(output string, moved map[string]bool) (leaks []string) {
	subject := ""
	for line := range strings.Lines(output) {
		if match := subjectLine.FindStringSubmatch(line); match != nil {
			subject = match[1]
		}
		if moved[subject] && secretText.MatchString(line) {
			leaks = append(leaks, subject+": "+strings.TrimSpace(line))
		}
	}
	return leaks
}

func sourceOf(files map[string]string, unit string) (source string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, unit) {
			source += "-- " + name + " --\n" + files[name]
		}
	}
	return source
}
