package engine

import (
	"fmt"
	"os"
	"slices"
	"strings"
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

// leavesResourcesOut reports whether a plan is told to leave resources out, which OpenTofu's JSON does not show.
func leavesResourcesOut(args []string) bool {
	inherited := strings.Fields(os.Getenv("TF_CLI_ARGS") + " " + os.Getenv("TF_CLI_ARGS_plan"))
	return slices.ContainsFunc(slices.Concat(args, inherited), func(arg string) bool {
		name := strings.TrimSuffix(flagName(strings.Trim(arg, `"'`)), "-file")
		return name == "target" || name == "exclude"
	})
}
