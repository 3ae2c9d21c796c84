package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func parse(t *testing.T, path, src string) (blocks []*Block) {
	t.Helper()
	f := &File{Path: path, Src: []byte(src)}
	for _, s := range f.Sections() {
		found, fault := s.Blocks()
		if fault != nil {
			t.Fatal(fault)
		}
		blocks = append(blocks, found...)
	}
	return blocks
}

func TestSections(t *testing.T) {
	for _, c := range []struct{ name, src, heads string }{
		{"empty", "# nothing\n", ""},
		{"labels with and without quotes", "resource \"a\" \"b\" {}\nmodule m {\n}", "[resource a b][module m]"},
		{"a byte order mark and CRLF", "\ufeffa {\r\n}\r\nb {}\r\n", "[a][b]"},
		{"braces in strings", "a {\n x = \"}${\"}\"}\\\"}\"\n}\nb {}\n", "[a][b]"},
		{"braces in comments", "a {\n # }\n // }\n /* } */\n}\nb {}\n", "[a][b]"},
		{"a block in a heredoc", "a {\n x = <<-E\n}\nc {\n E\n}\nb {}\n", "[a][b]"},
		{"an escape in a label", "resource \"\\u0061\" \"b\" {}\n", "[]"},
		{"two blocks on a line", "a {} b {}\n", "[]"},
		{"unbalanced", "a {}\nb {\n", "[]"},
	} {
		var heads string
		for _, s := range (&File{Path: "main.tf", Src: []byte(c.src)}).Sections() {
			heads += fmt.Sprint(s.Head)
		}
		if heads != c.heads {
			t.Errorf("%s: got %s, want %s", c.name, heads, c.heads)
		}
	}
}

func TestFaults(t *testing.T) {
	deep := strings.Repeat("[", 2*maxDepth) + strings.Repeat("]", 2*maxDepth)
	for _, c := range []struct {
		name, path, src string
		line            int
		says            string
	}{
		{"in a later block", "a.tf", "a {}\n\nb {\n  x = \n}\n", 4, "Invalid expression"},
		{"0.11 syntax", "a.tf", "a {\n  \"x\" = 1\n}\n", 2, "0.12upgrade"},
		{"an open comment", "a.tf", "a {}\n/* b\n", 2, "/*"},
		{"deep", "a.tf", "a {\n  x = " + deep + "\n}\n", 2, "1,000"},
		{"deep JSON", "a.tf.json", `{"locals":{"x":` + deep + "}}", 0, "1,000"},
		{"large", "a.tf", strings.Repeat(" ", MaxFileSize+1), 0, "8 MiB"},
		{"UTF-16", "a.tf", "\xff\xfea\x00", 0, "UTF-16"},
		{"Latin-1", "a.tf", "a {\n  x = \"caf\xe9\"\n}\n", 2, "0xE9"},
		{"CR alone", "a.tf", "a {\r}\r", 0, "CR"},
	} {
		fault := (&File{Path: c.path, Src: []byte(c.src)}).Check()
		if fault == nil || fault.Path != c.path || fault.Line != c.line || !strings.Contains(fault.Message, c.says) {
			t.Errorf("%s: got %v, want %q on line %d", c.name, fault, c.says, c.line)
		}
	}
	if fault := (&File{Path: "a.tf", Src: []byte("# caf\xe9\na {}\n")}).Check(); fault != nil {
		t.Errorf("the engines allow a stray byte in a comment: %v", fault)
	}
}

func TestABlockIsParsedOnlyWhenAskedFor(t *testing.T) {
	f := &File{Path: "a.tf", Src: []byte("good {}\nbad { x = }\n")}
	if b := f.BlockAt(0); b == nil || b.Kind != "good" || f.KnownFault() != nil {
		t.Errorf("got block %v and fault %v", b, f.KnownFault())
	}
	if f.BlockAt(len("good {}\nb")) != nil || f.KnownFault() == nil {
		t.Error("the second block has no fault")
	}
}

func TestBothSyntaxesGiveTheSameBlock(t *testing.T) {
	for path, src := range map[string]string{
		"a.tf":      "resource \"t\" \"n\" {\n  v = \"${var.x}\"\n  lifecycle {\n    ignore_changes = [\"tags[\\\"k\\\"]\"]\n  }\n}\n",
		"a.tf.json": `{"resource": {"t": {"n": {"v": "${var.x}", "lifecycle": {"ignore_changes": ["tags[\"k\"]"]}}}}}`,
	} {
		b := parse(t, path, src)[0]
		if b.Kind != "resource" || !slices.Equal(b.Labels, []string{"t", "n"}) || b.Get("v").Inner().Text() != "var.x" {
			t.Errorf("%s: got %s %v with v = %s", path, b.Kind, b.Labels, b.Get("v").Text())
		}
		entries, _ := b.Nested("lifecycle")[0].Get("ignore_changes").List()
		_, steps := entries[0].Path()
		key := steps[1].Range
		start, end := b.File.Span(key)
		if b.File.Text(key) != `["k"]` || src[start:end] != `[\"k\"]` {
			t.Errorf("%s: the key reads %s, and is written %s", path, b.File.Text(key), src[start:end])
		}
	}
}

func TestComments(t *testing.T) {
	got := parse(t, "a.tf", "# far\n\n# above\na {\n  x = \"# text\" // inside\n} # after\n# below\n")[0].Comments()
	if want := []string{"// inside", "# after", "# above"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCanonical(t *testing.T) {
	if Canonical("f(a,b)") != Canonical("f(\n  a, # why\n  b\n)") {
		t.Error("spaces and comments count")
	}
	if Canonical(`"a b"`) == Canonical(`"a  b"`) {
		t.Error("spaces in a string do not count")
	}
}
