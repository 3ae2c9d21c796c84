package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// RequireFit makes the finding manual if the provider's schema rejects a block that the fix has made.
func RequireFit(s Subject) {
	s.requireFit(syntax.Body{Block: s.Block}, s.schema(), nil)
}

func (s Subject) requireFit(body syntax.Body, wanted *schema.Block, at Path) {
	if wanted == nil {
		return
	}
	for _, m := range body.Members() {
		path := slices.Concat(at, Path{m.Name})
		switch a := wanted.Attribute(m.Name); {
		case at == nil && module.IsMetaArgument(m.Name), m.Name == "//":
		case !a.IsKnown, a.IsReadOnly, a.IsBlock && m.Block == nil && !body.File().IsJSON(), m.Block != nil && a.Nested == nil:
			s.manual(s.Finding.At, s.Address.Type+" has no place for "+path.String()+"; write that resource by hand")
		case a.IsDeprecated:
			s.manual(s.Finding.At, s.Address.Type+" deprecates "+path.String()+" too; write that resource by hand")
		case m.Value.Exists() && slices.Contains(wanted.Required, m.Name) && s.Pass.MayBeNull(m.Value) && !isGuarded(m):
			s.manual(s.Finding.At, s.Address.Type+" requires "+path.String()+", which may be null here; give it a value, and run again")
		case a.IsBlock:
			for _, inner := range m.Bodies() {
				s.requireFit(inner, a.Nested, path)
			}
		}
	}
	for _, name := range wanted.Required {
		if body.Named(name) == nil {
			s.manual(s.Finding.At, s.Address.Type+" requires "+append(at[:len(at):len(at)], name).String()+", which is not set here; set it, and run again")
		}
	}
}

// isGuarded reports whether the count or for_each of a block around an argument names its value, as a test for null does.
func isGuarded(m syntax.Member) bool {
	value := m.Value
	if test, _, _ := value.Conditional(); test.Exists() {
		value = test
	} else if function, args := value.Call(); function == "one" && len(args) == 1 {
		if loop, isLoop := args[0].Node.(*hclsyntax.ForExpr); isLoop { // it is null for an empty collection
			value = args[0].At(loop.CollExpr)
		}
	}
	for b := m.Enclosing(); b != nil; b = b.Parent {
		for _, name := range []string{"count", "for_each"} {
			if guard := b.Get(name); guard.Exists() && strings.Contains(guard.Text(), value.Text()) {
				return true
			}
		}
	}
	return false
}
