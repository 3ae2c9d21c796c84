// Package transforms holds the built-in transforms, one file and one page each. What two of
// them share lives under internal.
package transforms

import (
	"embed"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// All lists the transforms in the order in which they run.
var All = withPages([]rewrite.Transform{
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
})

func withPages(all []rewrite.Transform) []rewrite.Transform {
	for i, t := range all {
		all[i].Summary, all[i].Page = Summary(t.Name), Page(t.Name)
	}
	return all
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

// Brief returns a transform's summary and the section of its page that says why, in Markdown. A page without one is short, and stays whole.
func Brief(t rewrite.Transform) string {
	_, why, hasWhy := strings.Cut(t.Page, "## Why\n")
	if !hasWhy || t.Rule != nil {
		return t.Page
	}
	why, _, _ = strings.Cut(why, "\n## ")
	return t.Summary + "\n" + why
}
