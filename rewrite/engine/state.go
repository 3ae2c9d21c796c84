package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/plan"
)

// Workspaces returns the workspaces that a root's backend lists, or nil if it has
// only one state. It leaves the selected workspace as it is.
func Workspaces(ctx context.Context, runner Runner, d deployment.Deployment) (names []string, _ error) {
	out, err := runWithVariables(ctx, runner, d, []string{"workspace", "list", "-no-color"})
	if failure, refused := errors.AsType[*Failure](err); refused && strings.Contains(failure.Output, "workspaces not supported") {
		return nil, nil
	}
	for line := range strings.Lines(string(out)) {
		// Warnings and notes may stand around the list.
		if words := strings.Fields(line[min(2, len(line)):]); len(words) == 1 && (line[:2] == "* " || line[:2] == "  ") && line[2] != ' ' {
			names = append(names, words[0])
		}
	}
	if d.IsUnit && names == nil && err == nil {
		return nil, skipped("workspace list")
	}
	return names, err
}

// State returns what a deployment's state holds.
func State(ctx context.Context, runner Runner, d deployment.Deployment) ([]plan.Stored, error) {
	out, err := pullState(ctx, runner, d)
	if err != nil {
		return nil, err
	}
	resources, err := plan.ParseState(out)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; if %s is a wrapper, pass the engine itself to --engine", d.Dir, err, ProgramOf(d))
	}
	return resources, nil
}

func pullState(ctx context.Context, runner Runner, d deployment.Deployment) ([]byte, error) {
	out, err := runWithVariables(ctx, runner, d, []string{"state", "pull", "-no-color"})
	return withoutHookOutput(d, out), err
}

// runWithVariables gives OpenTofu the plan's variables, which it may need for a
// backend, a module's source or encryption. They go before the operands.
func runWithVariables(ctx context.Context, runner Runner, d deployment.Deployment, command []string, operands ...string) ([]byte, error) {
	if variables := variableArgs(d.Args); d.Engine == deployment.OpenTofu && variables != nil {
		out, err := runner.Run(ctx, d, slices.Concat(command, variables, operands)...)
		// Before 1.8, OpenTofu neither needs nor takes them.
		if failure, refused := errors.AsType[*Failure](err); !refused || !strings.Contains(failure.Output, "flag provided but not defined") {
			return out, err
		}
	}
	return runner.Run(ctx, d, slices.Concat(command, operands)...)
}
