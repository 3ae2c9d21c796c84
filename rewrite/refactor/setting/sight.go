package setting

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// RequireInSight grades a step on a key of an argument, which can change the key only where the argument spells it.
func RequireInSight(s Subject, path Path) {
	written := Written(s.Decl, path)
	for depth := 1; depth < len(path); depth++ {
		for _, holder := range Written(s.Decl, path[:depth]) {
			if holder.Block != nil || holder.IsDynamic || holder.In.Block == nil {
				continue
			}
			given, isUnseen := s.Pass.Flow.GivenAt(holder.Value, path[depth:])
			for _, value := range given {
				if !slices.ContainsFunc(written, func(m syntax.Member) bool { return m.Value.Node == value.Node }) {
					s.raiseAt(value, rewrite.GradeManual, path.String()+" is set in a value that "+holder.Name+" is made from; change it there by hand")
				}
			}
			if isUnseen {
				s.Finding.Raise(rewrite.GradeReview, holder.NameRange, holder.Name+" is computed, so tfmend cannot see whether it sets "+path[depth:].String()+"; check where its value comes from")
			}
		}
	}
}

// Side limits a step on a module call to the input or to the output of a name. The empty one limits nothing.
type Side string

// The sides.
const (
	Input  Side = "input"
	Output Side = "output"
)
