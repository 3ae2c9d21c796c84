package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/plan"
)

// Plan plans a deployment. The plan file, which holds secrets, lies in a private
// directory until it is read.
func Plan(ctx context.Context, runner Runner, d deployment.Deployment) (*plan.Plan, error) {
	if err := CheckArgs(d.Args); err != nil {
		return nil, err
	}
	private, err := os.MkdirTemp("", "tfmend-plan-")
	if err != nil {
		return nil, fmt.Errorf("no place for the plan file: %w; set TMPDIR to a writable directory", err)
	}
	defer func() { _ = os.RemoveAll(private) }()
	file, err := filepath.Abs(filepath.Join(private, "plan"))
	if err != nil {
		return nil, err
	}

	// Ours come last, to win over the user's arguments and TF_CLI_ARGS.
	_, err = runner.Run(ctx, d, slices.Concat([]string{"plan"}, d.Args, []string{"-input=false", "-no-color", "-detailed-exitcode=false", "-out=" + file})...)
	if err == nil {
		made, err := show(ctx, runner, d, file)
		if err == nil && leavesResourcesOut(d.Args) {
			made = made.AsIncomplete()
		}
		return made, err
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		if _, statErr := os.Stat(file); statErr == nil {
			failure.Partial, _ = show(ctx, runner, d, file) // the first error is the one to report
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, err
}

func show(ctx context.Context, runner Runner, d deployment.Deployment, file string) (*plan.Plan, error) {
	out, err := runWithVariables(ctx, runner, d, []string{"show", "-no-color", "-json"}, file)
	if err != nil {
		return nil, err
	}
	out = withoutHookOutput(d, out)
	if d.IsUnit && out == nil {
		return nil, skipped("show")
	}
	made, err := plan.Parse(out)
	if err != nil {
		return nil, fmt.Errorf("%s: the output of `%s show -json` %w; if that is a wrapper, pass the engine itself to --engine", d.Dir, ProgramOf(d), err)
	}
	return made, nil
}

// Types reads the provider schemas of a deployment, and from its state the types
// of attributes that can hold any. One result serves all its plans.
func Types(ctx context.Context, runner Runner, d deployment.Deployment) (*plan.Types, error) {
	schemas, err := runWithVariables(ctx, runner, d, []string{"providers", "schema", "-no-color", "-json"})
	if err != nil {
		return nil, err
	}
	state, err := pullState(ctx, runner, d)
	if err != nil {
		return nil, err
	}
	types, err := plan.ParseTypes(withoutHookOutput(d, schemas), state)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; if %s is a wrapper, pass the engine itself to --engine", d.Dir, err, ProgramOf(d))
	}
	return types, nil
}
