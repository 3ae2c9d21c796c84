package engine

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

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

// inherited returns the arguments that the environment adds to a command.
func inherited(variable string) []string {
	args, _ := shlex.Split(os.Getenv(variable)) // the engine reports a quote that is not closed
	return args
}

// leavesResourcesOut reports whether a plan is told to, which OpenTofu's JSON does not show.
func leavesResourcesOut(args []string) bool {
	return slices.ContainsFunc(slices.Concat(args, inherited("TF_CLI_ARGS"), inherited("TF_CLI_ARGS_plan")), func(arg string) bool {
		name := strings.TrimSuffix(flagName(arg), "-file")
		return name == "target" || name == "exclude"
	})
}

// variableArgs returns the arguments of a plan that set variables.
func variableArgs(args []string) (found []string) {
	args = append(inherited("TF_CLI_ARGS_plan"), args...)
	for i, arg := range args {
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case !strings.HasPrefix(arg, "-") || name != "var" && name != "var-file":
		case hasValue:
			found = append(found, arg)
		case i+1 < len(args):
			found = append(found, arg+"="+args[i+1])
		}
	}
	return found
}

// VariableFiles returns the -var-file arguments of a plan, also those from the environment.
func VariableFiles(args []string) (files []string) {
	for _, arg := range variableArgs(append(inherited("TF_CLI_ARGS"), args...)) {
		if name, file, _ := strings.Cut(strings.TrimLeft(arg, "-"), "="); name == "var-file" {
			files = append(files, file)
		}
	}
	return files
}

// SkipsRefresh reports whether a plan is told not to look at the real objects.
func SkipsRefresh(args []string) bool {
	return slices.ContainsFunc(slices.Concat(args, inherited("TF_CLI_ARGS"), inherited("TF_CLI_ARGS_plan")), func(arg string) bool { return strings.TrimLeft(arg, "-") == "refresh=false" })
}

// ForcesReplacement reports whether a plan is told to replace something, which hides any other cause of that.
func ForcesReplacement(args []string) bool {
	return slices.ContainsFunc(slices.Concat(args, inherited("TF_CLI_ARGS"), inherited("TF_CLI_ARGS_plan")), func(arg string) bool { return flagName(arg) == "replace" })
}

// WithRenamedVariable returns a deployment that gives a variable, under its new name, the value from -var or TF_VAR_.
func WithRenamedVariable(d deployment.Deployment, from, to string) deployment.Deployment {
	if value, isSet := os.LookupEnv("TF_VAR_" + from); isSet {
		d.Env = append(slices.Clip(d.Env), "TF_VAR_"+to+"="+value)
	}
	d.Args = slices.Clone(d.Args)
	for i, arg := range d.Args {
		if value, isOurs := strings.CutPrefix(strings.TrimLeft(arg, "-"), "var="+from+"="); isOurs {
			d.Args[i] = "-var=" + to + "=" + value
		} else if value, isOurs := strings.CutPrefix(arg, from+"="); isOurs && i > 0 && strings.TrimLeft(d.Args[i-1], "-") == "var" {
			d.Args[i] = to + "=" + value
		}
	}
	return d
}
