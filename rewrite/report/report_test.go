package report

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// views returns every rendering but the patch, by name.
func views(results []rewrite.Result) map[string]func(io.Writer) error {
	all := map[string]func(io.Writer) error{
		"diff":     func(w io.Writer) error { return Printer{Out: w}.Diff(results) },
		"summary":  func(w io.Writer) error { return Printer{Out: w}.Summary(results) },
		"problems": func(w io.Writer) error { return Printer{Out: w}.Problems(results) },
		"stat":     func(w io.Writer) error { return Printer{Out: w}.Stat(results) },
		"table":    func(w io.Writer) error { return Printer{Out: w}.Table(results, ByDirectory(".", 1)) },
	}
	for _, format := range Formats() {
		all[format] = func(w io.Writer) error {
			return Write(w, format, results, Options{Version: "1.2.3", Rules: []Rule{{Name: "null-resource"}, {"ignore-all", "Narrows it", "# Page\n"}}})
		}
	}
	return all
}

func capture(t *testing.T, view func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := view(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestGolden(t *testing.T) {
	for name, view := range views(sample()) {
		path, got := filepath.Join("testdata", name+".golden"), capture(t, view)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWriteErrorsComeBack(t *testing.T) {
	for name, view := range views(sample()) {
		if err := view(closedPipe{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestUnknownFormat(t *testing.T) {
	if err := Write(io.Discard, "serif", nil, Options{}); err == nil || !strings.Contains(err.Error(), `Did you mean "sarif"?`) {
		t.Errorf("got %v", err)
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	for _, format := range []string{"json", "sarif", "gitlab", "rdjson"} {
		if got := render(t, format, nil); strings.Contains(got, `": null`) || !strings.Contains(got, "[]") {
			t.Errorf("%s:\n%s", format, got)
		}
	}
}

const awkward = "\x1b[2J\r\a\x7f\u009b\u202e\U000e0041\xff\n::error::x @team <b> ```` | 100%,"

func awkwardResults() []rewrite.Result {
	f := &file{path: "dir" + awkward + "/main.tf"}
	f.keep("````\n")
	item := f.migrate(awkward, "", "\n")
	item.Grade, item.Message, item.Notes, item.Advice = rewrite.GradeReview, awkward, []string{awkward}, []string{awkward}
	r := result(filepath.Dir(f.path), []rewrite.Item{item}, f)
	r.Problems = []diag.Diagnostic{{Path: f.path, Line: 1, Message: awkward}, {Message: awkward}}
	r.Warnings = r.Problems
	r.Mentions = []rewrite.Mention{{Path: f.path, Line: 1, Move: item.Moves[0]}}
	return []rewrite.Result{r}
}

func TestUsersTextStaysText(t *testing.T) {
	results := awkwardResults()
	all := views(results)
	all["colour"] = func(w io.Writer) error { return Printer{Out: w, Color: true}.Diff(results) }
	for name, view := range all {
		got := capture(t, view)
		if !utf8.ValidString(got) || strings.ContainsAny(got, "\r\a\x7f\u009b\u202e\U000e0041") ||
			strings.Contains(got, "\x1b[2J") || strings.Contains(got, "\n::error::") {
			t.Errorf("%s lets it through: %q", name, got)
		}
	}
	if got := decode[jsonReport](t, "json", results).Findings[0].Message; got != strings.ToValidUTF8(awkward, "\ufffd") {
		t.Errorf("JSON changed the message to %q", got)
	}
	if got := render(t, "github", results); !strings.Contains(got, `%3A%3Aerror%3A%3Ax @team <b> `+"````"+` | 100%25%2C/main.tf,line=1::`) {
		t.Errorf("properties are not escaped: %s", got)
	}
	got := render(t, "markdown", results)
	for _, want := range []string{"`@team` `<b>` ````` ```` ````` `|`", "\n`````diff\n", "&lt;b&gt;"} {
		if !strings.Contains(got, want) {
			t.Errorf("the comment lacks %q:\n%s", want, got)
		}
	}
	var raw bytes.Buffer
	if err := Patch(&raw, results); err != nil || !strings.Contains(raw.String(), "\x1b[2J\r\a\x7f\u009b\u202e\U000e0041\xff\n") {
		t.Errorf("the patch is not exact: %v\n%q", err, raw.String())
	}
}

func TestChangedWordsStandOut(t *testing.T) {
	f := &file{path: "f", before: "\ufeffa = null_resource.x\r\n", after: "\ufeffa    = terraform_data.x\r\nnew line\r\n"}
	got := capture(t, func(w io.Writer) error {
		return Printer{Out: w, Color: true}.Diff([]rewrite.Result{result(".", nil, f)})
	})
	want := "\x1b[31m-a = \x1b[7mnull_resource\x1b[27m.x\x1b[0m\n" +
		"\x1b[32m+a    = \x1b[7mterraform_data\x1b[27m.x\x1b[0m\n" +
		"\x1b[32m+new line\x1b[0m\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}

func TestColumnsInEachUnit(t *testing.T) {
	s := newSource([]byte("\ufeffé𐐀ab\r\nc"))
	for _, want := range []position{{10, 1, 4, 5, 11}, {5, 1, 2, 2, 6}, {13, 2, 1, 1, 1}, {3, 1, 1, 1, 4}} {
		if got := s.position(want.offset); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestLongLinesAreClipped(t *testing.T) {
	f := &file{path: "f"}
	f.keep(strings.Repeat("日", 5000))
	item := f.migrate(strings.Repeat("日", 5000), "", "\n")
	item.Address = addr.Address{}
	got := render(t, "text", []rewrite.Result{result(".", []rewrite.Item{item}, f)})
	if len(got) > 600 || strings.Count(got, "…") != 2 || strings.Contains(got, `\x`) {
		t.Errorf("got %s", got)
	}
}

func TestLimits(t *testing.T) {
	results := append(crowd(maxSARIFResults+10), sample()...)
	comment := render(t, "markdown", results)
	for _, want := range []string{"more; `tfmend check`", "aws_instance.c", "<code>app/main.tf</code>", "1 diff does not fit"} {
		if len(comment) > 65536 || !strings.Contains(comment, want) {
			t.Errorf("a comment of %d bytes lacks %q or is too long", len(comment), want)
		}
	}
	run := decode[sarifLog](t, "sarif", results).Runs[0]
	if len(run.Results) != maxSARIFResults || run.Results[0].Properties["grade"] != "manual" || len(run.Invocations[0].Notifications) != 3 {
		t.Errorf("%d results, with %v", len(run.Results), run.Invocations)
	}
}

func TestFingerprintsAreUniqueAndSurviveMovedLines(t *testing.T) {
	prints := func(above string) (all []string) {
		f := &file{path: "main.tf"}
		f.keep(above)
		items := []rewrite.Item{f.migrate("same", "", "\n"), f.migrate("same", "", "\n")}
		for _, issue := range decode[[]gitlabIssue](t, "gitlab", []rewrite.Result{result(".", items, f)}) {
			all = append(all, issue.Fingerprint)
		}
		return all
	}
	if before, after := prints(""), prints("\n\n  "); before[0] == before[1] || !cmp.Equal(before, after) {
		t.Errorf("got %v, then %v", before, after)
	}
}

func TestPathsStartAtTheRoot(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "sub"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, "sub"))
	if got := fromRoot(root)("./a/main.tf"); got != "sub/a/main.tf" {
		t.Errorf("got %q", got)
	}
	if err := errors.Join(os.WriteFile("../shared.tf", nil, 0o644), os.Symlink("../shared.tf", "link.tf")); err != nil {
		t.Skip(err)
	}
	if got := fromRoot("..")("link.tf"); got != "shared.tf" {
		t.Errorf("a link gives %q", got)
	}
}

func BenchmarkViews(b *testing.B) {
	for name, view := range views(crowd(5000)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := view(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
