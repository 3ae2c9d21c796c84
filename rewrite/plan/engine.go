package plan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Engine is terraform, tofu, or the path of either.
type Engine string

// refusedFlags gives the reason against each plan option that cannot be passed on.
var refusedFlags = map[string]string{
	"out":          "tfmend keeps its plans private and deletes them",
	"json":         "it hides the engine's errors",
	"destroy":      "such a plan does not show what the configuration changes",
	"refresh-only": "such a plan does not show what the configuration changes",
}

// CheckArgs returns an error if args cannot be passed on to a plan.
func CheckArgs(args []string) error {
	for _, arg := range args {
		if name := flagName(arg); refusedFlags[name] != "" {
			return fmt.Errorf("leave -%s out of the plan's arguments: %s", name, refusedFlags[name])
		}
	}
	return nil
}

// flagName returns the option that arg sets, or "".
func flagName(arg string) string {
	name, setting, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	if !strings.HasPrefix(arg, "-") || setting == "false" {
		return ""
	}
	return name
}

// targets reports whether a plan is told to leave resources out, which OpenTofu's JSON does not show.
func targets(args []string) bool {
	inherited := strings.Fields(os.Getenv("TF_CLI_ARGS") + " " + os.Getenv("TF_CLI_ARGS_plan"))
	return slices.ContainsFunc(slices.Concat(args, inherited), func(arg string) bool {
		name := strings.TrimSuffix(flagName(strings.Trim(arg, `"'`)), "-file")
		return name == "target" || name == "exclude"
	})
}

// Plan plans the root module in dir, with args added to the plan command. If the
// engine runs and fails, the error is an *EngineError. When ctx ends, the engine
// gets one interrupt, and Plan waits until it has released its state lock and
// exited, then returns ctx's error.
//
// The engine does not hear the terminal, so the caller must end ctx on a signal.
func (e Engine) Plan(ctx context.Context, dir string, args ...string) (*Plan, error) {
	if err := CheckArgs(args); err != nil {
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

	// Ours come last, to win over args and TF_CLI_ARGS.
	command := append(append([]string{"plan"}, args...), "-input=false", "-no-color", "-detailed-exitcode=false", "-out="+file)
	err = e.run(ctx, dir, nil, command...)
	if err == nil {
		p, err := e.show(ctx, dir, file)
		if err == nil && targets(args) {
			p.incomplete = true
		}
		return p, err
	}
	if failure, ok := errors.AsType[*EngineError](err); ok {
		if _, statErr := os.Stat(file); statErr == nil {
			failure.Partial, _ = e.show(ctx, dir, file) // the first error is the one to report
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, err
}

func (e Engine) show(ctx context.Context, dir, file string) (*Plan, error) {
	var out bytes.Buffer
	if err := e.run(ctx, dir, &out, "show", "-no-color", "-json", file); err != nil {
		return nil, err
	}
	p, err := parse(out.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: the output of `%s show -json` %w; if that is a wrapper, pass the engine itself to --engine", dir, e, err)
	}
	return p, nil
}

// run discards the engine's output if stdout is nil.
func (e Engine) run(ctx context.Context, dir string, stdout io.Writer, args ...string) error {
	binary, err := exec.LookPath(string(e))
	if err == nil {
		binary, err = filepath.Abs(binary) // a relative path is meant from here, not from dir
	}
	if err != nil {
		return fmt.Errorf("cannot find the engine: %w; install it, or pass its path to --engine", err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, &stderr
	cmd.Env = append(cmd.Environ(), "TF_IN_AUTOMATION=1")
	// A second interrupt, or a kill, would leave the state locked. So the engine
	// is kept from the terminal's Ctrl-C, and there is no WaitDelay.
	cmd.SysProcAttr = detached()
	cmd.Cancel = func() error { return interrupt(cmd.Process) }

	err = cmd.Run()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		output := strings.TrimSpace(stderr.String())
		if output == "" {
			output = fmt.Sprintf("`%s %s` failed without a message (%v); run it in %s to see why", e, args[0], err, dir)
		}
		return newEngineError(output)
	}
	if err != nil {
		return fmt.Errorf("%s: cannot run %s: %w", dir, e, err)
	}
	return nil
}
