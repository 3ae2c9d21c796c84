// Package replay is an engine.Runner that answers from a recording, so that tests
// of what tfmend makes of plans need no engine. With -record, it asks the real
// engine and writes the recording.
package replay

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/engine"
)

var record = flag.Bool("record", false, "ask the real engine, and rewrite the recordings of the tests that run")

const howToRecord = `if that is intended, load . "$(.ci/tools)" and run this test with -record`

// Runner answers for one test. A question is a deployment, a command and the
// configuration on disk. The test fails if it asks one that is not recorded, or
// leaves a recorded one out.
type Runner struct {
	t    *testing.T
	path string // of the recording
	top  string

	mu      sync.Mutex
	answers map[string]answer // by question
	asked   map[string]bool
	setups  int // each one may change a state, and with it every answer
}

// Enter makes a directory with the files the working directory, and opens the
// test's recording, testdata/TEST.txtar.
func Enter(t *testing.T, files testtree.Files) *Runner {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", t.Name()+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	r := &Runner{t: t, path: path, answers: map[string]answer{}, asked: map[string]bool{}}
	if *record {
		enginetest.Need(t, "terraform", "tofu", "terragrunt")
	} else {
		r.answers, err = read(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"TF_CLI_ARGS", "TF_CLI_ARGS_plan", "TF_DATA_DIR", "TF_WORKSPACE"} {
		t.Setenv(name, "")
	}
	r.top = files.Enter(t)
	t.Cleanup(r.finish)
	return r
}

// Setup runs a command of an engine in dir, but only while recording.
func (r *Runner) Setup(program, dir string, args ...string) {
	r.t.Helper()
	r.setups++
	if *record {
		enginetest.Engine{Name: program}.Run(r.t, dir, args...)
	}
}

// Init initialises a root. A replay has only an empty .terraform to show for it.
func (r *Runner) Init(dir string) {
	r.t.Helper()
	r.Setup("terraform", dir, "init")
	if err := os.MkdirAll(filepath.Join(dir, ".terraform"), 0o755); err != nil {
		r.t.Fatal(err)
	}
}

// Apply initialises and applies a root. A replay has only an empty state file to show for it.
func (r *Runner) Apply(dir string, flags ...string) {
	r.t.Helper()
	r.Init(dir)
	r.Setup("terraform", dir, append([]string{"apply", "-auto-approve"}, flags...)...)
	r.Imitate(testtree.Files{filepath.Join(dir, "terraform.tfstate"): ""})
}

// Imitate writes files in a replay, in the place of those that the engine wrote while recording.
func (r *Runner) Imitate(files testtree.Files) {
	r.t.Helper()
	if !*record {
		files.Write(r.t)
	}
}

// ApplyWorkspace makes a workspace in a root that is initialised, applies it, and selects the default one again.
func (r *Runner) ApplyWorkspace(dir, name string, flags ...string) {
	r.t.Helper()
	r.Setup("terraform", dir, "workspace", "select", "-or-create", name)
	r.Setup("terraform", dir, append([]string{"apply", "-auto-approve"}, flags...)...)
	r.Setup("terraform", dir, "workspace", "select", "default")
	r.Imitate(testtree.Files{filepath.Join(dir, "terraform.tfstate.d", name, "terraform.tfstate"): ""})
}

// ApplyUnit applies a Terragrunt unit.
func (r *Runner) ApplyUnit(dir string) {
	r.t.Helper()
	r.Setup("terragrunt", dir, "run", "--non-interactive", "--", "apply", "-auto-approve")
}

// Run implements engine.Runner.
func (r *Runner) Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	a, err := r.answer(ctx, d, args)
	if err != nil {
		r.t.Error(err) // the code under test may swallow it
		return nil, err
	}
	if a.savesPlan {
		if err := os.WriteFile(planFile(args), nil, 0o600); err != nil {
			return nil, err
		}
	}
	text := strings.ReplaceAll(a.text, topPlaceholder, filepath.ToSlash(r.top))
	if a.fails {
		return nil, engine.NewFailure(text)
	}
	return []byte(text), nil
}

func (r *Runner) answer(ctx context.Context, d deployment.Deployment, args []string) (answer, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	question, err := r.question(d, args)
	if err != nil {
		return answer{}, err
	}
	r.asked[question] = true
	known, isKnown := r.answers[question]
	switch {
	case !*record && !isKnown:
		return answer{}, fmt.Errorf("%s has no answer to\n\t%s\nThe command or the files on disk have changed; %s", r.path, question, howToRecord)
	case !*record:
		return known, nil
	}
	fresh, err := r.askEngine(ctx, d, args) // even if known, since a later command may read its plan file
	if isKnown {
		fresh.text = known.text
	}
	r.answers[question] = fresh
	fresh.savesPlan = false // the real one is there
	return fresh, err
}

func (r *Runner) askEngine(ctx context.Context, d deployment.Deployment, args []string) (answer, error) {
	out, err := engine.Program{}.Run(ctx, d, args...)
	_, statErr := os.Stat(planFile(args))
	a := answer{savesPlan: statErr == nil}
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		a.fails, a.text = true, r.portable(failure.Output)
		return a, nil
	}
	if err != nil || a.savesPlan { // a plan's own output is prose that nothing reads
		return a, err
	}
	text, err := compact(out)
	a.text = r.portable(text)
	return a, err
}

func (r *Runner) finish() {
	if r.t.Failed() {
		return
	}
	if *record {
		if err := write(r.path, r.answers); err != nil {
			r.t.Error(err)
		}
	}
	for _, question := range slices.Sorted(maps.Keys(r.answers)) {
		if !r.asked[question] {
			r.t.Errorf("the engine was not asked\n\t%s\n%s", question, howToRecord)
		}
	}
}
