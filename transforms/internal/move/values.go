package move

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// hasKey reports whether a key of the triggers is sure to be set.
func (mv *mover) hasKey(key string) bool {
	_, ok := mv.pass.Types.Of(mv.triggers).Attrs[key]
	return ok
}

// mayBeEmpty reports whether the triggers may be null or have no keys.
func (mv *mover) mayBeEmpty() bool {
	items, _ := mv.triggers.Object()
	typed := mv.pass.Types.Of(mv.triggers)
	return len(items) == 0 && (len(typed.Attrs) == 0 || !typed.NotNull)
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

// secretAt is the secret in one key of the triggers, or in any for "". It is none
// where nothing can go wrong with one: a converted state keeps the mark of each key that a literal object sets.
func (mv *mover) secretAt(key string) secret {
	if _, isLiteral := mv.triggers.Object(); mv.isGuarded && isLiteral && mv.triggers.ComputedKeys() == nil {
		return secret{analysis.Secret{Level: analysis.NotSensitive}}
	}
	if key == "" {
		return secret{mv.pass.Sensitivity.SecretIn(mv.triggers)}
	}
	return secret{mv.pass.Sensitivity.SecretAt(mv.triggers, flow.PathOf(key))}
}

func (mv *mover) retypeTriggers(b *syntax.Block) {
	arg, legacy := b.Arg("triggers"), b.Nested("triggers")
	if value := b.Map("triggers"); value.Exists() {
		mv.toObjectOfStrings(value)
	}
	for i, block := range legacy {
		if i > 0 || arg != nil || len(block.Blocks)+len(block.Labels) > 0 || block.Arg("for") != nil {
			mv.Raise(rewrite.GradeManual, block.Header, "this triggers block cannot be turned into an argument; write triggers = { … } and run again")
		}
		mv.Edit(edit.Replace(block.KindRange, "triggers_replace ="))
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
			mv.Edit(refactor.ToString(mv.pass, item.Value))
		}
	case loop != nil && loop.KeyExpr != nil && !loop.Group:
		mv.Edit(refactor.ToString(mv.pass, value.At(loop.ValExpr)))
	case value.IsNull(), t.Kind == analysis.Object && t.NotNull && t.Element().Kind == analysis.String:
	case mv.isByHand() && (isList || t.IsPrimitive() || t.Kind == analysis.Sequence):
		mv.Raise(rewrite.GradeManual, value.Range(), "the state holds the triggers as an object, so any other value replaces the resource even after a move; write the old keys again, and run again")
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
