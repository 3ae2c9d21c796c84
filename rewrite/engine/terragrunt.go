package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

const terragrunt = "terragrunt"

// terragruntSettings let the engine's own output through as it is.
var terragruntSettings = []string{"TG_NON_INTERACTIVE=true", "TG_NO_COLOR=true", "TG_TF_FORWARD_STDOUT=true", "TG_LOG_LEVEL=error", "TG_LOG_FORMAT=bare"}

// redirectsTerragrunt reports whether a setting in the environment would have another unit run than
// the one that Terragrunt starts in, or other code than that unit names.
var redirectsTerragrunt = regexp.MustCompile(`^(TG|TERRAGRUNT)_(WORKING_DIR|CONFIG|SOURCE|SOURCE_MAP|ALL|GRAPH|FILTER)=`).MatchString

// firstWithRun is the first version of Terragrunt whose run command is no experiment.
var firstWithRun = version.Must(version.NewVersion("0.77.22"))

var terragruntVersion = regexp.MustCompile(`terragrunt version v?(\d+\.\d+\.\d+)`)

// tooOld returns the failure of a Terragrunt that lacks the run command, or nil.
func tooOld(ctx context.Context, program string) *Failure {
	out, _ := exec.CommandContext(ctx, program, "--version").Output() // without an answer, its own error stands
	match := terragruntVersion.FindSubmatch(out)
	if match == nil {
		return nil
	}
	if installed, err := version.NewVersion(string(match[1])); err != nil || !installed.LessThan(firstWithRun) {
		return nil
	}
	remedy := fmt.Sprintf("tfmend needs Terragrunt %s or newer, and the one on PATH is %s. Upgrade it", firstWithRun, match[1])
	return &Failure{Output: remedy, Remedy: remedy}
}

var (
	logPrefix   = regexp.MustCompile(`(?m)^ERRO\[\d+\] ((error|\d+ errors) occurred:\s*(\* )?)?`)
	hookCommand = regexp.MustCompile(`(?s) \(command: .*?\) exited with`)
	// failedCommand may quote several lines, and ends in the directory of Terragrunt's copy.
	failedCommand = regexp.MustCompile(`(?s)Failed to execute "([^ "]+).*`)
)

// withoutCommandLines takes out of Terragrunt's error output the commands that it
// repeats, whose arguments may be secret, and its second copy of what they said.
func withoutCommandLines(output string) string {
	output = hookCommand.ReplaceAllString(logPrefix.ReplaceAllString(output, ""), " exited with")
	if before, _, _ := strings.Cut(output, "Failed to execute "); diagnostic.MatchString(before) {
		return strings.TrimSpace(before)
	}
	return failedCommand.ReplaceAllString(output, "Terragrunt ran $1, which failed.")
}

// withoutHookOutput returns the engine's plan, schema or state, which a unit's hooks may have
// written around, or nil if there is none.
func withoutHookOutput(d deployment.Deployment, out []byte) []byte {
	if !d.IsUnit {
		return out
	}
	for _, start := range objectStart.FindAllIndex(out, -1) {
		var document struct {
			Format string `json:"format_version"`
			Serial *int
		}
		decoder := json.NewDecoder(bytes.NewReader(out[start[0]:]))
		if decoder.Decode(&document) == nil && (document.Format != "" || document.Serial != nil) {
			return out[start[0]:][:decoder.InputOffset()]
		}
	}
	if bytes.Contains(out, []byte(`"terraform_version"`)) {
		return out // damaged, which must not pass for an empty state
	}
	return nil
}

var objectStart = regexp.MustCompile(`(?m)^\{`)

// skipped is the failure of a unit for which Terragrunt succeeds without running the engine.
func skipped(command string) *Failure {
	return NewFailure("Error: Terragrunt did not run `" + command + "`, as for a unit with an exclude block. Lift that, or --exclude the unit.")
}
