package module

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Decl is a named block, such as a resource or a variable, with its overrides.
type Decl struct {
	*syntax.Block // the base
	Address       addr.Address
	All           []*syntax.Block // the base, then the overrides
	DeclaredTwice bool            // another block that is no override has its address
}

// Get returns an argument's value after all overrides.
func (d *Decl) Get(name string) (value syntax.Expr) {
	for _, b := range d.All {
		if arg := b.Arg(name); arg != nil {
			value = arg.Value
		}
	}
	return value
}

// Map is Get for an argument that may also be written as a block.
func (d *Decl) Map(name string) (value syntax.Expr) {
	for _, b := range d.All {
		if own := b.Map(name); own.Exists() {
			value = own
		}
	}
	return value
}

// Lifecycle returns every lifecycle argument of a name, overrides last.
func (d *Decl) Lifecycle(name string) (args []*syntax.Arg) {
	for _, b := range d.All {
		for _, lifecycle := range b.Nested("lifecycle") {
			if arg := lifecycle.Arg(name); arg != nil {
				args = append(args, arg)
			}
		}
	}
	return args
}

// Entries returns the elements of a lifecycle argument's literal lists.
func (d *Decl) Entries(name string) (entries []syntax.Expr) {
	for _, arg := range d.Lifecycle(name) {
		list, _ := arg.Value.List()
		entries = append(entries, list...)
	}
	return entries
}

// Watched returns the entries of replace_triggered_by that are in force. The engines drop those of an override.
func (d *Decl) Watched() []syntax.Expr {
	return slices.DeleteFunc(d.Entries("replace_triggered_by"), func(entry syntax.Expr) bool { return entry.Arg.Block.Top() != d.Block })
}

// IgnoreChanges returns the ignore_changes that is in force, or nil. An override
// replaces a list, but can neither lift all nor empty a list.
func (d *Decl) IgnoreChanges() (inForce *syntax.Arg) {
	for _, arg := range d.Lifecycle("ignore_changes") {
		if IgnoresAll(arg) {
			return arg
		}
		if entries, isList := arg.Value.List(); inForce == nil || !isList || len(entries) > 0 {
			inForce = arg
		}
	}
	return inForce
}

// IgnoresAll reports whether an ignore_changes is all, or an old spelling of it.
func IgnoresAll(ignoreChanges *syntax.Arg) bool {
	entries, isList := ignoreChanges.Value.List()
	if !isList {
		entries = []syntax.Expr{ignoreChanges.Value}
	}
	return slices.ContainsFunc(entries, func(e syntax.Expr) bool {
		text, _ := e.StringLiteral()
		return text == "*" || e.Keyword() == "all" && len(entries) == 1
	})
}

// IgnoredPath returns the path that an entry of ignore_changes spells. An entry
// that the engines reject is one step, which covers nothing else.
func IgnoredPath(entry syntax.Expr) addr.Path {
	if n, ok := entry.Inner().Node.(*hclsyntax.ScopeTraversalExpr); ok {
		if path, ok := addr.PathOf(n.Traversal); ok {
			return path
		}
	}
	return addr.Path{{Name: entry.Text()}}
}

// Ignores reports whether ignore_changes covers the whole of an argument.
func (d *Decl) Ignores(name string) bool {
	return slices.ContainsFunc(d.Lifecycle("ignore_changes"), IgnoresAll) ||
		slices.ContainsFunc(d.Entries("ignore_changes"), func(e syntax.Expr) bool { return e.Keyword() == name })
}

// Repetition returns the count or for_each argument in force, or nil.
func (d *Decl) Repetition() *syntax.Arg {
	if value := d.Get("for_each"); value.Exists() {
		return value.Arg
	}
	return d.Get("count").Arg
}

// Enabled returns OpenTofu's lifecycle setting enabled, if the block has it. While that is false, the resource is null.
func (d *Decl) Enabled() syntax.Expr {
	if args := d.Lifecycle("enabled"); len(args) > 0 {
		return args[len(args)-1].Value
	}
	return syntax.Expr{}
}

// PreventsDestroy reports whether prevent_destroy is, or may be, true.
func (d *Decl) PreventsDestroy() bool {
	args := d.Lifecycle("prevent_destroy")
	return len(args) > 0 && !args[len(args)-1].Value.Is(false)
}

// RunsAtDestroy reports whether a block of a resource is a destroy provisioner, or a connection that one may use.
func (d *Decl) RunsAtDestroy(b *syntax.Block) bool {
	isAtDestroy := func(provisioner *syntax.Block) bool {
		when, _ := provisioner.Get("when").StringLiteral()
		return when == "destroy" || provisioner.Get("when").Keyword() == "destroy"
	}
	for b.Parent != nil && b.Parent.Parent != nil {
		b = b.Parent
	}
	if b.Kind == "connection" {
		return slices.ContainsFunc(d.All, func(top *syntax.Block) bool { return slices.ContainsFunc(top.Nested("provisioner"), isAtDestroy) })
	}
	return b.Kind == "provisioner" && isAtDestroy(b)
}

// Arguments returns the arguments of the block and its overrides, also those in nested blocks.
func (d *Decl) Arguments() (args []*syntax.Arg) {
	for _, b := range d.All {
		args = slices.AppendSeq(args, b.AllArgs())
	}
	return args
}

// References yields what the block and its overrides refer to.
func (d *Decl) References() iter.Seq[Ref] { return BlockReferences(d.All...) }

// SelfReferences returns the references to self in the block and its overrides.
func (d *Decl) SelfReferences() (found []Ref) {
	for _, b := range d.All {
		if start, end := b.File.Span(b.Range); !b.File.IsJSON() && !holds(b.File.Src[start:end], addr.Self.Type) {
			continue
		}
		for ref := range BlockReferences(b) {
			if ref.Address == addr.Self {
				found = append(found, ref)
			}
		}
	}
	return found
}
