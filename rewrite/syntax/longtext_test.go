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
		if fault != nil || !blocks[0].Args[0].Value.HasLongHeredoc() || blocks[0].Args[1].Value.HasLongHeredoc() {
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
