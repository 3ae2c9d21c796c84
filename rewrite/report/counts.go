package report

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/internal/group"
)

// Grouping says what the rows of check --summary stand for.
type Grouping struct {
	name string
	keys func(finding) []string
}

// ByDirectory groups by the directories depth levels below top. Pass the path that was checked, or "." if there were several.
func ByDirectory(top string, depth int) Grouping {
	return Grouping{"directory", func(f finding) []string { return []string{ancestorAt(depth, top, f.module.Dir)} }}
}

// ByOwner counts a finding for each owner of its file, or for "" if that has none.
func ByOwner(ownersOf func(path string) []string) Grouping {
	return Grouping{"owner", func(f finding) []string {
		if owners := ownersOf(f.Place.Path); owners != nil {
			return owners
		}
		return []string{""}
	}}
}

func (g Grouping) groups(findings []finding) []named {
	groups := group.By(findings, g.keys)
	slices.SortFunc(groups, func(a, b named) int { return strings.Compare(a.Key, b.Key) })
	return groups
}

// ancestorAt returns the directory depth levels below top that holds dir, or dir itself if there is none.
func ancestorAt(depth int, top, dir string) string {
	relative, err := filepath.Rel(top, dir)
	if err != nil || !filepath.IsLocal(relative) {
		return slashed(dir)
	}
	names := strings.Split(relative, string(filepath.Separator))
	return slashed(filepath.Join(top, filepath.Join(names[:min(depth, len(names))]...)))
}

type jsonSummary struct {
	Version     int           `json:"version"`
	ToolVersion string        `json:"tool_version"`
	By          string        `json:"by"`
	Counts      jsonCounts    `json:"counts"`
	Rows        []jsonRow     `json:"rows"`
	Problems    []jsonProblem `json:"problems"`
	Warnings    []jsonProblem `json:"warnings"`
}

type jsonRow struct {
	Group     string `json:"group"`
	Transform string `json:"transform"`
	jsonCounts
}

// TableAsJSON is Printer.Table for scripts.
func TableAsJSON(w io.Writer, results []rewrite.Result, by Grouping, toolVersion string) error {
	findings := locate(results)
	doc := jsonSummary{
		Version: jsonVersion, ToolVersion: toolVersion, By: by.name, Counts: newJSONCounts(findings), Rows: []jsonRow{},
		Problems: convert(problems(results), newJSONProblem), Warnings: convert(warnings(results), newJSONProblem),
	}
	for _, g := range by.groups(findings) {
		for _, transform := range groupBy(g.Items, transformOf) {
			doc.Rows = append(doc.Rows, jsonRow{g.Key, transform.Key, newJSONCounts(transform.Items)})
		}
	}
	return encode(w, doc)
}
