package report

import (
	"bufio"
	"cmp"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// gitlabIssue is an entry of a Code Quality report.
type gitlabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitlabLocation `json:"location"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
}

func writeGitLab(out *bufio.Writer, results []rewrite.Result, options Options) error {
	path, seen := fromRoot(options.Root), fingerprints{}
	issues := convert(faults(results), func(f fault) gitlabIssue {
		name, file := toolName+"/"+f.severity("error", "warning"), cmp.Or(path(f.Path), ".")
		return gitlabIssue{
			Description: Printable(f.Message), CheckName: name,
			Fingerprint: seen.of(file, name, f.Message), Severity: f.severity("critical", "info"),
			Location: gitlabLocation{file, gitlabLines{max(1, f.Line)}},
		}
	})
	for _, f := range locate(results) {
		file := path(f.Place.Path)
		issues = append(issues, gitlabIssue{
			Description: "(" + f.Grade.String() + ") " + strings.Join(f.description(Printable), " Note: "),
			CheckName:   toolName + "/" + f.Transform,
			Fingerprint: seen.ofFinding(f, file), Severity: f.severity("minor", "major"),
			Location: gitlabLocation{file, gitlabLines{f.start.line}},
		})
	}
	return encode(out, issues)
}
