package syntax

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// describeIndex spells each argument as OWNER IN/NAME: USES CALLS().
func describeIndex(f *File) (lines []string) {
	for _, s := range f.Sections() {
		for _, e := range s.Arguments() {
			words := addr.Strings(e.Uses)
			for _, call := range e.Calls {
				words = append(words, call+"()")
			}
			lines = append(lines, strings.TrimSpace(e.Owner.String()+" "+e.In+"/"+e.Name+": "+strings.Join(words, " ")))
		}
	}
	return lines
}

var indexCases = []struct {
	name, path, src string
	want            []string
}{
	{"each local owns its value", "a.tf", "locals {\n  a = var.x\n  b = {\n    c = upper(local.a)\n  }\n}\n", []string{"local.a /a: var.x", "local.b /b: local.a upper()"}},
	{"nested blocks", "a.tf", "resource \"t\" \"n\" {\n  dynamic \"d\" {\n    content { v = data.u.m.id }\n  }\n  w = module.k.out\n}\n", []string{"t.n content/v: data.u.m", "t.n /w: module.k"}},
	{"a block without an address", "a.tf", "provider \"p\" { r = resource.t.n.id }\n", []string{"/r: t.n"}},
	{"comments and line breaks around dots", "a.tf", "output \"o\" {\n  value = (local/* a */. # b\n  x)\n}\n", []string{"output.o /value: local.x"}},
	{"text is not code", "a.tf", "locals {\n  # var.a\n  b = \"var.b $${var.c} ${var.d}\" // f(var.e)\n}\n", []string{"local.b /b: var.d"}},
	{"a heredoc", "a.tf", "locals {\n  a = <<-E\n  b = var.b }\n  %{if var.c}${f(\"${var.d}\")}%{endif}\n  E\n  e = self\n}\n", []string{"local.a /a: var.c var.d f()", "local.e /e: self"}},
	{"an exponent", "a.tf", "locals {\n  a = 1e5-var.a + 1.E-2-var.b\n}\n", []string{"local.a /a: var.a var.b"}},
	{"a quoted reference with an escape", "a.tf", "module \"m\" {\n  depends_on = [\"t.\\u006e\"]\n  x = [\"t.m\"]\n}\n", []string{"module.m /depends_on: t.n", "module.m /x:"}},
	{"a namespace", "a.tf", "locals {\r\n  a = core::timestamp /**/ ()\r\n}\r\n", []string{"local.a /a: timestamp()"}},
	{"an escape in a label", "a.tf", "resource \"t\" \"\\u006e\" {\n  a = var.x\n}\n", []string{"t.n /a: var.x"}},
	{"invalid code", "a.tf", "locals {\n  a b\n  c.d\n  ? var.x\n  e = var.y\n}\n", []string{"local. /:", "local. /: c.d", "local. /: var.x", "local.e /e: var.y"}},
	{"JSON", "a.tf.json", `{"locals": {"a": "${core::f(v\u0061r.x)}"}, "resource": {"t": {"n": {"depends_on": ["t.m"]}}}}`, []string{"local.a /a: var.x f()", "t.n /depends_on: t.m"}},
}

func TestIndex(t *testing.T) {
	for _, c := range indexCases {
		f := &File{Path: c.path, Src: []byte(c.src)}
		if got := describeIndex(f); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPlainString(t *testing.T) {
	for body, want := range map[string]string{
		`source = "./a"`:                            "./a",
		"source = \"./a\" # \"b\"\n":                "./a",
		"\nx {\n source = \"b\"\n}\nsource=\"a\"\n": "a",
		"\nx = <<E\nsource = \"b\"\nE\n":            "",
		"\nx = {\nsource = \"b\"\n}\n":              "",
		`source = "./${var.a}"`:                     "",
		`source = "a\\b"`:                           "",
		`source = "a" == "b" ? "c" : "d"`:           "",
	} {
		f := &File{Path: "a.tf", Src: []byte(`module "m" {` + body + "}\n")}
		if got, isPlain := f.Sections()[0].PlainString("source"); isPlain != (want != "") || isPlain && got != want {
			t.Errorf("%q: got %q, %v, want %q", body, got, isPlain, want)
		}
	}
}

// compareWithParser fails if the scanner misses anything in a valid section, and returns how many arguments it compared.
func compareWithParser(t *testing.T, f *File) (compared int) {
	for _, s := range f.Sections() {
		if _, fault := s.Blocks(); fault != nil || s.Head == nil {
			continue
		}
		scanned := s.scanArguments()
		parsed := s.parseArguments()
		if len(scanned) != len(parsed) {
			t.Fatalf("%s:%d: the scanner finds %d arguments, and the parser %d", f.Path, s.line, len(scanned), len(parsed))
		}
		for _, want := range parsed {
			if !slices.ContainsFunc(scanned, func(got Argument) bool {
				return got.Owner == want.Owner && got.In == want.In && got.Name == want.Name && holdsAll(got.Uses, want.Uses) && holdsAll(got.Calls, want.Calls)
			}) {
				t.Errorf("%s:%d: the scanner misses %+v", f.Path, s.line, want)
			}
		}
		compared += len(parsed)
	}
	return compared
}

func holdsAll[T comparable](all, some []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool { return !slices.Contains(all, one) })
}

func FuzzIndexMissesNothing(f *testing.F) {
	for _, c := range indexCases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, src string) { compareWithParser(t, &File{Path: "a.tf", Src: []byte(src)}) })
}

func TestIndexMissesNothingInTree(t *testing.T) {
	tree := cmp.Or(os.Getenv("TFMEND_BENCH_TREE"), "../../transforms/packs/testdata")
	compared := 0
	err := filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".tf" {
			return err
		}
		src, err := os.ReadFile(path)
		compared += compareWithParser(t, &File{Path: path, Src: src})
		return err
	})
	if err != nil || compared == 0 {
		t.Fatalf("compared %d arguments: %v", compared, err)
	}
	t.Logf("compared %d arguments", compared)
}
