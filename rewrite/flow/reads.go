package flow

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// AttributeRead is a place, in any module, that names an attribute of a resource, a data source or a module call.
type AttributeRead struct {
	Value
	Step     syntax.Step   // that spells the attribute, unless lookup reads it
	Later    []syntax.Step // those after it
	Key      syntax.Expr   // that lookup takes
	IsShared bool          // the same code may also read something of another kind
}

// ReadsOf follows the instances of a block to wherever some attribute, or one inside that, is named. It
// also returns the values that still hold the attribute where their trail is lost.
func (f *Flow) ReadsOf(d *module.Decl, names []string) (reads []AttributeRead, lost []Value) {
	for v := range Walk(f.holders(d, names), func(v Value) []Value {
		next, isLost := v.keepers()
		if isLost {
			lost = append(lost, v)
		}
		return next
	}) {
		if !v.Path.IsEmpty() {
			continue
		}
		if read, isRead := f.readAt(v, d, names); isRead {
			reads = append(reads, read)
		} else {
			lost = append(lost, v)
		}
	}
	return reads, lost
}

// attributePath allows for the index that follows the name of a nested block.
func attributePath(address addr.Address, names []string) Path {
	var keys []Key
	for i, name := range names {
		keys = append(keys, Key{Named, name})
		if kind := schema.Lookup(address, names[:i+1]...).Kind; i+1 < len(names) && address.Kind != addr.KindModule && kind != schema.Object && kind != schema.Map {
			keys = append(keys, Key{Kind: AnyKey})
		}
	}
	return Path{}.under(keys...)
}

// holders returns the references to a block, in tests and as self too, that hold or read a part of its instances.
func (f *Flow) holders(d *module.Decl, names []string) (found []Value) {
	path := attributePath(d.Address, names)
	add := func(ref module.Ref, path Path) {
		if !ref.Arg.IsStatic() {
			found = append(found, Value{Scope: f.Scope}.selected(ref.Expr, path, lastKeys(ref.Expr, len(ref.Rest))...)...)
		}
	}
	for _, ref := range d.SelfReferences() {
		add(ref, path)
	}
	if d.Repetition() != nil {
		path = path.under(Key{Kind: AnyKey})
	}
	for _, ref := range slices.Concat(f.Module.UsesThatMayRead(d.Address, names[0]), f.UsesInTests(d.Address)) {
		add(ref, path)
	}
	return found
}

// keepers takes one step on from a value that holds an attribute, and reports whether it also goes out of sight.
func (v Value) keepers() (next []Value, isLost bool) {
	if v.Path.IsEmpty() {
		return nil, false
	}
	on := v.Onward()
	switch function, _ := on.Operation.Call(); {
	case function == "can", function == "" && slices.ContainsFunc(on.Operation.Children(), syntax.Expr.IsNull):
		return nil, false
	case function == "keys" && v.Path.first().Kind == Named && v.Path.rest().IsEmpty(): // the name itself becomes a value
		return nil, true
	case on.Argument == nil:
		return on.Next, false
	}
	b, owner := on.Argument.Block, module.AddressOf(on.Argument.Block.Top())
	switch callee := v.Scope.Callee(owner); {
	case b.Kind == "locals", on.Argument.Name == "for_each", on.Argument.IsStatic():
		return on.Next, false
	case b.Kind == "output":
		return on.Next, !v.Scope.HasOnlyOwnCallers()
	case callee != nil: // a declared type names attributes too
		if variable := callee.Module.Lookup(addr.Variable(on.Argument.Name)); variable != nil && (variable.Arg("type") == nil || variable.Get("type").Keyword() == "any") {
			return on.Next, false
		}
	}
	return nil, true
}

// readAt goes back from where an attribute has been taken, to tell which step took it and whether it is always that attribute.
func (f *Flow) readAt(v Value, d *module.Decl, names []string) (read AttributeRead, isRead bool) {
	var steps []syntax.Step
	read.Value = v
	if v.Scope != f.Scope { // every call of that module runs the same code
		v.Scope = v.Scope.In(v.Scope.Module)
	}
	name := names[len(names)-1]
	switch n := v.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		steps = syntax.Steps(n.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		steps = syntax.Steps(n.Traversal)
	default:
		function, args := v.Call()
		if function != "lookup" || len(args) < 2 || keyOf(args[1]) != (Key{Named, name}) {
			return read, false
		}
		read.Key, steps, v = args[1], []syntax.Step{{Name: name}}, v.with(args[0], PathOf(name))
	}
	follow := func(from Value) []Value {
		source := from.Source()
		later, isSame := keysAfter(from, source, d, names)
		switch at := len(steps) - 1 - later; {
		case isSame && at >= 0 && steps[at].Name == name:
			read.Step, read.Later, isRead = steps[at], steps[at+1:], true
		case source.Kind == Variable && source.Parts() == nil: // whoever runs or calls the module may pass anything
			read.IsShared = true
		case source.Kind == Passed, source.Kind == Variable, source.Kind == Output:
			return source.Parts()
		case !from.IsNull():
			read.IsShared = true
		}
		return nil
	}
	_ = slices.Collect(Walk([]Value{v}, follow))
	return read, isRead
}

// keysAfter reports whether a value is read from the attribute of a block like d, and how many keys are taken from that.
func keysAfter(v Value, source Source, d *module.Decl, names []string) (count int, isSame bool) {
	keys := source.Rest.Keys()
	if source.Address != addr.Self {
		keys = slices.Insert(keys, 0, Key{Named, source.Name})
	}
	switch from := source.Address; {
	case from == addr.Self:
	case from.Kind != d.Address.Kind, from.Type != d.Address.Type:
		return 0, false
	case from.Kind == addr.KindModule && v.Scope.Module.CallSource(from) != sourceOf(d):
		return 0, false
	}
	steps := make([]syntax.Step, len(keys))
	for i, key := range keys {
		if key.Kind == Named {
			steps[i].Name = key.Name
		}
	}
	at := syntax.StepAt(steps, names)
	return len(keys) - 1 - at, at >= 0
}

func sourceOf(call *module.Decl) string {
	text, _ := call.Get("source").StringLiteral()
	return text
}
