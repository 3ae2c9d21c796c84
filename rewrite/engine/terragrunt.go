package engine

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

const terragrunt = "terragrunt"

// terragruntSettings let the engine's own output through as it is. They also
// clear TG_SOURCE, which would have other code planned than the unit names.
var terragruntSettings = []string{
	"TG_NON_INTERACTIVE=true", "TG_NO_COLOR=true", "TG_TF_FORWARD_STDOUT=true", "TG_LOG_LEVEL=error", "TG_LOG_FORMAT=bare", "TG_SOURCE=",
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
