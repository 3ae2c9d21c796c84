package syntax

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
)

// Block is a block of either syntax.
type Block struct {
	File   *File
	Parent *Block // nil at the top level
	Kind   string
	Labels []string
	Args   []*Arg // in source order
	Blocks []*Block

	Range       hcl.Range // the whole block
	Header      hcl.Range // where a report points
	KindRange   hcl.Range
	LabelRanges []hcl.Range
	Body        hcl.Range // from brace to brace
	JSON        *JSON     // the body, in a JSON file
}

// Arg is an argument of a block.
type Arg struct {
	Block     *Block
	Name      string
	NameRange hcl.Range
	Range     hcl.Range
	Value     Expr

	parents memo.Value[map[hclsyntax.Expression]hclsyntax.Expression]
	loops   memo.Value[map[hclsyntax.Expression]*hclsyntax.ForExpr]
	objects memo.Map[*hclsyntax.ObjectConsExpr, objectIndex]
}

func (f *File) nativeBlock(b *hclsyntax.Block, parent *Block) *Block {
	block := &Block{
		File: f, Parent: parent, Kind: b.Type, Labels: b.Labels,
		Range: b.Range(), Header: b.DefRange(), KindRange: b.TypeRange, LabelRanges: b.LabelRanges,
		Body: hcl.RangeBetween(b.OpenBraceRange, b.CloseBraceRange),
	}
	for _, a := range b.Body.Attributes {
		block.addArg(a.Name, a.NameRange, a.SrcRange, a.Expr)
	}
	slices.SortFunc(block.Args, func(a, b *Arg) int { return cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte) })
	for _, nested := range b.Body.Blocks {
		block.Blocks = append(block.Blocks, f.nativeBlock(nested, block))
	}
	return block
}

func (b *Block) addArg(name string, nameRange, whole hcl.Range, value hclsyntax.Expression) {
	arg := &Arg{Block: b, Name: name, NameRange: nameRange, Range: whole}
	if arg.IsStatic() {
		value = b.File.unquote(value)
	}
	arg.Value = Expr{value, arg}
	b.Args = append(b.Args, arg)
}

// IsStatic reports whether the engine reads the argument's text as addresses,
// keywords or a type, and does not evaluate it.
func (a *Arg) IsStatic() bool { return isStatic(a.Block.Kind, a.Name, a.Block.Parent == nil) }

func isStatic(kind, name string, atTop bool) bool {
	switch kind {
	case "resource", "data", "ephemeral", "module", "output":
		return name == "depends_on" || name == "provider" || name == "providers" && kind == "module"
	case "lifecycle":
		return name == "ignore_changes" || name == "replace_triggered_by"
	case "moved", "removed", "import":
		return atTop && (name == "from" || name == "to" || name == "provider")
	case "variable":
		return atTop && name == "type"
	case "dynamic":
		return name == "iterator"
	case "run":
		return name == "expect_failures"
	case "plan_options", "override_resource", "override_data", "override_module":
		return name == "target" || name == "replace"
	}
	return false
}

// Arg returns the named argument, or nil.
func (b *Block) Arg(name string) *Arg {
	for _, a := range b.Args {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// Get returns the value of the named argument; the zero Expr if there is none.
func (b *Block) Get(name string) Expr {
	if a := b.Arg(name); a != nil {
		return a.Value
	}
	return Expr{}
}

// Nested returns the blocks of a kind directly inside b.
func (b *Block) Nested(kind string) (found []*Block) {
	for _, nested := range b.Blocks {
		if nested.Kind == kind {
			found = append(found, nested)
		}
	}
	return found
}

// Top returns the top-level block that holds b, or b itself.
func (b *Block) Top() *Block {
	for b.Parent != nil {
		b = b.Parent
	}
	return b
}

// AllArgs yields the arguments of b and of every block inside it.
func (b *Block) AllArgs() iter.Seq[*Arg] {
	return func(yield func(*Arg) bool) { b.eachArg(yield) }
}

func (b *Block) eachArg(yield func(*Arg) bool) bool {
	for _, a := range b.Args {
		if !yield(a) {
			return false
		}
	}
	for _, nested := range b.Blocks {
		if !nested.eachArg(yield) {
			return false
		}
	}
	return true
}

// Iterator returns the name that a dynamic block binds, or "" for another block.
func (b *Block) Iterator() string {
	if b.Kind != "dynamic" || len(b.Labels) != 1 {
		return ""
	}
	return cmp.Or(b.Get("iterator").Keyword(), b.Labels[0])
}
