package analysis

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Waits finds the data sources whose read is put off to the apply whenever a
// certain resource has a change. The engines defer a data source
//
//   - that names the resource itself;
//   - whose depends_on names a local, a variable or a module that depends on the resource;
//   - whose module's depends_on names the resource, or anything that depends on it;
//   - that has a condition, and depends on the resource in any way.
//
// So the search goes downstream from the resource, into called modules and out to callers.
type Waits struct {
	set  *Set
	fold flow.Fold[node, Wait]
}

// Wait is a data source that waits, or a module that may hold one.
type Wait struct {
	Who     addr.Address // the zero Address if nothing waits
	File    string       // where it stands, if that is in another module
	Certain bool         // false if it is not known that the module holds a data source that waits
}

// Reader names what waits.
func (w Wait) Reader() string {
	name := w.Who.String()
	if w.File != "" {
		name += " (in " + w.File + ")"
	}
	if w.Who.Kind == addr.KindModule {
		return "any data source that waits in " + name
	}
	return name
}

func (w Wait) or(other Wait) Wait {
	if !w.Who.Exists() || other.Certain && !w.Certain {
		return other
	}
	return w
}

// For returns what waits for a resource.
func (w *Waits) For(d *module.Decl) Wait { return w.In(w.set.Flow.Scope, d) }

// In is For in any scope.
func (w *Waits) In(scope *flow.Scope, d *module.Decl) (wait Wait) {
	for _, use := range scope.Module.Uses(d.Address) {
		switch top := use.Arg.Block.Top(); {
		case top.Kind == "data":
			wait = wait.or(waitOf(top, true))
		case top.Kind == "module" && use.Arg.Name == "depends_on":
			wait = wait.or(w.anyDataIn(scope.Module, top))
		}
	}
	if !wait.Certain {
		wait = wait.or(w.fold.Of(nodeOf(scope, d.Address)))
	}
	return w.shown(wait)
}

// ForDependenciesOf returns what waits for a resource and for all that it depends on.
func (w *Waits) ForDependenciesOf(d *module.Decl) Wait {
	return w.shown(w.fold.Of(nodeOf(w.set.Flow.Scope, d.Address)))
}

func (w *Waits) rule(n node) Wait {
	step := w.downstreamOf(n)
	for _, next := range step.next {
		if !step.wait.Certain {
			step.wait = step.wait.or(w.fold.Of(next))
		}
	}
	return step.wait
}

func waitOf(b *syntax.Block, certain bool) Wait {
	who := module.AddressOf(b)
	return Wait{Who: who, File: b.File.Path, Certain: certain && who.Exists()}
}

// shown leaves out the file if it is one of the module's own.
func (w *Waits) shown(wait Wait) Wait {
	if wait.File == "" || w.set.Module.File(wait.File) != nil {
		return Wait{Who: wait.Who, Certain: wait.Certain}
	}
	wait.File = w.set.Deployments.Show(wait.File)
	return wait
}

// anyDataIn returns a data source in or below a module call, all of which wait for its depends_on.
func (w *Waits) anyDataIn(in *module.Module, call *syntax.Block) Wait {
	index := w.set.Deployments
	if callee := index.Callee(in, module.AddressOf(call)); callee != nil {
		if dirs := index.SearchBelow(&w.set.shared.withData, callee.Dir, func(m *module.Module) bool { return m.Has("data") }); dirs != nil {
			who, path := index.Module(dirs[0]).First("data")
			return Wait{Who: who, File: path, Certain: who.Exists()}
		}
	}
	return w.anyWaitingIn(in, call, &w.set.shared.withRemote, index.CallsRemote)
}

// anyWaitingIn returns a module call itself, if it is remote or a test holds in or below it.
func (w *Waits) anyWaitingIn(in *module.Module, call *syntax.Block, search *deployment.CallerSearch, test func(*module.Module) bool) Wait {
	callee := w.set.Deployments.Callee(in, module.AddressOf(call))
	if callee != nil && w.set.Deployments.SearchBelow(search, callee.Dir, test) == nil {
		return Wait{}
	}
	return waitOf(call, false)
}

// waitsIndirectly reports whether anything in a module may wait for more than the resources that it names.
func (w *Waits) waitsIndirectly(m *module.Module) bool {
	for _, b := range slices.Concat(m.Blocks("data", "depends_on"), m.Blocks("data", "condition", "lifecycle"), m.Blocks("module", "depends_on")) {
		for ref := range module.BlockReferences(b) {
			if hasConditions(b) || ref.Arg.Name == "depends_on" && looksThrough(b, ref.Address) {
				return true
			}
		}
	}
	return w.set.Deployments.CallsRemote(m)
}

// looksThrough reports whether a block's depends_on stands for all that an address depends on.
func looksThrough(b *syntax.Block, address addr.Address) bool {
	return b.Kind == "module" || !address.IsResource() && address.Kind != addr.KindData
}

func hasConditions(b *syntax.Block) bool {
	return b.Kind == "data" && slices.ContainsFunc(b.Nested("lifecycle"), func(lifecycle *syntax.Block) bool {
		return len(lifecycle.Nested("precondition"))+len(lifecycle.Nested("postcondition")) > 0
	})
}
