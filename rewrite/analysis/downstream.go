package analysis

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// scope is a module as a search came upon it. One that was entered through a call
// leads back only to that call, and any other to all its callers.
type scope struct{ scopeKey }

type scopeKey struct {
	module *module.Module
	caller *scope
	call   addr.Address
}

func (w *Waits) scopeOf(key scopeKey) *scope {
	if w.scopes[key] == nil {
		w.scopes[key] = &scope{key}
	}
	return w.scopes[key]
}

// node is a vertex of the engines' graph. Without an address, it is the whole of its module.
type node struct {
	scope   *scope
	address addr.Address
	// output, for a module call, is one of its outputs, or everyOutput. Without it,
	// the node is what references to the whole call depend on.
	output string
}

const everyOutput = "*"

// step is what depends directly on a node.
type step struct {
	next []node
	wait Wait
}

func (w *Waits) downstreamOf(n node) (s step) {
	switch {
	case !n.address.Exists():
		return step{next: w.callNodes(n.scope, "")}
	case n.address.Kind == addr.KindOutput:
		return step{next: w.callNodes(n.scope, n.address.Name)}
	}
	s.next = []node{{scope: n.scope}}
	m := n.scope.module
	for _, use := range m.Uses(n.address) {
		if !n.isReadBy(use) {
			continue
		}
		top := use.Arg.Block.Top()
		waitsForAll := use.Arg.Name == "depends_on" && looksThrough(top, n.address)
		switch {
		case top.Kind == "locals":
			s.next = append(s.next, node{scope: n.scope, address: addr.Local(use.Arg.Name)})
		case top.Kind == "provider":
			w.throughProvider(&s, n.scope, top)
		case !module.AddressOf(top).Exists(): // nothing can use what a check block reads
		case top.Kind == "module" && waitsForAll:
			s.wait = s.wait.or(w.anyDataIn(m, top))
			w.wholeCall(&s, n.scope, top)
		case top.Kind == "module":
			w.throughArgument(&s, n.scope, use.Arg)
		default:
			if top.Kind == "data" && (waitsForAll || slices.ContainsFunc(m.Owner(top).All, hasConditions)) {
				s.wait = s.wait.or(w.named(m, top, true))
			}
			s.next = append(s.next, node{scope: n.scope, address: module.AddressOf(top)})
		}
	}
	return s
}

// isReadBy reports whether a reference depends on the node. One that names an
// output of a module depends on that output alone.
func (n node) isReadBy(use module.Ref) bool {
	if n.address.Kind != addr.KindModule || n.output == everyOutput {
		return true
	}
	steps := use.Attribute()
	if len(steps) == 0 || steps[0].Bracket || use.Arg.Name == "depends_on" || n.isKeyAfterDot(use) {
		return n.output == ""
	}
	return steps[0].Name == n.output
}

// isKeyAfterDot reports whether a reference is like module.m.key, which the engines take for one to the whole call.
func (n node) isKeyAfterDot(use module.Ref) bool {
	call := n.scope.module.Lookup(n.address)
	return !use.Rest[0].Bracket && call != nil && call.Get("for_each").Exists()
}

// callNodes returns the nodes by which callers see a scope, or one of its outputs.
func (w *Waits) callNodes(in *scope, output string) (nodes []node) {
	if in.caller != nil {
		return []node{{in.caller, in.call, output}}
	}
	index := w.set.Deployments
	isUsed := func(dir string) bool {
		return slices.ContainsFunc(index.Calls(dir), func(call deployment.Call) bool { return len(call.Caller.Uses(call.Address)) > 0 })
	}
	if index.SearchCallers(&w.set.shared.usedCalls, in.module.Dir, isUsed) == nil {
		return nil
	}
	for _, call := range index.Calls(in.module.Dir) {
		nodes = append(nodes, node{w.scopeOf(scopeKey{module: call.Caller}), call.Address, output})
	}
	return nodes
}

// wholeCall is for a module call of which everything depends on the node.
func (w *Waits) wholeCall(s *step, in *scope, call *syntax.Block) {
	s.wait = s.wait.or(w.anyWaitingIn(in.module, call))
	s.next = append(s.next, node{in, module.AddressOf(call), everyOutput})
}

func (w *Waits) throughArgument(s *step, in *scope, arg *syntax.Arg) {
	call := module.AddressOf(arg.Block.Top())
	callee := w.set.Deployments.Callee(in.module, call)
	for above := in; above != nil && callee != nil; above = above.caller {
		if above.module.Dir == callee.Dir {
			return // no engine loads a module that calls itself
		}
	}
	if callee == nil || module.IsMetaArgument(arg.Name) {
		w.wholeCall(s, in, arg.Block.Top())
		return
	}
	s.next = append(s.next, node{scope: w.scopeOf(scopeKey{callee, in, call}), address: addr.Variable(arg.Name)})
}

// throughProvider follows a provider's configuration to all that it may serve.
func (w *Waits) throughProvider(s *step, in *scope, provider *syntax.Block) {
	m := in.module
	for _, name := range provider.Labels {
		for _, d := range m.Owners(slices.Concat(m.Blocks("resource", name), m.Blocks("data", name))) {
			if d.Address.Provider() != name && module.ProviderOf(d.Get("provider")) != name {
				continue
			}
			if slices.ContainsFunc(d.All, hasConditions) {
				s.wait = s.wait.or(w.named(m, d.Block, true))
			}
			s.next = append(s.next, node{scope: in, address: d.Address})
		}
	}
	for _, call := range m.Owners(m.Blocks("module")) {
		w.wholeCall(s, in, call.Block)
	}
}
