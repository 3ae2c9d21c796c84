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

// runWithVariables gives a command the plan's variables, before its operands. OpenTofu may need them for a backend,
// a module's source or encryption. Terraform needs only const variables, which are rare, so it is first asked without any.
func runWithVariables(ctx context.Context, runner Runner, d deployment.Deployment, command []string, operands ...string) ([]byte, error) {
	variables := variableArgs(d.Args)
	with, without := slices.Concat(command, variables, operands), slices.Concat(command, operands)
	if variables != nil && d.Engine == deployment.OpenTofu {
		if out, err := runner.Run(ctx, d, with...); !isUnknownFlag(err) {
			return out, err
		}
		return runner.Run(ctx, d, without...)
	}
	out, err := runner.Run(ctx, d, without...)
	if _, refused := errors.AsType[*Failure](err); refused && variables != nil {
		if out, err := runner.Run(ctx, d, with...); !isUnknownFlag(err) {
			return out, err
		}
	}
	return out, err
}

// isUnknownFlag holds for Terraform before 1.15 and OpenTofu before 1.8, which neither need nor take variables there.
func isUnknownFlag(err error) bool {
	failure, refused := errors.AsType[*Failure](err)
	return refused && strings.Contains(failure.Output, "flag provided but not defined")
}
