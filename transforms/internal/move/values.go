package move

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// triggers is the value in force: an expression, a 0.11 block, or neither.
type triggers struct {
	pass  *rewrite.Pass
	value syntax.Expr
	block *syntax.Block
}

func triggersOf(p *rewrite.Pass, r *module.Decl) (t triggers) {
	t.pass = p
	for _, b := range r.All {
		if HasTriggers(b) {
			t.value, t.block = b.Get("triggers"), nil
			if !t.value.Exists() {
				t.block = b.Nested("triggers")[0]
			}
		}
	}
	return t
}

// has reports whether a key is sure to be set.
func (t triggers) has(key string) bool {
	if t.block != nil {
		return t.block.Arg(key) != nil
	}
	_, ok := t.pass.Types.Of(t.value).Attrs[key]
	return ok
}

// mayBeEmpty reports whether the value may be null or have no keys.
func (t triggers) mayBeEmpty() bool {
	if t.block != nil {
		return len(t.block.Args) == 0
	}
	items, _ := t.value.Object()
	typed := t.pass.Types.Of(t.value)
	return len(items) == 0 && (len(typed.Attrs) == 0 || !typed.NotNull)
}

func (t triggers) isSet() bool { return t.value.Exists() || t.block != nil }

// values returns the values of the keys that are written out.
func (t triggers) values() (values []syntax.Expr) {
	if t.block != nil {
		for _, arg := range t.block.Args {
			values = append(values, arg.Value)
		}
		return values
	}
	return literalValues(t.value)
}

// literalValues leaves out those that a later argument of merge may overwrite.
func literalValues(value syntax.Expr) (values []syntax.Expr) {
	objects := []syntax.Expr{value}
	if name, args := value.Call(); name == "merge" {
		objects = args
	}
	overwritten := map[string]bool{}
	for _, object := range slices.Backward(objects) {
		if name, _ := object.Call(); name == "merge" && len(overwritten) == 0 {
			return literalValues(object)
		}
		items, isLiteral := object.Object()
		for _, item := range items {
			if len(overwritten) == 0 || item.Name != "" && !overwritten[item.Name] {
				values = append(values, item.Value)
			}
		}
		if !isLiteral || object.ComputedKeys() != nil {
			break
		}
		for _, item := range items {
			overwritten[item.Name] = true
		}
	}
	return values
}

// mayHoldNull reports whether the value of any key may be null.
func (t triggers) mayHoldNull() bool {
	if t.block == nil {
		return !t.pass.Types.Of(t.value).Element().NotNull
	}
	return slices.ContainsFunc(t.values(), func(value syntax.Expr) bool { return !t.pass.Types.Of(value).NotNull })
}

// secret is that of one key, or of the whole value for "".
func (t triggers) secret(key string) secret {
	switch {
	case t.block != nil && t.block.Arg(key) != nil:
		return secretIn(t.pass, t.block.Get(key))
	case t.block != nil:
		return secretIn(t.pass, t.values()...)
	case key != "" && t.value.Field(key).Exists():
		return secretIn(t.pass, append([]syntax.Expr{t.value.Field(key)}, t.value.ComputedKeys()...)...)
	}
	return secretIn(t.pass, t.value)
}

func (mv *mover) retypeTriggers(b *syntax.Block) {
	arg, legacy := b.Arg("triggers"), b.Nested("triggers")
	if arg != nil {
		mv.toObjectOfStrings(arg.Value)
	}
	for i, block := range legacy {
		if i > 0 || arg != nil || len(block.Blocks)+len(block.Labels) > 0 || block.Arg("for") != nil {
			mv.Raise(rewrite.GradeManual, block.Header, "this triggers block cannot be turned into an argument; write triggers = { … } and run again")
		}
		mv.Edit(edit.Replace(block.KindRange, "triggers_replace ="))
		for _, arg := range block.Args {
			mv.toString(arg.Value)
		}
	}
	for _, dynamic := range b.Nested("dynamic") {
		mv.Raise(rewrite.GradeManual, dynamic.Header, "a dynamic block cannot set triggers; write triggers = { … } and run again")
	}
}

const ofStrings = " : k => tostring(v) }"

// toObjectOfStrings gives a whole value the exact type that the state holds.
func (mv *mover) toObjectOfStrings(value syntax.Expr) {
	value = value.Inner()
	items, isLiteral := value.Object()
	loop, _ := value.Node.(*hclsyntax.ForExpr)
	_, isList := value.List()
	switch t := mv.pass.Types.Of(value); {
	case isLiteral:
		for _, item := range items {
			mv.toString(item.Value)
		}
	case loop != nil && loop.KeyExpr != nil && !loop.Group:
		mv.toString(value.At(loop.ValExpr))
	case value.IsNull(), t.Kind == analysis.Object && t.NotNull && t.Element().Kind == analysis.String:
	case isList, t.Kind == analysis.String, t.Kind == analysis.Number, t.Kind == analysis.Bool:
		mv.Raise(rewrite.GradeManual, value.Range(), "triggers must be a map; write it as one and run again")
	case t.NotNull && isConditional(value):
		mv.Edit(edit.Convert(value, "{ for k, v in (", ")"+ofStrings))
	case t.NotNull:
		mv.Edit(edit.Convert(value, "{ for k, v in ", ofStrings))
	case isFixed(value): // X == null would be sensitive if any element of X is, and make every key so
		mv.Edit(edit.Convert(value, "length(", "[*]) == 0 ? null : { for k, v in "+value.Text()+ofStrings))
	default: // the same, without a second copy of the expression
		mv.Edit(edit.Convert(value, "[for t in [", "] : length(t[*]) == 0 ? null : { for k, v in t"+ofStrings+"][0]"))
	}
}

func isConditional(e syntax.Expr) bool {
	_, ok := e.Node.(*hclsyntax.ConditionalExpr)
	return ok
}

// isFixed reports whether e is a path that no move can edit, so that a copy of it stays right.
func isFixed(e syntax.Expr) bool {
	ref, ok := module.PathRef(e)
	return ok && ref.Address.Type != OldType && !slices.ContainsFunc(ref.Rest, func(s syntax.Step) bool {
		return s.Name == "triggers" && ref.Address.Kind != addr.KindVariable || !s.IsStatic()
	})
}

// ownString matches the literals whose text is what they convert to.
var ownString = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(true|false|(0|[1-9][0-9]{0,17})(\.[0-9]{0,9}[1-9])?)$`)
})

func (mv *mover) toString(value syntax.Expr) {
	inner := value.Inner()
	_, isLiteral := inner.Literal()
	switch kind := mv.pass.Types.Of(value).Kind; {
	case kind == analysis.String, kind >= analysis.Object: // a collection was never a valid trigger
	case isLiteral && ownString().MatchString(inner.Text()):
		if strings.ContainsAny(value.Text(), "#/") { // a comment, which must stay
			value = inner
		}
		mv.Edit(edit.Replace(value.Range(), `"`+inner.Text()+`"`))
	default:
		mv.Edit(edit.Call("tostring", value))
	}
}
