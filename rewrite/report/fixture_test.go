package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/edit"
)

// file builds a Change.
type file struct {
	path          string
	before, after string
	replacements  []edit.Replacement
	realigned     []edit.Region
}

func (f *file) keep(text string) { f.before, f.after = f.before+text, f.after+text }

// replace returns a place without a Source; result fills that in.
func (f *file) replace(id rewrite.ItemID, old, with string) rewrite.Place {
	region := edit.Region{Start: len(f.before), End: len(f.before) + len(old), Findings: []rewrite.ItemID{id}}
	f.before, f.after = f.before+old, f.after+with
	if old != with {
		f.replacements = append(f.replacements, edit.Replacement{Region: region, Text: with})
	}
	return rewrite.Place{Path: f.path, Start: region.Start, End: region.End}
}

// migrate appends a null_resource, and returns the item that moves it.
func (f *file) migrate(name, body, lineEnd string) rewrite.Item {
	lines := func(text string) string { return strings.ReplaceAll(text, "\n", lineEnd) }
	f.keep("resource ")
	id := rewrite.ItemID{Transform: "null-resource", Path: name}
	label := f.replace(id, `"null_resource"`, `"terraform_data"`)
	f.keep(lines(` "` + name + `" {` + body + "}"))
	f.replace(id, "", lines(fmt.Sprintf("\n\nmoved {\n  from = %s\n  to   = %s\n}", addr.Resource("null_resource", name), addr.Resource("terraform_data", name))))
	return rewrite.Item{
		Transform: "null-resource", Address: addr.Resource("null_resource", name), Message: "becomes a terraform_data",
		ID: id, Place: label, Applied: true,
		Effects: rewrite.Effects{
			Needs:  rewrite.Engines{Terraform: "1.9", OpenTofu: "1.10"},
			Moves:  []addr.Move{{From: addr.Resource("null_resource", name), To: addr.Resource("terraform_data", name)}},
			Advice: []string{"Apply the move in a change of its own."},
		},
	}
}

func result(dir string, items []rewrite.Item, files ...*file) rewrite.Result {
	r := rewrite.Result{Dir: dir, Items: items}
	sources := map[string][]byte{}
	for _, f := range files {
		sources[f.path] = []byte(f.before)
		if f.before != f.after {
			r.Changes = append(r.Changes, rewrite.Change{Path: f.path, Before: sources[f.path], After: []byte(f.after), Replacements: f.replacements, Realigned: f.realigned})
		}
	}
	for i, item := range items {
		items[i].Parts = rewrite.Parts{Problem: item.Message, Notes: item.Notes}
		items[i].Place.Source = sources[item.Place.Path]
	}
	return r
}

// sample has one of everything that a report shows.
func sample() []rewrite.Result {
	main, outputs := &file{path: "app/main.tf"}, &file{path: "app/outputs.tf"}
	alone := main.migrate("alone", "\n  count = 1\n", "\n")
	alone.Notes = []string{"required_version is raised too"}
	main.keep("\n\n")
	spanning := main.migrate("spanning", "", "\n")
	main.keep("\n")
	outputs.keep("output \"id\" {\n  value = ")
	outputs.replace(spanning.ID, "null_resource", "terraform_data")
	outputs.keep(".spanning.id\n}")

	db := &file{path: "teams/db/a b.tf"}
	ignore := func(grade rewrite.Grade, name, with, message string) rewrite.Item {
		db.keep(`resource "aws_instance" "` + name + "\" {\n\tlifecycle { /* 日𐐀 */ ignore_changes = ")
		id := rewrite.ItemID{Transform: "ignore-all", Path: name}
		item := rewrite.Item{ID: id, Transform: "ignore-all", Grade: grade, Address: addr.Resource("aws_instance", name), Message: message, Place: db.replace(id, "all", with)}
		db.keep(" }\n}\n")
		if with != "all" {
			item.Applied = true
			item.Needs.OpenTofu, item.Notes = "1.9", []string{"run a plan"}
		}
		return item
	}
	app := result("app", []rewrite.Item{alone, spanning}, main, outputs)
	app.Mentions = []rewrite.Mention{{Path: "app/README.md", Line: 7, Move: alone.Moves[0]}}
	app.Warnings = []diag.Diagnostic{{Path: "app/main.tf", Line: 4, Message: "this comment suppresses nothing"}}
	return []rewrite.Result{
		app,
		{Dir: "old", Problems: []diag.Diagnostic{{Path: "old/main.tf", Message: "this is 0.11 syntax"}}},
		result("teams/db", []rewrite.Item{
			ignore(rewrite.GradeReview, "a", "[ami]", "other drift will show"),
			ignore(rewrite.GradeReview, "b", "all", "other drift will show"),
			ignore(rewrite.GradeManual, "c", "all", "it is imported; run tfmend narrow"),
		}, db),
	}
}

// crowd is one file with many findings. It is built by parts, since file appends in quadratic time.
func crowd(findings int) []rewrite.Result {
	var before, after strings.Builder
	var items []rewrite.Item
	var replacements []edit.Replacement
	for i := range findings {
		part := &file{path: "main.tf"}
		item := part.migrate(fmt.Sprint("r", i), "\n  count = 1\n", "\n")
		part.keep("\n\n")
		for _, r := range part.replacements {
			r.Start, r.End = r.Start+before.Len(), r.End+before.Len()
			replacements = append(replacements, r)
		}
		item.Place.Start, item.Place.End, item.Grade = item.Place.Start+before.Len(), item.Place.End+before.Len(), rewrite.Grade(i%2)
		items = append(items, item)
		before.WriteString(part.before)
		after.WriteString(part.after)
	}
	return []rewrite.Result{result(".", items, &file{"main.tf", before.String(), after.String(), replacements, nil})}
}

func render(t testing.TB, format string, results []rewrite.Result) string {
	t.Helper()
	var out bytes.Buffer
	err := Write(&out, format, results, Options{Version: "1.2.3", Rules: []Rule{
		{"null-resource", "Moves null_resource to terraform_data", "# null-resource\n"},
		{"ignore-all", "Narrows ignore_changes", "# ignore-all\n"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func decode[Document any](t testing.TB, format string, results []rewrite.Result) (doc Document) {
	t.Helper()
	if err := json.Unmarshal([]byte(render(t, format, results)), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}
