package module

import (
	"iter"
	"slices"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// dependencies yields the addresses that an address refers to directly.
func (m *Module) dependencies(address string) iter.Seq[Ref] {
	at := Ref{Address: address}
	if at.Root() == "local" {
		return References(m.localValue(at.Name()))
	}
	if d := m.Lookup(address); d != nil && d.Kind != "variable" {
		return d.References()
	}
	return func(func(Ref) bool) {}
}

// Chain follows references from an expression through locals, resources and
// module calls, and returns the addresses on the shortest way to one, or nil.
func (m *Module) Chain(e syntax.Expr, goal string) (chain []string) {
	via := map[string]string{}
	var queue []string
	enqueue := func(refs iter.Seq[Ref], from string) {
		for ref := range refs {
			if _, seen := via[ref.Address]; !seen && !ref.isBuiltIn() {
				via[ref.Address] = from
				queue = append(queue, ref.Address)
			}
		}
	}
	enqueue(References(e), "")
	for i := 0; i < len(queue) && queue[i] != goal; i++ {
		enqueue(m.dependencies(queue[i]), queue[i])
	}
	if _, reached := via[goal]; !reached {
		return nil
	}
	for at := goal; at != ""; at = via[at] {
		chain = append(chain, at)
	}
	slices.Reverse(chain)
	return chain
}

// LeadsToCycle reports whether the references from an address come back to any
// address on their way. It takes linear time over all calls.
func (m *Module) LeadsToCycle(address string) bool {
	cyclic, known := m.derived.cyclic[address]
	if known {
		return cyclic
	}
	m.derived.cyclic[address] = true // what a visit on the way back finds
	for ref := range m.dependencies(address) {
		cyclic = cyclic || !ref.isBuiltIn() && m.LeadsToCycle(ref.Address)
	}
	m.derived.cyclic[address] = cyclic
	return cyclic
}

// Expand yields every expression in e and, at any depth, in the locals and the for_each that it uses.
func (m *Module) Expand(e syntax.Expr) iter.Seq[syntax.Expr] {
	return func(yield func(syntax.Expr) bool) {
		seen := map[syntax.Expr]bool{}
		for queue := []syntax.Expr{e}; len(queue) > 0; queue = queue[1:] {
			for inner := range queue[0].All() {
				if !yield(inner) {
					return
				}
				if ref, ok := RefAt(inner); ok {
					if value, _ := m.standsFor(ref); !seen[value] {
						seen[value] = true
						queue = append(queue, value)
					}
				}
			}
		}
	}
}

// isBuiltIn reports whether the language itself provides the address.
func (r Ref) isBuiltIn() bool {
	return slices.Contains([]string{"each", "count", "self", "path", "terraform", "tofu"}, r.Root())
}

// Wait is a data source, or a module that may hold one, whose read is put off
// to the apply whenever a certain resource has a change.
type Wait struct {
	Who      string // "" if nothing waits
	isModule bool
	Certain  bool // false for a remote module, which may hold no data source
}

// Readers names the data sources that wait.
func (w Wait) Readers() string {
	if w.isModule {
		return "the data sources in " + w.Who
	}
	return w.Who
}

// Waiter returns what waits for a resource. The engines defer a data source
// that names the resource itself, and one whose depends_on or conditions lead
// to it; a reference through a local defers nothing.
func (m *Module) Waiter(d *Decl) Wait {
	var waiters []*syntax.Block
	for _, use := range m.Uses(d.Address) {
		if top := use.Arg.Block.Top(); top.Kind == "data" || top.Kind == "module" && use.Arg.Name == "depends_on" {
			waiters = append(waiters, top)
		}
	}
	wait := m.UpstreamWaiter(d)
	for _, b := range waiters {
		wait = wait.or(m.waitOf(b))
	}
	return wait
}

// UpstreamWaiter returns what waits for a resource and for all that it depends on.
func (m *Module) UpstreamWaiter(d *Decl) Wait {
	wait := m.callerWaiter()
	if b := m.awaited()[d.Address]; b != nil {
		wait = m.waitOf(b).or(wait)
	}
	return wait
}

func (w Wait) or(other Wait) Wait {
	if w.Who == "" || other.Certain && !w.Certain {
		return other
	}
	return w
}

func (m *Module) waitOf(b *syntax.Block) (wait Wait) {
	holds, remote := true, false
	if b.Kind == "module" {
		holds, remote = false, true
		m.withCallee(m.Owner(b), func(callee *Module) {
			holds, remote = callee.Descendants(func(in *Module) bool { return in.has("data") })
		})
	}
	if holds || remote {
		wait = Wait{AddressOf(b), b.Kind == "module", holds}
	}
	return wait
}

// awaited maps each address that a depends_on or a condition leads to, through
// something that is not a resource, to the block that waits for it.
func (m *Module) awaited() map[string]*syntax.Block {
	if m.derived.awaited != nil {
		return m.derived.awaited
	}
	awaited := map[string]*syntax.Block{}
	m.derived.awaited = awaited
	for _, b := range slices.Concat(m.Blocks("data", "depends_on"), m.Blocks("data", "condition", "lifecycle"), m.Blocks("module", "depends_on")) {
		var queue []string
		for ref := range blockReferences(b) {
			indirect := ref.Arg.Name == "depends_on" && !ref.IsResource() && ref.Root() != "data"
			if indirect || b.Kind == "data" && len(b.Nested("lifecycle")) > 0 {
				queue = append(queue, ref.Address)
			}
		}
		if len(queue) > 0 && m.waitOf(b).Who == "" {
			continue
		}
		for i := 0; i < len(queue); i++ {
			if awaited[queue[i]] == nil {
				awaited[queue[i]] = b
				for ref := range m.dependencies(queue[i]) {
					queue = append(queue, ref.Address)
				}
			}
		}
	}
	return awaited
}

// callerWaiter returns what waits for this whole module in its callers, at any depth.
func (m *Module) callerWaiter() Wait {
	if m.derived.awaitedByCaller != nil {
		return *m.derived.awaitedByCaller
	}
	wait := new(Wait)
	m.visit(func(neighbour func(string) *Module) {
		waitFor := func(dir string) (wait Wait) {
			eachCall(m.workspace, dir, neighbour, func(caller *Module, call *Decl) {
				if b := caller.awaited()[call.Address]; b != nil {
					found := caller.waitOf(b)
					found.Who += " in " + m.Show(b.File.Path)
					wait = wait.or(found)
				}
			})
			return wait
		}
		if m.workspace.suspects("waiters", m.Dir, func(dir string) bool { return waitFor(dir).Who != "" }) != nil {
			for _, dir := range lineage(m.workspace, m.Dir, neighbour) {
				*wait = wait.or(waitFor(dir))
			}
		}
	})
	m.derived.awaitedByCaller = wait
	return *wait
}
