package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
)

// jsonVersion rises when a field is removed or changes its meaning. docs/formats.md describes each field.
const jsonVersion = 1

type jsonReport struct {
	Version     int           `json:"version"`
	ToolVersion string        `json:"tool_version"`
	Counts      jsonCounts    `json:"counts"`
	Findings    []jsonFinding `json:"findings"`
	Edits       []jsonEdit    `json:"edits"`
	Problems    []jsonProblem `json:"problems"`
	Warnings    []jsonProblem `json:"warnings"`
	Mentions    []jsonMention `json:"mentions"`
}

type jsonCounts struct {
	Safe   int `json:"safe"`
	Review int `json:"review"`
	Manual int `json:"manual"`
}

type jsonFinding struct {
	Transform string       `json:"transform"`
	Grade     string       `json:"grade"`
	Module    string       `json:"module"`
	Address   string       `json:"address"`
	Message   string       `json:"message"`
	Notes     []string     `json:"notes"`
	Path      string       `json:"path"`
	Start     jsonPosition `json:"start"`
	End       jsonPosition `json:"end"`
	Edits     []int        `json:"edits"`
	Needs     jsonEngines  `json:"needs,omitzero"`
	Moves     []jsonMove   `json:"moves,omitempty"`
	Creates   []string     `json:"creates,omitempty"`
	Updates   []string     `json:"updates,omitempty"`
	Advice    string       `json:"advice,omitempty"`
}

type jsonPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
	Byte   int `json:"byte"`
}

type jsonEngines struct {
	Terraform string `json:"terraform,omitempty"`
	OpenTofu  string `json:"opentofu,omitempty"`
}

type jsonMove struct {
	From string `json:"from"`
	To   string `json:"to"`
}

type jsonEdit struct {
	Path       string  `json:"path"`
	Line       int     `json:"line"`
	StartByte  int     `json:"start_byte"`
	EndByte    int     `json:"end_byte"`
	Text       *string `json:"text,omitempty"`
	TextBase64 []byte  `json:"text_base64,omitempty"`
}

type jsonProblem struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type jsonMention struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	jsonMove
}

// writeJSON lists edits apart from findings: thousands of findings can share one long edit.
func writeJSON(out *bufio.Writer, results []rewrite.Result, options Options) error {
	findings := locate(results)
	edits, owned := attribute(results, findings)
	doc := jsonReport{
		Version: jsonVersion, ToolVersion: options.Version,
		Counts:   newJSONCounts(findings),
		Findings: convert(findings, newJSONFinding),
		Edits:    convert(edits, newJSONEdit),
		Problems: convert(problems(results), newJSONProblem),
		Warnings: convert(warnings(results), newJSONProblem),
		Mentions: convert(mentions(results), newJSONMention),
	}
	for i := range doc.Findings {
		doc.Findings[i].Edits = append([]int{}, owned[i]...)
	}
	return encode(out, doc)
}

func newJSONCounts(findings []finding) jsonCounts {
	counts := tallyOf(findings)
	return jsonCounts{counts[rewrite.GradeSafe], counts[rewrite.GradeReview], counts[rewrite.GradeManual]}
}

func newJSONFinding(f finding) jsonFinding {
	return jsonFinding{
		Transform: f.Transform, Grade: f.Grade.String(), Module: slashed(f.module.Dir), Address: f.Address.String(),
		Message: f.Message, Notes: append([]string{}, f.Notes...), Path: slashed(f.Place.Path),
		Start: jsonPosition{f.start.line, f.start.column, f.start.offset},
		End:   jsonPosition{f.end.line, f.end.column, f.end.offset},
		Needs: jsonEngines(f.Needs), Creates: addr.Strings(f.Creates), Updates: addr.Strings(f.Updates), Advice: strings.Join(f.Advice, " "),
		Moves: convert(f.Moves, newJSONMove),
	}
}

func newJSONMove(m addr.Move) jsonMove { return jsonMove{m.From.String(), m.To.String()} }

func newJSONEdit(e lineEdit) jsonEdit {
	edit := jsonEdit{Path: slashed(e.path), Line: e.lines.Start + 1, StartByte: e.start, EndByte: e.end}
	if utf8.ValidString(e.text) {
		edit.Text = &e.text
	} else {
		edit.TextBase64 = []byte(e.text)
	}
	return edit
}

func newJSONProblem(f fault) jsonProblem { return jsonProblem{slashed(f.Path), f.Line, f.Message} }

// convert never returns nil, so an empty list is written as [].
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = each(element)
	}
	return converted
}

// encode also escapes the hidden characters that JSON allows raw, since JSON is read on terminals too.
func encode[Document jsonReport | jsonSummary | sarifLog | []gitlabIssue | rdResult | jsonComparison | jsonStatus](w io.Writer, doc Document) error {
	out := bufio.NewWriter(w) // which keeps the first error for Flush
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(doc); err != nil {
		return err
	}
	for rest := buffer.Bytes(); ; {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r > '~' && isHidden(r) })
		if at < 0 {
			_, _ = out.Write(rest)
			return out.Flush()
		}
		r, size := utf8.DecodeRune(rest[at:])
		_, _ = out.Write(rest[:at])
		for _, unit := range utf16.AppendRune(nil, r) {
			_, _ = fmt.Fprintf(out, `\u%04x`, unit)
		}
		rest = rest[at+size:]
	}
}

func newJSONMention(m rewrite.Mention) jsonMention {
	return jsonMention{slashed(m.Path), m.Line, newJSONMove(m.Move)}
}
