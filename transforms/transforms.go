// Package transforms holds the rules, one file and one page each. What two of
// them share lives under internal.
package transforms

import (
	"embed"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// All lists the transforms in the order in which they run.
var All = []rewrite.Transform{
	MissingMove,  // first, so that it compares the code as people wrote it
	OldSyntax,    // next, so that the others see code that a current engine loads
	IgnoreAll,    // before the move, after which the state might hold an input
	TemplateFile, // before the move, which must see what has become sensitive
	NullDataSource,
	NullResource,
	Triggers,
	ReplaceMarker,
	IgnoreKey,
	Autoscaled,
	ECSRedeploy,
	ECSOnChange,
	ScriptAddresses,
	NullProvider,
	TemplateProvider,
}

//go:embed *.md
var pages embed.FS

// Names returns the names of All.
func Names() (names []string) {
	for _, t := range All {
		names = append(names, t.Name)
	}
	return names
}

// Page returns a transform's manual page in Markdown, or "" for an unknown name.
func Page(name string) string {
	page, _ := pages.ReadFile(name + ".md")
	return string(page)
}

// Summary returns the line under the title of a transform's page.
func Summary(name string) string {
	_, rest, _ := strings.Cut(Page(name), "\n")
	summary, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
	return strings.TrimSpace(summary)
}

// Brief returns a transform's summary and the section of its page that says why, in Markdown.
func Brief(name string) string {
	_, why, _ := strings.Cut(Page(name), "## Why\n")
	why, _, _ = strings.Cut(why, "\n## ")
	return Summary(name) + "\n" + why
}
