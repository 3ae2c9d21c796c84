package tolocal

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// sink is an argument that a data source's result ends up in.
type sink struct {
	*syntax.Arg
	in *analysis.Set
	// isUnmarked is set if the value has passed through nonsensitive.
	isUnmarked bool
}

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

// sinksOf follows a value through locals, into local modules, and through the
// arguments of resources that others read again.
func sinksOf(start *analysis.Set, address addr.Address) (sinks []sink) {
	seen := map[sink]bool{}
	var visit func(in *analysis.Set, refs []module.Ref, isUnmarked bool)
	visit = func(in *analysis.Set, refs []module.Ref, isUnmarked bool) {
		for _, ref := range refs {
			s := sink{ref.Arg, in, isUnmarked || isInNonsensitive(ref.Expr)}
			if seen[s] {
				continue
			}
			seen[s] = true
			callee := in.Deployments.Callee(in.Module, s.block())
			switch {
			case s.Block.Kind == "locals":
				visit(in, in.Module.Uses(addr.Local(s.Name)), s.isUnmarked)
			case callee != nil && callee.Lookup(addr.Variable(s.Name)) != nil:
				visit(in.In(callee), callee.Uses(addr.Variable(s.Name)), s.isUnmarked)
			default:
				sinks = append(sinks, s)
				visit(in, s.readers(), s.isUnmarked)
			}
		}
	}
	visit(start, start.Module.Uses(address), false)
	return sinks
}

func isInNonsensitive(e syntax.Expr) bool {
	name, _ := e.Outer().Parent().Call()
	return name == "nonsensitive"
}

// readers returns the references that may read a resource's argument back.
func (s sink) readers() []module.Ref {
	if kind := s.block().Kind; kind != addr.KindResource && kind != addr.KindData || s.IsStatic() {
		return nil
	}
	name := s.Name
	for b := s.Block; b.Parent != nil; b = b.Parent {
		name = b.Kind
		if b.Kind == "dynamic" && len(b.Labels) > 0 {
			name = b.Labels[0]
		}
	}
	var readers []module.Ref
	for _, ref := range s.in.Module.Uses(s.block()) {
		reads := func(use analysis.Use) bool {
			return use.Kind != analysis.Read || use.Step.Name == name || name == "input" && use.Step.Name == "output"
		}
		if owner := s.in.Module.Lookup(s.block()); owner != nil && slices.ContainsFunc(s.in.Flow.Follow(ref, analysis.ShapeOf(owner)), reads) {
			readers = append(readers, ref)
		}
	}
	return readers
}
