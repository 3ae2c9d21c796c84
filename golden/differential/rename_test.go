package differential

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

var renamedEstates = flag.Uint64("renamed-estates", 1, "how many estates to rename for each engine, and three times as many without one")

// TestRenamedEstatePlansNothing renames every symbol, applies the moves, and renames every symbol back.
func TestRenamedEstatePlansNothing(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		for n := range *renamedEstates {
			t.Run(fmt.Sprint("seed", *seed+n), func(t *testing.T) {
				t.Parallel()
				e, dir := layNamedEstate(t, *seed+n)
				engine.Run(t, dir, "init")
				engine.Apply(t, dir)
				for _, isBack := range []bool{false, true} {
					before := outputs(t, dir)
					want, wantOutputs := enginetest.Changes{}, map[string]string{}
					for _, move := range e.renameAll(t, dir, isBack) {
						want[move.From.String()], want[move.To.String()], wantOutputs[move.To.Name] = "delete", "create", before[move.From.Name]
					}
					engine.Run(t, dir, "get")
					if diff := cmp.Diff(want, engine.Apply(t, dir)) + cmp.Diff(wantOutputs, outputs(t, dir)); diff != "" {
						t.Fatalf("only the names of the root's outputs may change (back: %t):\n%s", isBack, diff)
					}
				}
			})
		}
	})
}

var movedBlocks = regexp.MustCompile(`\n?moved \{\n.*\n.*\n\}\n|,\n  "moved": \[.*\]`)

func TestRenamingBackLeavesOnlyMovedBlocks(t *testing.T) {
	for n := range 3 * *renamedEstates {
		t.Run(fmt.Sprint("seed", *seed+n), func(t *testing.T) {
			t.Parallel()
			e, dir := layNamedEstate(t, *seed+n)
			e.renameAll(t, dir, false)
			e.renameAll(t, dir, true)
			for name, want := range e.files {
				got, err := os.ReadFile(filepath.Join(dir, name))
				must(t, err)
				if diff := cmp.Diff(movedBlocks.ReplaceAllString(want, ""), movedBlocks.ReplaceAllString(string(got), "")); diff != "" {
					t.Errorf("%s (-first +last):\n%s", name, diff)
				}
			}
		})
	}
}

func layNamedEstate(t *testing.T, seed uint64) (_ *namedEstate, dir string) {
	e, dir := newNamedEstate(seed), t.TempDir()
	writeAll(t, dir, e.files)
	if out, err := exec.Command("git", "init", "--quiet", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return e, dir
}

// renameAll takes the symbols in a random order, and returns what became of the root's outputs. Only those may be review.
func (e *namedEstate) renameAll(t *testing.T, top string, isBack bool) (rootOutputs []addr.Move) {
	symbols := slices.Clone(e.symbols)
	e.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	for _, s := range symbols {
		rename, grade := transforms.Rename{From: s.Address, To: s.Address}, rewrite.GradeSafe
		if rename.To.Name += "_renamed"; isBack {
			rename.From, rename.To = rename.To, rename.From
		}
		if s.dir == "." && s.Kind == addr.KindOutput {
			grade, rootOutputs = rewrite.GradeReview, append(rootOutputs, addr.Move{From: rename.From, To: rename.To})
		}
		proposal, err := propose.Run(t.Context(), propose.Request{Paths: []string{filepath.Join(top, s.dir)}, CustomTransform: new(rename.Transform()), OneModule: true})
		must(t, err)
		result := proposal.Modules()[0]
		if len(result.Items) != 1 || result.Items[0].Grade != grade || !result.Items[0].Applied {
			t.Fatalf("%s in %s is not one %s fix: %v, %v", rename.From, s.dir, grade, result.Items, result.Problems)
		}
		for _, change := range result.Changes {
			must(t, os.WriteFile(change.Path, change.Content(), 0o644))
		}
	}
	return rootOutputs
}
