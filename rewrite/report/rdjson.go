package report

import (
	"bufio"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/internal/group"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// maxSuggestionLines keeps a suggestion short enough to read in a review comment.
const maxSuggestionLines = 100

// maxTrialWork bounds a module's findings times its trials: a fix that may rest on another is tried alone, which runs the module again.
const maxTrialWork = 2500

type rdResult struct {
	Source struct {
		Name string `json:"name"`
	} `json:"source"`
	Diagnostics []rdDiagnostic `json:"diagnostics"`
}

type rdDiagnostic struct {
	Message  string     `json:"message"`
	Location rdLocation `json:"location"`
	Severity string     `json:"severity"`
	Code     struct {
		Value string `json:"value"`
	} `json:"code,omitzero"`
	Suggestions []rdSuggestion `json:"suggestions,omitempty"`
	Original    string         `json:"original_output"` // what reviewdog prints when it runs locally
}

type rdLocation struct {
	Path  string  `json:"path"`
	Range rdRange `json:"range,omitzero"`
}

type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end,omitzero"`
}

type rdPosition struct {
	Line   int `json:"line"`
	Column int `json:"column,omitempty"`
}

type rdSuggestion struct {
	Range rdRange `json:"range"`
	Text  string  `json:"text"`
}

// writeRDJSON leaves paths as they are, since reviewdog resolves them from its
// working directory. It posts messages as Markdown.
func writeRDJSON(out *bufio.Writer, results []rewrite.Result, options Options) error {
	findings := locate(results)
	var doc rdResult
	doc.Source.Name = toolName
	doc.Diagnostics = convert(findings, newRDDiagnostic)
	edits, owned := attribute(results, findings)
	trials, offered := map[*rewrite.Result]int{}, suggestedLines{}
	for _, b := range bundles(owned) {
		// The suggestion goes on the finding that explains its risk.
		holder := slices.MaxFunc(b.findings, func(i, j int) int { return int(findings[i].Grade - findings[j].Grade) })
		suggestion, whole := b.suggestion(edits, findings[holder].Place.Path)
		items := convert(b.findings, func(i int) rewrite.Item { return *findings[i].Item })
		if whole && options.Alone != nil && slices.ContainsFunc(items, func(item rewrite.Item) bool { return item.IsLater }) {
			module := findings[holder].module
			trials[module] += len(module.Items)
			whole = trials[module] <= maxTrialWork && b.gives(edits, options.Alone(module.Dir, items))
		}
		whole = whole && offered.take(findings[holder].Place.Path, suggestion.Range)
		for _, i := range b.findings {
			d := &doc.Diagnostics[i]
			switch {
			case !whole || i != holder:
				d.Message += "\n\n`tfmend fix` applies this fix."
			case len(b.findings) > 1:
				d.Message += "\n\nThe suggestion includes " + count(len(b.findings)-1, "other fix", "other fixes") + " on the same lines."
				fallthrough
			default:
				d.Suggestions = []rdSuggestion{suggestion}
			}
		}
	}
	for _, f := range faults(results) {
		doc.Diagnostics = append(doc.Diagnostics, rdDiagnostic{
			Message: markdownText(f.Message), Severity: f.severity("ERROR", "WARNING"),
			Location: rdLocation{slashed(f.Path), rdRange{Start: rdPosition{Line: f.Line}}},
			Original: Printable(where(f.Path, f.Line) + ": " + f.severity("error", "warning") + ": " + f.Message),
		})
	}
	return encode(out, doc)
}

// suggestedLines holds, by file, the lines that a suggestion replaces. A second suggestion on one of them would undo the first.
type suggestedLines map[string][]rdRange

// take reports whether the lines were free.
func (s suggestedLines) take(path string, lines rdRange) bool {
	if slices.ContainsFunc(s[path], func(r rdRange) bool { return r.Start.Line <= lines.End.Line && lines.Start.Line <= r.End.Line }) {
		return false
	}
	s[path] = append(s[path], lines)
	return true
}

func newRDDiagnostic(f finding) rdDiagnostic {
	d := rdDiagnostic{
		Message:  "(" + f.Grade.String() + ") " + strings.Join(f.description(markdownText), "\n- "),
		Severity: f.severity("INFO", "WARNING"),
		Location: rdLocation{slashed(f.Place.Path), rdRange{
			rdPosition{f.start.line, f.start.byteColumn}, rdPosition{f.end.line, f.end.byteColumn},
		}},
		Original: Printable(where(f.Place.Path, f.start.line) + ": " + f.Grade.String() + ": " + f.headline()),
	}
	d.Code.Value = f.Transform
	return d
}

// bundle is a set of fixes that share edits, and so can only be applied together.
type bundle struct{ findings, edits []int }

func bundles(owned [][]int) (all []bundle) {
	for _, findings := range group.Connected(owned) {
		if edits := slices.Concat(convert(findings, func(i int) []int { return owned[i] })...); len(edits) > 0 {
			slices.Sort(edits)
			all = append(all, bundle{findings, slices.Compact(edits)})
		}
	}
	return all
}

// gives reports whether the bundle's edits in one file make just these changes, and so rest on no other fix.
func (b bundle) gives(edits []lineEdit, changes []rewrite.Change) bool {
	whole := patch.Span{End: len(edits[b.edits[0]].source.content)}
	return len(changes) == 1 && string(changes[0].After) == b.applied(edits, whole)
}

// applied returns some bytes of the bundle's file, with its edits.
func (b bundle) applied(edits []lineEdit, bytes patch.Span) string {
	var text strings.Builder
	content, at := edits[b.edits[0]].source.content, bytes.Start
	for _, e := range b.edits {
		text.Write(content[at:edits[e].start])
		text.WriteString(edits[e].text)
		at = edits[e].end
	}
	text.Write(content[at:bytes.End])
	return text.String()
}

// suggestion returns all of the bundle's edits as one replacement of whole lines
// in path, if they can be. Reviewers accept suggestions one by one, so two would
// let them accept half a fix. Other fixes' lines in between stay as they are.
func (b bundle) suggestion(edits []lineEdit, path string) (rdSuggestion, bool) {
	first, last := edits[b.edits[0]], edits[b.edits[len(b.edits)-1]]
	lines := patch.Span{Start: first.lines.Start, End: last.lines.End}
	if lines.Len() == 0 { // a suggestion must replace a line, so an insertion takes its neighbour along
		lines.Start = max(0, lines.Start-1)
		lines.End = lines.Start + 1
	}
	if first.path != path || last.path != path || lines.Len() > maxSuggestionLines || len(first.source.content) == 0 {
		return rdSuggestion{}, false
	}
	text := b.applied(edits, patch.Span{Start: first.source.offsetOf(lines.Start), End: first.source.offsetOf(lines.End)})
	return rdSuggestion{
		Range: rdRange{rdPosition{Line: lines.Start + 1}, rdPosition{Line: lines.End}},
		Text:  trimLineEnd(text),
	}, utf8.ValidString(text)
}
