package edit

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// firstBlock reads src as JSON if it starts with a brace.
func firstBlock(t *testing.T, src string) *syntax.Block {
	t.Helper()
	f := &syntax.File{Path: "main.tf", Src: []byte(src)}
	if strings.HasPrefix(src, "{") {
		f.Path += ".json"
	}
	blocks, fault := f.Sections()[0].Blocks()
	if fault != nil {
		t.Fatal(fault)
	}
	return blocks[0]
}

// apply makes each edit a fix of its own, and counts those that are refused.
func apply(f *syntax.File, edits ...Edit) (after *syntax.File, history History, refused int) {
	batch := NewBatch(func(string) *syntax.File { return f })
	for i, e := range edits {
		if !batch.Add(FindingID{Start: i}, []Edit{e}) {
			refused++
		}
	}
	histories := map[string]History{}
	return &syntax.File{Path: f.Path, Src: batch.Apply(histories)[f.Path]}, histories[f.Path], refused
}

func lastStep(e syntax.Expr) syntax.Step {
	_, steps := e.Path()
	return steps[len(steps)-1]
}

func TestEdits(t *testing.T) {
	type block = *syntax.Block
	var (
		set        = func(b block) Edit { return Set(b.Get("x"), `f("s")`) }
		call       = func(b block) Edit { return Call("f", b.Get("x")) }
		rename     = func(b block) Edit { return Rename(b.File, lastStep(b.Get("x")), "new") }
		switchForm = func(b block) Edit { return SwitchForm(b.File, lastStep(b.Get("x"))) }
		retype     = func(b block) Edit { return Retype(b, "new") }
		addArg     = func(b block) Edit { return AddArg(b, Arg{Name: "y", Code: "2"}) }
		addBlock   = func(b block) Edit { return AddBlock(b, Block{Kind: "n", Args: []Arg{{Name: "y", Code: "2"}}}) }
		after      = func(b block) Edit { return After(b, Block{Kind: "n", Args: []Arg{{Name: "y", Code: "2"}}}) }
		removeArg  = func(b block) Edit { return RemoveArg(b.Arg("x")) }
		removeDeep = func(b block) Edit { return RemoveArg(b.Blocks[0].Arg("x")) }
		appendTo   = func(b block) Edit { return Append(b.Get("x"), "c") }
		setList    = func(b block) Edit { return SetList(b.Arg("x"), []Entry{{Code: "a"}, {Code: "b"}}) }
		commented  = func(b block) Edit { return SetList(b.Arg("x"), []Entry{{"a", "two\nlines"}}) }
	)
	for _, c := range []struct {
		name      string
		edit      func(block) Edit
		src, want string
	}{
		{"set", set, "a { x = 1 /* c */ }", `a { x = f("s") /* c */ }`},
		{"set in JSON", set, `{"locals": {"x": 1}}`, `{"locals": {"x": "${f(\"s\")}"}}`},
		{"call", call, "a { x = b + 1 }", "a { x = f(b + 1) }"},
		{"call drops a lone interpolation", call, `a { x = "${b}" }`, "a { x = f(b) }"},
		{"call closes after a heredoc", call, "a {\n  x = <<E\nt\nE\n}\n", "a {\n  x = f(<<E\nt\nE\n)\n}\n"},
		{"rename an attribute", rename, "a { x = b.old }", "a { x = b.new }"},
		{"rename a key", rename, `a { x = b[ /* c */ "old"] }`, `a { x = b[ /* c */ "new"] }`},
		{"dot to brackets", switchForm, "a { x = b.k }", `a { x = b["k"] }`},
		{"brackets to dot", switchForm, `a { x = b["k"] }`, "a { x = b.k }"},
		{"dot to brackets in JSON", switchForm, `{"locals": {"x": "${b.k}"}}`, `{"locals": {"x": "${b[\"k\"]}"}}`},
		{"retype", retype, `a "old" "n" {}`, `a "new" "n" {}`},
		{"retype a bare label", retype, "a old n {}", "a new n {}"},
		{"add an argument", addArg, "a {\n  x = 1\n}\n", "a {\n  x = 1\n  y = 2\n}\n"},
		{"add with tabs and CRLF", addArg, "a {\r\n\tx = 1\r\n}\r\n", "a {\r\n\tx = 1\r\n\ty = 2\r\n}\r\n"},
		{"add to a block on one line", addArg, "a { x = 1 }\n", "a {\n  x = 1\n  y = 2\n}\n"},
		{"add a block", addBlock, "a {\n  x = 1\n}\n", "a {\n  x = 1\n\n  n {\n    y = 2\n  }\n}\n"},
		{"add a block to an empty one", addBlock, "a {}\n", "a {\n  n {\n    y = 2\n  }\n}\n"},
		{"after a trailing comment", after, "a {} # c\n", "a {} # c\n\nn {\n  y = 2\n}\n"},
		{"after, with no final newline", after, "a {}", "a {}\n\nn {\n  y = 2\n}"},
		{"remove with its blank line", removeArg, "a \"l\" {\n  x = 1\n\n  y = 2\n}\n", "a \"l\" {\n  y = 2\n}\n"},
		{"remove leaves the comment", removeArg, "a \"l\" {\n  x = 1 # c\n}\n", "a \"l\" {\n  # c\n}\n"},
		{"remove the emptied block", removeDeep, "a \"l\" {\n  y = 2\n\n  n {\n    x = 1\n  }\n}\n", "a \"l\" {\n  y = 2\n}\n"},
		{"remove in JSON", removeArg, `{"locals": {"y": 2, "x": 1}}`, `{"locals": {"y": 2}}`},
		{"append to an empty list", appendTo, "a { x = [] }", "a { x = [c] }"},
		{"append on one line", appendTo, "a { x = [b] }", "a { x = [b, c] }"},
		{"append after a comment", appendTo, "a {\n  x = [\n    b # why\n  ]\n}\n", "a {\n  x = [\n    b, # why\n    c,\n  ]\n}\n"},
		{"set a list", setList, "a { x = all }", "a { x = [a, b] }"},
		{"set a list in JSON", setList, `{"locals": {"x": "all"}}`, `{"locals": {"x": ["a", "b"]}}`},
		{"a comment stays on one line", commented, "a {\n  x = all\n}\n", "a {\n  x = [\n    a, # two lines\n  ]\n}\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := firstBlock(t, c.src)
			got, _, _ := apply(b.File, c.edit(b))
			if string(got.Src) != c.want {
				t.Errorf("got  %q\nwant %q", got.Src, c.want)
			}
			if fault := got.Check(); fault != nil {
				t.Error(fault)
			}
		})
	}
}

func TestFixesThatMeet(t *testing.T) {
	b := firstBlock(t, "a { x = b + c }")
	sum := b.Get("x")
	left, right := sum.Children()[0], sum.Children()[1]
	for _, c := range []struct {
		name    string
		edits   []Edit
		want    string
		refused int
	}{
		{"apart", []Edit{Set(right, "2"), Set(left, "1")}, "1 + 2", 0},
		{"the same edit twice", []Edit{Set(left, "1"), Set(left, "1")}, "1 + c", 0},
		{"overlapping", []Edit{Set(left, "1"), Set(sum, "0")}, "1 + c", 1},
		{"a fix is refused whole", []Edit{Set(left, "1"), append(Set(right, "2"), Set(left, "3")...)}, "1 + c", 1},
		{"an edit inside a wrapper", []Edit{Set(left, "1"), Wrap(sum, "f(", ")")}, "f(1 + c)", 0},
		{"the wider wrapper goes outside", []Edit{Wrap(left, "g(", ")"), Wrap(sum, "f(", ")")}, "f(g(b) + c)", 0},
		{"a conversion goes outside", []Edit{Wrap(sum, "g(", ")"), Convert(sum, "f(", ")")}, "f(g(b + c))", 0},
		{"a wrapper inside a replacement", []Edit{Set(sum, "0"), Wrap(right, "f(", ")")}, "0", 1},
	} {
		got, _, refused := apply(b.File, c.edits...)
		if want := "a { x = " + c.want + " }"; string(got.Src) != want || refused != c.refused {
			t.Errorf("%s: got %s with %d refused, want %s with %d", c.name, got.Src, refused, want, c.refused)
		}
	}
}

func TestHistoryLeadsBackToTheOriginal(t *testing.T) {
	const src = "a { x = [one, two] }"
	b := firstBlock(t, src)
	after, history, _ := apply(b.File, Set(b.Get("x").Children()[0], "longer"), Append(b.Get("x"), "three"))
	for now, was := range map[string]string{"x": "x", "longer": "one", "two": "two", "three": "", "}": "}"} {
		at := strings.Index(string(after.Src), now)
		if start, end := history.Original(at, at+len(now)); src[start:end] != was {
			t.Errorf("%q comes from %q, want %q", now, src[start:end], was)
		}
	}
}

func TestRealign(t *testing.T) {
	for _, c := range []struct{ name, src, want string }{
		{"formatted", "a {\n  x = 1\n}\n\nb {\n  y=1\n}\n", "a {\n  x    = 1\n  long = 2\n}\n\nb {\n  y=1\n}\n"},
		{"formatted but for tabs", "a {\n\tx = 1\n}\n", "a {\n\tx    = 1\n\tlong = 2\n}\n"},
		{"not formatted", "a {\n  x=1\n}\n", "a {\n  x=1\n  long = 2\n}\n"},
	} {
		b := firstBlock(t, c.src)
		after, history, _ := apply(b.File, AddArg(b, Arg{Name: "long", Code: "2"}))
		if got := NewChange(b.File, after, history).After; string(got) != c.want {
			t.Errorf("%s:\ngot  %q\nwant %q", c.name, got, c.want)
		}
	}
}
