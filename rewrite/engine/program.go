// Package engine runs terraform or tofu, and reads their answers. It never
// applies, and never writes a state.
package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

// Runner runs one command of an engine for a deployment, and returns its
// standard output. If the engine runs and fails, the error is a *Failure.
type Runner interface {
	Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error)
}

// Program is the Runner that starts the real program.
type Program struct{}

// Run gives the engine one interrupt when ctx ends, waits until it has released
// its state lock and exited, and then returns ctx's error. The engine does not
// hear the terminal, so the caller must end ctx on a signal.
func (Program) Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error) {
	binary, err := exec.LookPath(d.Program)
	if err == nil {
		binary, err = filepath.Abs(binary) // a relative path is meant from here, not from the root
	}
	if err != nil {
		return nil, fmt.Errorf("cannot find the engine: %w; install it, or pass its path to --engine", err)
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = d.Dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "TF_IN_AUTOMATION=1")
	if d.Workspace != "" {
		cmd.Env = append(cmd.Env, "TF_WORKSPACE="+d.Workspace)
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
		if output == "" {
			output = fmt.Sprintf("`%s %s` failed without a message (%v); run it in %s to see why", d.Program, args[0], err, d.Dir)
		}
		return nil, NewFailure(output)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot run %s: %w", d.Dir, d.Program, err)
	}
	return stdout.Bytes(), nil
}
