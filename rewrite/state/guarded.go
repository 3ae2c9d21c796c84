package state

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Guarded returns a function that tells whether a stored resource runs into a guard, so that plans
// fail until the state is converted, and where it then goes. It knows no keys, so the move of one instance counts for all.
func Guarded(code Code) func(stored addr.Absolute) (to addr.Absolute, isGuarded bool) {
	m := newMoves(code)
	m.dropsKeys = true
	return func(stored addr.Absolute) (addr.Absolute, bool) {
		from, ok := parseAddress(stored.String())
		if !ok || !stored.IsResourceOf(oldType) {
			return stored, false
		}
		way := m.follow(from)
		return way.end.absolute(), way.endsInGuard
	}
}

// withoutKeys leaves out the statements that then move nothing.
func withoutKeys(statements []statement) []statement {
	for i, s := range statements {
		statements[i].from, _ = parseAddress(addr.WithoutKeys(s.from.String())) // both were read as addresses
		statements[i].to, _ = parseAddress(addr.WithoutKeys(s.to.String()))
	}
	return slices.DeleteFunc(statements, func(s statement) bool { return s.from.String() == s.to.String() })
}
