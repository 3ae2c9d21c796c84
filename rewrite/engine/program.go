// Package engine runs terraform, tofu or terragrunt, and reads their answers. It never
// applies, and never writes a state.
package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

// Runner runs one command of an engine for a deployment, and returns its
// standard output, which for plan may be empty. If the engine runs and fails, the error is a *Failure.
type Runner interface {
	Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error)
}

// Program is the Runner that starts the real program.
type Program struct{}

// Run gives the engine one interrupt when ctx ends, waits until it has released
// its state lock and exited, and then returns ctx's error. The engine does not
// hear the terminal, so the caller must end ctx on a signal.
func (Program) Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error) {
	cmd, err := command(ctx, d, args)
	if err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	cmd.Stderr = &stderr
	// If tfmend is killed, a plan that wrote to its pipe would die and leave the state locked.
	if args[0] != "plan" {
		cmd.Stdout = &stdout
	}
	// A second interrupt, or a kill, would leave the state locked. So the engine
	// is kept from the terminal's Ctrl-C, and there is no WaitDelay.
	cmd.SysProcAttr = detached()
	cmd.Cancel = func() error { return interrupt(cmd.Process) }

	err = cmd.Run()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		output := strings.TrimSpace(stderr.String())
		if d.IsUnit {
			if failure := tooOld(ctx, cmd.Path); failure != nil {
				return nil, failure
			}
			output = withoutCommandLines(output)
		}
		if output == "" {
			output = fmt.Sprintf("`%s %s` failed without a message (%v); run it in %s to see why", ProgramOf(d), args[0], err, d.Dir)
		}
		return nil, NewFailure(output)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot run %s: %w", d.Dir, ProgramOf(d), err)
	}
	return stdout.Bytes(), nil
}

// ProgramOf returns the program that is started for a deployment.
func ProgramOf(d deployment.Deployment) string {
	if d.IsUnit {
		return terragrunt
	}
	return d.Program
}

func command(ctx context.Context, d deployment.Deployment, args []string) (*exec.Cmd, error) {
	env, program := []string{"TF_IN_AUTOMATION=1"}, ""
	if d.Program != "" {
		var err error
		program, err = locate(d.Program)
		if err != nil {
			return nil, fmt.Errorf("cannot find the engine: %w; install it, or pass its path to --engine", err)
		}
	}
	if d.IsUnit {
		if program != "" {
			env = append(env, "TG_TF_PATH="+program)
		}
		env = append(env, terragruntSettings...)
		args = append([]string{"run", "--"}, args...)
		var err error
		program, err = locate(terragrunt)
		if err != nil { // the other deployments can still be planned
			return nil, NewFailure("Error: terragrunt is not on PATH. Install it to plan its units.")
		}
	}
	if d.Workspace != "" {
		env = append(env, "TF_WORKSPACE="+d.Workspace)
	}
	if d.DataDir != "" {
		env = append(env, "TF_DATA_DIR="+d.DataDir)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = d.Dir
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), redirectsTerragrunt), append(env, d.Env...)...)
	return cmd, nil
}

// locate returns an absolute path, since a relative one is meant from here and not from the root.
func locate(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
