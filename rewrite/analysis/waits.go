package analysis

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Waits finds the data sources whose read is put off to the apply whenever a
// certain resource has a change.
type Waits struct {
	m   *module.Module
	set *Set

	awaited   memo.Value[map[addr.Address]*syntax.Block]
	inCallers memo.Value[Wait]
}

// Wait is a data source that waits, or a module that may hold one.
type Wait struct {
	Who     addr.Address // the zero Address if nothing waits
	File    string       // where it stands, if that is in a caller
	Certain bool         // false for a remote module, which may hold no data source
}

// Readers names the data sources that wait.
func (w Wait) Readers() string {
	name := w.Who.String()
	if w.File != "" {
		name += " in " + w.File
	}
	if w.Who.Kind == addr.KindModule {
		return "the data sources in " + name
	}
	return name
}

func (w Wait) or(other Wait) Wait {
	if !w.Who.Exists() || other.Certain && !w.Certain {
		return other
	}
	return w
}

// For returns what waits for a resource. The engines defer a data source that
// names the resource itself, and one whose depends_on or conditions lead to it;
// a reference through a local defers nothing.
func (w *Waits) For(d *module.Decl) Wait {
	wait := w.ForDependenciesOf(d)
	for _, use := range w.m.Uses(d.Address) {
		if top := use.Arg.Block.Top(); top.Kind == "data" || top.Kind == "module" && use.Arg.Name == "depends_on" {
			wait = wait.or(w.of(top))
		}
	}
	return wait
}

// ForDependenciesOf returns what waits for a resource and for all that it depends on.
func (w *Waits) ForDependenciesOf(d *module.Decl) Wait {
	wait := w.inCallers.Get(w.findInCallers)
	if b := w.awaited.Get(w.findAwaited)[d.Address]; b != nil {
		wait = w.of(b).or(wait)
	}
	return wait
}

// of describes a data or module block as something that waits, if it reads any data.
func (w *Waits) of(b *syntax.Block) Wait {
	address := module.AddressOf(b)
	if address.Kind != addr.KindModule {
		return Wait{Who: address, Certain: address.Exists()}
	}
	callee := w.set.Deployments.Callee(w.m, address)
	if callee == nil {
		return Wait{Who: address}
	}
	holdsData, anyRemote := w.set.Deployments.AnyBelow(callee, func(in *module.Module) bool { return in.Has("data") })
	if holdsData || anyRemote {
		return Wait{Who: address, Certain: holdsData}
	}
	return Wait{}
}

// findAwaited maps each address that a depends_on or a condition leads to,
// through something that is not a resource, to the block that waits for it.
func (w *Waits) findAwaited() map[addr.Address]*syntax.Block {
	m, awaited := w.m, map[addr.Address]*syntax.Block{}
	for _, b := range slices.Concat(m.Blocks("data", "depends_on"), m.Blocks("data", "condition", "lifecycle"), m.Blocks("module", "depends_on")) {
		var queue []addr.Address
		for ref := range module.BlockReferences(b) {
			indirect := ref.Arg.Name == "depends_on" && !ref.Address.IsResource() && ref.Address.Kind != addr.KindData
			if indirect || b.Kind == "data" && len(b.Nested("lifecycle")) > 0 {
				queue = append(queue, ref.Address)
			}
		}
		if len(queue) > 0 && !w.of(b).Who.Exists() {
			continue
		}
		for i := 0; i < len(queue); i++ {
			if awaited[queue[i]] == nil {
				awaited[queue[i]] = b
				for ref := range w.set.Dependencies.Direct(queue[i]) {
					queue = append(queue, ref.Address)
				}
			}
		}
	}
	return awaited
}

// findInCallers returns what waits for this whole module in its callers, at any depth.
func (w *Waits) findInCallers() (wait Wait) {
	index := w.set.Deployments
	if index.SearchCallers(&w.set.shared.waitSearch, w.m.Dir, func(dir string) bool { return w.forCallsOf(dir).Who.Exists() }) == nil {
		return wait
	}
	for _, dir := range append([]string{w.m.Dir}, index.Ancestors(w.m.Dir)...) {
		wait = wait.or(w.forCallsOf(dir))
	}
	return wait
}

func (w *Waits) forCallsOf(dir string) (wait Wait) {
	for _, call := range w.set.Deployments.Calls(dir) {
		inCaller := w.set.In(call.Caller).Waits
		if b := w.set.shared.awaited.Get(call.Caller.Dir, inCaller.findAwaited)[call.Address]; b != nil {
			found := inCaller.of(b)
			found.File = w.set.Deployments.Show(b.File.Path)
			wait = wait.or(found)
		}
	}
	return wait
}
