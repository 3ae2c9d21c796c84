package syntax

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func TestLongHeredocReadsAsTheParserReadsIt(t *testing.T) {
	script := strings.Repeat("echo \"$HOST: 5% of $USER $(date +%F)\" $${HOME} %%{x} >> \"$LOG\"\n", 450)
	text := "a {\n  b = <<EOT\n" + script + "${name}\n%{if true}" + script + "%{endif}é${name}\nEOT\n  c = 1\n}\n"
	for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		file := &File{Path: "main.tf", Src: []byte(text)}
		blocks, fault := file.Sections()[0].Blocks()
		if fault != nil || !blocks[0].Args[0].Value.HasLongText() || blocks[0].Args[1].Value.HasLongText() {
			t.Fatalf("want one long heredoc, and no fault: %v", fault)
		}
		plain, _ := hclsyntax.ParseConfig([]byte(text), "main.tf", hcl.InitialPos)
		scope := &hcl.EvalContext{Variables: map[string]cty.Value{"name": cty.StringVal("web")}}
		for name, want := range plain.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes {
			got := file.Body().Blocks[0].Body.Attributes[name]
			gotValue, _ := got.Expr.Value(scope)
			wantValue, _ := want.Expr.Value(scope)
			if !gotValue.RawEquals(wantValue) || got.SrcRange != want.SrcRange {
				t.Errorf("%s differs in its value, or lies at %v and not at %v", name, got.SrcRange, want.SrcRange)
			}
		}
	}
}

func TestLongStringReadsAsTheParserReadsIt(t *testing.T) {
	script := strings.Repeat(`echo \"$HOST: 5% of $USER $(date +%F)\" $${HOME} %%{x} \\ \u00e9\té\n`, 450)
	quoted := `"` + script + `${name}${name}%{if true}` + script + `%{endif}$"`
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{"name": cty.StringVal("web")}}
	plain, _ := hclsyntax.ParseExpression([]byte(quoted), "", hcl.InitialPos)
	want, _ := plain.Value(scope)
	for path, text := range map[string]string{"main.tf": "locals {\n  b = " + quoted + "\n}\n", "main.tf.json": `{"locals": {"b": ` + quoted + "}}"} {
		blocks, fault := (&File{Path: path, Src: []byte(text)}).Sections()[0].Blocks()
		if fault != nil {
			t.Fatalf("%s: %v", path, fault)
		}
		value := blocks[0].Args[0].Value
		if got, _ := value.Node.Value(scope); !got.RawEquals(want) || !value.HasLongText() || value.Text() != quoted {
			t.Errorf("%s: the string differs in its value or its place, or was not hidden from the parser", path)
		}
	}
}
