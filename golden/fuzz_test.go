package golden

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// FuzzPipeline runs every transform on a module of one native and one JSON file.
func FuzzPipeline(f *testing.F) {
	for _, c := range loadCases(f) {
		input, native, json := c.input(f), "", "{}"
		for _, name := range input.names() {
			if strings.HasSuffix(name, ".tf") && !strings.Contains(name, "/") {
				native += input[name]
			} else if strings.HasSuffix(name, ".tf.json") {
				json = input[name]
				f.Add("", json)
			}
		}
		f.Add(native, json)
	}
	dir := tempDir(f)
	f.Fuzz(func(t *testing.T, native, json string) {
		expectScannerAgrees(t, native)
		expectSoundFix(t, dir, files{"main.tf": native, "more.tf.json": json})
	})
}

// FuzzScanner leaves out the pipeline, and so gets far further into the lexer's corners.
func FuzzScanner(f *testing.F) {
	for _, value := range []string{
		`"$${ %%{ $$${a} \" \\"`, `"%{~ if a }${"}"}%{ endif ~}"`, "<<-E\n ${\nE\n}\n$\n E\n", "<<E\r\n\\${a}E\r\nE\r\n",
		"{ /* } */ for k in a-b : k => 1e-3 } // {", "[a::b(c...), !d ? -1 : e.*.f] # \"", "<<é\n\u00a0é\u00a0\n",
	} {
		f.Add("a \"b\" c {\n  d = " + value + "\n}\ne {}\n")
	}
	f.Fuzz(expectScannerAgrees)
}

// expectScannerAgrees compares the byte scanner's sections with what the parser
// makes of the whole file.
func expectScannerAgrees(t *testing.T, text string) {
	file := &syntax.File{Path: "main.tf", Src: []byte(text)}
	if refusal := file.Refusal(); refusal != nil {
		// A short file is beyond no limit, and the parser is quick with it.
		// One with CR alone for line ends is refused even if it reads as one comment.
		if len(text) < 1000 && !syntax.Undecodable(file.Src) && !strings.Contains(refusal.Message, "CR alone") {
			if _, diags := parse(file.Path, text); !diags.HasErrors() {
				t.Fatalf("the scanner refuses a file that parses: %v", refusal)
			}
		}
		return
	}
	parsed, diags := parse(file.Path, text)
	fault := file.Check()
	if diags.HasErrors() {
		// Only the whole file shows a repeated top-level argument, which no engine takes anyway.
		if fault == nil && diags[0].Summary != "Attribute redefined" {
			t.Fatalf("every section parses, and the file does not: %v", diags)
		}
		return
	}
	if fault != nil {
		t.Fatalf("the file parses, and a section does not: %v", fault)
	}
	var want, got []int
	for _, b := range parsed.Body.(*hclsyntax.Body).Blocks {
		want = append(want, file.ContentStart()+b.Range().Start.Byte)
	}
	for _, section := range file.Sections() {
		blocks, _ := section.Blocks()
		for _, b := range blocks {
			got = append(got, b.Range.Start.Byte)
			if head := append([]string{b.Kind}, b.Labels...); section.Head != nil && !slices.Equal(section.Head, head) {
				t.Fatalf("the scanner reads the header %q as %q", head, section.Head)
			}
		}
	}
	if !slices.Equal(want, got) {
		t.Fatalf("blocks start at %v, and by sections at %v", want, got)
	}
}
