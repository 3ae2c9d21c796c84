package engine

import (
	"context"
	"os/exec"
	"regexp"
	"time"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

// versionTimeout keeps a wrapper that waits for something from holding up a command that needs no plan.
const versionTimeout = 10 * time.Second

var versionLine = regexp.MustCompile(`(?m)^(Terraform|OpenTofu) v(\d+\.\d+\.\d+)`)

// ReleaseOf asks a program which engine it is. If it does not run or does not say, the release is not known.
func ReleaseOf(ctx context.Context, program string) deployment.Release {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "version")
	cmd.Env, cmd.WaitDelay = append(cmd.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=", "TF_CLI_ARGS_version="), time.Second
	out, err := cmd.Output()
	match := versionLine.FindSubmatch(out)
	switch {
	case err != nil || match == nil:
		return deployment.Release{}
	case string(match[1]) == "OpenTofu":
		return deployment.Release{Engine: deployment.OpenTofu, Version: string(match[2])}
	}
	return deployment.Release{Engine: deployment.Terraform, Version: string(match[2])}
}
