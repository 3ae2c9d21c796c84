package setting

import (
	"slices"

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
