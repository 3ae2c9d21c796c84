package propose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// mentions finds the old addresses in the files that the engine does not read.
func (p *Proposer) mentions(m *module.Module, items []rewrite.Item) (found []rewrite.Mention) {
	moves := map[addr.Address]addr.Move{}
	var types []string
	for _, item := range rewrite.Applied(items) {
		for _, move := range item.Moves {
			moves[move.From] = move
			if !slices.Contains(types, move.From.Type) {
				types = append(types, move.From.Type)
			}
		}
	}
	endsName := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	for _, resourceType := range types {
		lines := p.Tree.LinesBeside(m.Dir, resourceType)
		for _, f := range m.UnreadFiles() {
			lines = append(lines, walk.LinesWith(f.Path, f.Src, resourceType)...)
		}
		for _, line := range lines {
			for _, rest := range strings.Split(line.Text, resourceType+".")[1:] {
				name := rest[:strings.IndexFunc(rest+" ", endsName)]
				if move, ok := moves[addr.Resource(resourceType, name)]; ok {
					found = append(found, rewrite.Mention{Path: line.Path, Line: line.Number, Move: move})
				}
			}
		}
	}
	return slices.Compact(found)
}
