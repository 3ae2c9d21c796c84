package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestQuestionsAboutAnExpression(t *testing.T) {
	call := func(e Expr) string {
		name, args := e.Call()
		return fmt.Sprint(name, "/", len(args))
	}
	text := func(e Expr) string { return fmt.Sprint(e.StringLiteral()) }
	truth := func(e Expr) string { return fmt.Sprint(e.Is(true), e.Is(false), e.IsNull()) }
	field := func(e Expr) string { return fmt.Sprint(e.Field("a").Exists(), e.Field("b").Exists()) }
	path := func(e Expr) (spelled string) {
		_, steps := e.Path()
		for _, s := range steps {
			spelled += fmt.Sprintf("(%s %v %v)", s.Name, s.Bracket, s.IsStatic())
		}
		return spelled
	}
	names := func(e Expr) (found string) {
		for inner := range e.All() {
			if _, isName := inner.Node.(*hclsyntax.ScopeTraversalExpr); isName {
				found += inner.Text()
			}
		}
		return found
	}
	for _, c := range []struct {
		code string
		ask  func(Expr) string
		want string
	}{
		{`("${all}")`, Expr.Keyword, "all"},
		{`a.b`, Expr.Keyword, ""},
		{`"${f(1, 2)}"`, call, "f/2"},
		{`core::timestamp()`, call, "timestamp/0"},
		{`provider::x::timestamp()`, call, "provider::x::timestamp/0"},
		{`"a\u0062"`, text, "abtrue"},
		{`"a${b}"`, text, "false"},
		{`true`, truth, "true false false"},
		{`"false"`, truth, "false true false"},
		{`null`, truth, "false false true"},
		{`{ "a" = 1, (b) = 2 }`, field, "true false"},
		{`a.b["c"]`, path, "(a false true)(b false true)(c true true)"},
		{`a[count.index]`, path, "(a false true)( true true)"},
		{`a[each.value].id`, path, "(a false true)( true false)(id false true)"},
		{`f(a).b`, path, ""},
		{`[a ? -b : c + d, { key = e, (f) = "x${g}" }, h[i], j[*].id, [for v in k : l if m]]`, names, "abcdefghijklm"},
	} {
		e, err := Snippet(c.code, &Block{Kind: "locals"})
		if err != nil {
			t.Fatal(err)
		}
		if got := c.ask(e); got != c.want {
			t.Errorf("%s: got %q, want %q", c.code, got, c.want)
		}
	}
}

func TestBinding(t *testing.T) {
	for body, want := range map[string]string{
		"v = x":                               "",
		"v = [for x in list : x]":             "list",
		"v = [for x, y in list : x]":          "key of list",
		"v = [for x in x : 1]":                "",
		"v = [for x in a : [for x in b : x]]": "b",
		"dynamic \"x\" {\nfor_each = list\ncontent {\nv = x\n}\n}":               "list",
		"dynamic \"x\" {\nfor_each = list\niterator = y\ncontent {\nv = x\n}\n}": "",
		"dynamic \"x\" {\nfor_each = x\n}":                                       "",
	} {
		got := "no x"
		for arg := range parse(t, "a.tf", "b {\n"+body+"\n}\n")[0].AllArgs() {
			for e := range arg.Value.All() {
				if e.Text() != "x" {
					continue
				}
				binding, bound := e.Binding()
				switch {
				case !bound:
					got = ""
				case binding.IsKey:
					got = "key of " + binding.Collection.Text()
				default:
					got = binding.Collection.Text()
				}
			}
		}
		if got != want {
			t.Errorf("%s: x is bound to %q, want %q", body, got, want)
		}
	}
}

func TestSnippetRefusesWhatIsNotOneExpression(t *testing.T) {
	for _, code := range []string{"", "a +", "a\nb = 1", "a }", strings.Repeat("(", 100_000)} {
		if _, err := Snippet(code, &Block{}); err == nil {
			t.Errorf("%.20q is accepted", code)
		}
	}
}
