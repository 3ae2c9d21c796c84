package state

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Code returns the code of the module that a path of calls leads to from the root, or none if that is out of
// sight. There are several where Terragrunt lays a unit's files over its source.
type Code func(addr.CallPath) []*module.Module

// statement is a moved block, or a guard that stands in for one. Its addresses start at the module that holds it.
type statement struct {
	from, to address
	isGuard  bool
}

// moves follows addresses through the statements of a configuration, as an engine does.
type moves struct {
	code      Code
	byPath    map[addr.CallPath][]statement
	faults    diag.List
	dropsKeys bool
}

func newMoves(code Code) *moves { return &moves{code: code, byPath: map[addr.CallPath][]statement{}} }

// fault returns an error if a file that may hold a statement could not be read.
func (m *moves) fault() error {
	if m.faults == nil {
		return nil
	}
	return m.faults.FirstPerFile()
}

func (m *moves) statementsIn(path addr.CallPath) []statement {
	statements, known := m.byPath[path]
	if known {
		return statements
	}
	for _, code := range m.code(path) {
		m.faults = slices.Concat(m.faults, code.FaultsIn("moved"), code.FaultsIn("resource", oldType), code.FaultsIn("module"))
		for _, b := range code.Blocks("moved") {
			from, hasFrom := addressIn(b.Get("from"))
			to, hasTo := addressIn(b.Get("to"))
			if hasFrom && hasTo && from.resource.Exists() == to.resource.Exists() {
				statements = append(statements, statement{from: from, to: to})
			}
		}
		for _, view := range code.Views() {
			for _, guard := range deployment.Guards(view, oldType) {
				statements = append(statements, statement{address{resource: guard.From}, address{resource: firstAddress(view, guard)}, true})
			}
		}
	}
	if m.dropsKeys {
		statements = withoutKeys(statements)
	}
	m.byPath[path] = statements
	return statements
}

// firstAddress returns the address that a guard's resource got. Moved blocks may have
// taken it on since, and given its instances other keys, which is for the engine to apply.
func firstAddress(code *module.Module, guard deployment.Guard) addr.Address {
	if first := addr.Resource(newType, guard.From.Name); code.Lookup(first) == nil && slices.Contains(code.Moves().Origins(guard.To), first) {
		return first
	}
	return guard.To
}

func addressIn(e syntax.Expr) (address, bool) {
	if !e.Exists() {
		return address{}, false
	}
	traversal, faults := hcl.AbsTraversalForExpr(e.Inner().Node)
	if faults.HasErrors() {
		return address{}, false
	}
	return addressOf(traversal)
}

// way is what the statements do to an instance.
type way struct {
	end           address
	movesModule   bool // a module around it moves
	changesModule bool // it moves from one module to another
	endsInGuard   bool
}

// maxMoves ends a cycle of statements, which the engines reject.
const maxMoves = 1000

// follow stops once a null_resource has the new type, since every engine can do the rest.
func (m *moves) follow(from address) way {
	w := way{end: from}
	for range maxMoves {
		s, next, found := m.step(w.end)
		if !found {
			break
		}
		if s.from.resource.Exists() {
			w.changesModule = w.changesModule || !slices.Equal(next.calls, w.end.calls)
		} else {
			w.movesModule = true
		}
		if w.end, w.endsInGuard = next, s.isGuard; next.resource.Type != from.resource.Type {
			break
		}
	}
	return w
}

// step asks the innermost module first, as the engines do. A guard holds only what no moved block takes away.
func (m *moves) step(a address) (guard statement, next address, found bool) {
	for depth := len(a.calls); depth >= 0; depth-- {
		for _, s := range m.statementsIn(pathOf(a.calls[:depth])) {
			to, applies := s.apply(address{a.calls[depth:], a.resource, a.key})
			if !applies {
				continue
			}
			if to.calls = slices.Concat(a.calls[:depth], to.calls); !s.isGuard {
				return s, to, true
			}
			guard, next, found = s, to, true
		}
	}
	return guard, next, found
}

// apply moves one instance if either side of the statement has a key, and else all, each with its own.
func (s statement) apply(a address) (_ address, applies bool) {
	if s.from.resource.Exists() {
		to := s.to
		if !slices.Equal(a.calls, s.from.calls) || a.resource != s.from.resource {
			return a, false
		}
		if s.from.key.kind == noKey && to.key.kind == noKey {
			to.key = a.key
			return to, true
		}
		return to, a.key == s.from.key
	}
	last := len(s.from.calls) - 1
	if len(a.calls) <= last || !slices.Equal(a.calls[:last], s.from.calls[:last]) || a.calls[last].name != s.from.calls[last].name {
		return a, false
	}
	calls := slices.Clone(s.to.calls)
	if moved := &calls[len(calls)-1]; s.from.calls[last].key.kind == noKey && moved.key.kind == noKey {
		moved.key = a.calls[last].key
	} else if a.calls[last].key != s.from.calls[last].key {
		return a, false
	}
	a.calls = append(calls, a.calls[last+1:]...)
	return a, true
}
