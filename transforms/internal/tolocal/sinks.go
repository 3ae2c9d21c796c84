package tolocal

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// sink is an argument that a data source's result ends up in.
type sink struct {
	*syntax.Arg
	Scope *flow.Scope
	Path  flow.Path // where in the argument's value it lies
}

func sinkAt(v flow.Value) sink { return sink{v.Arg, v.Scope, v.Path} }

func (s sink) block() addr.Address { return module.AddressOf(s.Block.Top()) }

// String names the sink, which may lie in another module.
func (s sink) String() string {
	name := s.Block.Top().Kind + " block"
	if s.block().Exists() {
		name = s.block().String()
	}
	if s.Name == "for_each" {
		return "the " + s.Name + " of " + name
	}
	return name
}

// sinksOf follows values through locals, into local modules, and through the arguments of resources
// that others read again. It ends at an output, and with onlyMarked where nonsensitive takes the mark off.
func sinksOf(start []flow.Value, onlyMarked bool) (sinks []sink) {
	for v := range flow.Walk(start, func(v flow.Value) []flow.Value {
		on := v.Onward()
		function, _ := on.Operation.Call()
		if onlyMarked && function == "nonsensitive" && v.Path.IsEmpty() || on.Argument != nil && on.Argument.Block.Kind == "output" {
			return nil
		}
		return slices.Concat(on.Next, on.Decided)
	}) {
		if s := sinkAt(v); v.Outer() == v.Arg.Value && !s.onlyHandsOn() {
			sinks = append(sinks, s)
		}
	}
	return sinks
}

// onlyHandsOn holds for a local, and for a variable of a local module.
func (s sink) onlyHandsOn() bool {
	callee := s.Scope.Callee(s.block())
	return s.Block.Kind == "locals" || callee != nil && callee.Module.Lookup(addr.Variable(s.Name)) != nil
}
