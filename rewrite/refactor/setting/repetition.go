package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// repetitionFor returns the count or for_each of a resource that takes some members from the
// subject: it has an instance for each of the subject's in which they give something.
func (s Subject) repetitionFor(members []syntax.Member) (_ edit.Setting, isRepeated bool) {
	own, condition := s.Repetition(), s.presenceOf(members)
	switch {
	case own == nil && condition == "":
		return edit.Setting{}, false
	case condition == "":
		return edit.Setting{Name: own.Name, Text: edit.Taken(syntax.Body{Block: own.Block}.Named(own.Name)[0]).Text}, true
	case own == nil:
		return edit.NewArgument(s.File, "count", bracketed(condition, or)+" ? 1 : 0", false), true
	case own.Name == "for_each":
		return edit.NewArgument(s.File, "for_each", filtered(own.Value, parsed(condition)), false), true
	}
	if refersTo(parsed(condition), addr.CountIndex) {
		s.manual(members[0].NameRange, members[0].Name+" is set for only some instances, which a count cannot choose; write the new resource with for_each by hand")
	}
	code := bracketed(condition, or) + " ? " + bracketed(edit.Code(own.Value), or) + " : 0"
	if test, yes, no := own.Value.Conditional(); test.Exists() && yes.Text() == "1" && no.Text() == "0" {
		// The condition may fail where the resource is switched off, and && does not prevent that on every engine.
		code = bracketed(edit.Code(test), or) + " ? (" + bracketed(condition, or) + " ? 1 : 0) : 0"
		if cannotFail(parsed(condition)) {
			code = bracketed(edit.Code(test), and) + " && " + bracketed(condition, and) + " ? 1 : 0"
		}
	}
	return edit.NewArgument(s.File, "count", code, false), true
}

// presenceOf returns the condition under which some members give a value or a block, or "" if they always do.
func (s Subject) presenceOf(members []syntax.Member) string {
	var conditions []string
	for _, m := range members {
		decider := m.Value
		if m.IsDynamic {
			decider = m.Block.Get("for_each")
		}
		switch test, _, isSwitch := switchOf(decider); {
		case !decider.Exists(), !m.IsDynamic && s.hasValue(decider) == "":
			return ""
		case !m.IsDynamic:
			conditions = append(conditions, s.hasValue(decider))
		case isSwitch:
			conditions = append(conditions, test)
		default:
			conditions = append(conditions, "length("+edit.Code(decider)+") > 0")
		}
		if test, _, _ := decider.Conditional(); test.Exists() {
			decider = test
		}
		if s.Pass.UnknownInPlan(decider).Exists() || s.Pass.Sensitivity.Of(decider) == analysis.Sensitive {
			s.Finding.Raise(rewrite.GradeReview, m.NameRange, "whether "+m.Name+" is set now decides if a resource exists, and a plan fails while that is unknown or sensitive")
		}
	}
	if len(conditions) > 1 {
		for i, condition := range conditions {
			conditions[i] = bracketed(condition, or)
		}
	}
	return strings.Join(conditions, " || ")
}

// hasValue returns the condition under which an argument is set, or "" if it always is. Providers take an empty string for not set.
// It gives c for c ? x : null, since x itself may be unknown in a plan. passed holds the tests around the value.
func (s Subject) hasValue(value syntax.Expr, passed ...syntax.Expr) string {
	if test, yes, no := value.Conditional(); test.Exists() && isUnset(yes) != isUnset(no) {
		condition, given := edit.Code(test), yes
		if isUnset(yes) {
			condition, given = negated(condition), no
		}
		if more := s.hasValue(given, append(passed, test)...); more != "" {
			return bracketed(condition, or) + " ? " + more + " : false"
		}
		return condition
	}
	if slices.ContainsFunc(passed, func(test syntax.Expr) bool { return testsForUnset(test, value) }) {
		return ""
	}
	var tests []string
	if s.Pass.MayBeNull(value) {
		tests = append(tests, bracketed(edit.Code(value), comparison)+" != null")
	}
	if s.Pass.MayBeEmptyString(value) {
		tests = append(tests, bracketed(edit.Code(value), comparison)+` != ""`)
	}
	return strings.Join(tests, " && ")
}

// testsForUnset reports whether a condition compares a value with null or "".
func testsForUnset(condition, value syntax.Expr) bool {
	for e := range condition.All() {
		operands := e.Children()
		if _, isOperation := e.Node.(*hclsyntax.BinaryOpExpr); isOperation && slices.ContainsFunc(operands, isUnset) &&
			slices.ContainsFunc(operands, func(operand syntax.Expr) bool { return operand.Text() == value.Text() }) {
			return true
		}
	}
	return false
}

// filtered keeps the instances of a for_each for which a condition holds. For a set too, each.key and each.value stay.
func filtered(forEach, condition syntax.Expr) string {
	key, value := "key", "value"
	for !isFree(key, condition.Arg.Block) || !isFree(value, condition.Arg.Block) {
		key, value = "each_"+key, "each_"+value
	}
	var edits []edit.Edit
	for ref := range module.References(condition) {
		if name := map[addr.Address]string{addr.EachKey: key, addr.EachValue: value}[ref.Address]; name != "" {
			edits = append(edits, iteratorUse{ref.Expr, slices.Concat(ref.Subject, ref.Rest)}.replaced(name))
		}
	}
	return "{ for " + key + ", " + value + " in " + edit.Code(forEach) + " : " + key + " => " + value + " if " + edit.CopyExpr(condition, edits...) + " }"
}

func refersTo(e syntax.Expr, address addr.Address) bool {
	return slices.ContainsFunc(slices.Collect(module.References(e)), func(ref module.Ref) bool { return ref.Address == address })
}

// cannotFail reports whether a condition reads only whole variables and locals, and takes nothing from them.
func cannotFail(condition syntax.Expr) bool {
	for e := range condition.All() {
		switch e.Node.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			if ref, _ := module.RefAt(e); len(ref.Rest) > 0 {
				return false
			}
		case *hclsyntax.LiteralValueExpr, *hclsyntax.TemplateExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr, *hclsyntax.ParenthesesExpr:
		default:
			return false
		}
	}
	return true
}

func isUnset(e syntax.Expr) bool { return e.IsNull() || analysis.IsEmptyString(e) }
