package module

import (
	"cmp"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// SecondDeclaration returns a block that declares again what another file has declared, or nil.
// No engine loads such a directory. It usually holds examples that are each meant to stand alone.
func (m *Module) SecondDeclaration() *syntax.Block {
	type declared struct {
		address         addr.Address
		provider, alias string
	}
	first := map[declared]*syntax.File{}
	for _, f := range m.files {
		for _, s := range f.Sections() {
			what := declared{address: s.Address()}
			if len(s.Head) == 2 && s.Head[0] == "provider" {
				what.provider = s.Head[1]
				if alias, isPlain := s.PlainString("alias"); isPlain {
					what.alias = alias
				} else if holds(s.Text(), "alias") {
					for _, b := range parse(s) {
						what.alias, _ = b.Get("alias").StringLiteral()
					}
				}
			}
			if f.Test || f.Override || what == (declared{}) {
				continue
			}
			if first[what] = cmp.Or(first[what], f.File); first[what] != f.File && parse(s) != nil {
				return parse(s)[0]
			}
		}
	}
	return nil
}
