package analysis

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// node is a vertex of the engines' graph. Without an address, it is the whole of its module.
type node struct {
	flow.Object
	// output, for a module call, is one of its outputs, or everyOutput. Without it,
	// the node is what references to the whole call depend on.
	output string
}

const everyOutput = "*"

func nodeOf(in *flow.Scope, address addr.Address) node {
	return node{Object: flow.Object{Scope: in, Address: address}}
}

// step is what depends directly on a node.
type step struct {
	next []node
	wait Wait
}

func (w *Waits) downstreamOf(n node) (s step) {
	switch {
	case !n.Address.Exists():
		return step{next: callNodes(n.Scope, "")}
	case n.Address.Kind == addr.KindOutput:
		return step{next: callNodes(n.Scope, n.Address.Name)}
	}
	s.next = []node{nodeOf(n.Scope, addr.Address{})}
	m := n.Scope.Module
	// Only a data source, a module call or a provider can wait, so the index answers for all other users.
	users := m.PossibleUsers(n.Address)
	if n.Address.Kind != addr.KindModule && !slices.ContainsFunc(users, func(user addr.Address) bool {
		return user.Kind == addr.KindData || user.Kind == addr.KindModule || !user.Exists()
	}) {
		for _, user := range users {
			s.next = append(s.next, nodeOf(n.Scope, user))
		}
		return s
	}
	for _, use := range m.Uses(n.Address) {
		if !n.isReadBy(use) {
			continue
		}
		top := use.Arg.Block.Top()
		waitsForAll := use.Arg.Name == "depends_on" && looksThrough(top, n.Address)
		switch {
		case top.Kind == "locals":
			s.next = append(s.next, nodeOf(n.Scope, addr.Local(use.Arg.Name)))
		case top.Kind == "provider":
			w.throughProvider(&s, n.Scope, top)
		case !module.AddressOf(top).Exists(): // nothing can use what a check block reads
		case top.Kind == "module" && waitsForAll:
			s.wait = s.wait.or(w.anyDataIn(m, top))
			w.wholeCall(&s, n.Scope, top)
		case top.Kind == "module":
			w.throughArgument(&s, n.Scope, use.Arg)
		default:
			if top.Kind == "data" && (waitsForAll || slices.ContainsFunc(m.Owner(top).All, hasConditions)) {
				s.wait = s.wait.or(waitOf(top, true))
			}
			s.next = append(s.next, nodeOf(n.Scope, module.AddressOf(top)))
		}
	}
	return s
}

// isReadBy reports whether a reference depends on the node. One that names an
// output of a module depends on that output alone.
func (n node) isReadBy(use module.Ref) bool {
	if n.Address.Kind != addr.KindModule || n.output == everyOutput {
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
	call := n.Scope.Module.Lookup(n.Address)
	return !use.Rest[0].Bracket && call != nil && call.Get("for_each").Exists()
}

// callNodes returns the nodes by which callers see a scope, or one of its outputs.
func callNodes(in *flow.Scope, output string) (nodes []node) {
	for _, call := range in.Callers() {
		nodes = append(nodes, node{flow.Object{Scope: call.Scope, Address: call.Address}, output})
	}
	return nodes
}

// wholeCall is for a module call of which everything depends on the node.
func (w *Waits) wholeCall(s *step, in *flow.Scope, call *syntax.Block) {
	s.wait = s.wait.or(w.anyWaitingIn(in.Module, call, &w.set.shared.waiting, w.waitsIndirectly))
	s.next = append(s.next, node{flow.Object{Scope: in, Address: module.AddressOf(call)}, everyOutput})
}

func (w *Waits) throughArgument(s *step, in *flow.Scope, arg *syntax.Arg) {
	callee := in.Callee(module.AddressOf(arg.Block.Top()))
	if callee == nil || module.IsMetaArgument(arg.Name) {
		w.wholeCall(s, in, arg.Block.Top())
		return
	}
	s.next = append(s.next, nodeOf(callee, addr.Variable(arg.Name)))
}

// throughProvider follows a provider's configuration to all that it may serve.
func (w *Waits) throughProvider(s *step, in *flow.Scope, provider *syntax.Block) {
	m := in.Module
	for _, name := range provider.Labels {
		for _, d := range m.Owners(slices.Concat(m.Blocks("resource", name), m.Blocks("data", name))) {
			if d.Address.Provider() != name && module.ProviderOf(d.Get("provider")) != name {
				continue
			}
			if slices.ContainsFunc(d.All, hasConditions) {
				s.wait = s.wait.or(waitOf(d.Block, true))
			}
			s.next = append(s.next, nodeOf(in, d.Address))
		}
	}
	for _, call := range m.Owners(m.Blocks("module")) {
		w.wholeCall(s, in, call.Block)
	}
}
