package templatefile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/template"
	"github.com/tfmend/tfmend/transforms/internal/tolocal"
)

// varsArgument returns the variables for a function, with a conversion wherever the template could tell.
func (r *renderer) varsArgument() string {
	if r.vars.IsLiteral {
		var conversions []edit.Edit
		for _, entry := range r.vars.Entries {
			conversions = append(conversions, r.conversion(entry))
			if r.unmarksVars && r.Pass.Sensitivity.Of(entry.Value) != analysis.NotSensitive {
				conversions = append(conversions, r.UnmarkInput(entry.Value))
			}
		}
		return r.MapCode(r.vars, conversions...)
	}
	types := r.Pass.Types.Of(r.vars.Value)
	tells := r.hidesUses()
	for _, s := range r.sources {
		for _, use := range s.Uses {
			tells = tells || use.Role != template.AsText && types.Step(syntax.Step{Name: use.Name}).Kind != analysis.String
		}
	}
	if !tells || types.Element().Kind == analysis.String {
		return r.MapCode(r.vars)
	}
	return tolocal.Loop(r.vars, r.MapCode(r.vars), "tostring(v)")
}

// mixesMarks reports whether the variables must lose their marks, and grades what cannot be mended. On Terraform
// 1.15 the function fails at random in the apply if its result is both sensitive and deprecated.
func (r *renderer) mixesMarks() bool {
	secret := r.Pass.Sensitivity.SecretIn(r.vars.Values()...)
	if secret.Level == analysis.NotSensitive || !slices.ContainsFunc(r.inputs(), r.Pass.IsDeprecated) {
		return false
	}
	const fails = "Terraform 1.15 fails at random in the apply when a template has both a sensitive and a deprecated value"
	isSecret := secret.Level >= analysis.LikelySensitive
	switch {
	case isSecret && r.vars.IsLiteral:
		r.Note(fails + ", so the fix marks the result in the place of " + secret.Name)
	case isSecret:
		r.Raise(rewrite.GradeManual, r.At, fails+"; stop using the deprecated one, or write vars as a literal object, and run again")
	default:
		r.Raise(rewrite.GradeReview, r.At, secret.Name+" may be sensitive, and "+fails+". If it is, stop using the deprecated one")
	}
	return isSecret && r.vars.IsLiteral
}

// hidesUses reports whether the template may use variables where tfmend does not see it.
func (r *renderer) hidesUses() bool { return r.unseen != "" || r.gaps != nil && !r.isInlined }

// conversion returns the edit that makes a variable a string; none if the template cannot tell.
func (r *renderer) conversion(entry syntax.Item) edit.Edit {
	tells := r.hidesUses()
	for _, s := range r.sources {
		tells = tells || slices.ContainsFunc(s.Roles(entry.Name), func(role template.Role) bool { return r.tellsFromString(role, entry.Value) })
	}
	if !tells {
		return nil
	}
	return refactor.ToString(r.Pass, entry.Value)
}

func (r *renderer) tellsFromString(role template.Role, value syntax.Expr) bool {
	switch role {
	case template.AsText:
		return false
	case template.AsCondition:
		return r.Pass.Types.Of(value).Kind != analysis.Bool
	case template.AsNumber: // a number that comes from pow or log has fewer digits than its string
		for e := range r.Pass.Flow.Expand(value) {
			if name, _ := e.Call(); name == "pow" || name == "log" {
				return true
			}
		}
		return r.Pass.Types.Of(value).Kind != analysis.Number
	}
	return true
}

// checkNames finds the variables that only the function rejects: those that are
// missing where the provider never looked, and those whose names are not valid.
func (r *renderer) checkNames() {
	names, areKnown := r.namesIn(r.vars.Value, 0)
	if r.vars.IsLiteral {
		names, areKnown = nil, true
		for _, entry := range r.vars.Entries {
			names = append(names, entry.Name)
		}
	}
	if !areKnown {
		r.RaiseUntilPlanned(r.At, "tfmend cannot see the keys of its vars. The plan now fails if they are null, if a key is not a valid name, "+
			"or if one is missing that the template uses only in a branch. Run with --verify to find out")
		return
	}
	for _, name := range names {
		if !hclsyntax.ValidIdentifier(name) {
			r.Raise(rewrite.GradeManual, r.At, fmt.Sprintf("the function rejects the variable name %q, which no template can use; remove it from vars, and run again", name))
		}
	}
	for _, s := range r.sources {
		if i := slices.IndexFunc(s.Uses, func(use template.Use) bool { return !slices.Contains(names, use.Name) }); i >= 0 {
			r.Raise(rewrite.GradeManual, r.At, s.place(s.Uses[i].Range.Start.Line)+" uses "+s.Uses[i].Name+
				", which vars lacks, and the function rejects that even in a branch that is not taken; add each such name to vars, or write $${ for a literal ${, and run again")
		}
	}
}

// namesIn returns the keys of a map, if they are the same whatever the inputs are.
func (r *renderer) namesIn(e syntax.Expr, depth int) (names []string, areKnown bool) {
	e = e.Inner()
	if depth > maxDepth {
		return nil, false
	}
	if items, isObject := e.Object(); isObject {
		for _, item := range items {
			names = append(names, item.Name)
		}
		return names, !slices.Contains(names, "")
	}
	ref, _ := module.PathRef(e)
	if types := r.Pass.Types.Of(e); ref.Address.Kind == addr.KindVariable && types.Kind == analysis.Object {
		return slices.Sorted(maps.Keys(types.Attrs)), types.NotNull || len(r.requiredNames()) > 0
	}
	function, parts := e.Call()
	if ref.Address.Kind == addr.KindLocal {
		parts = r.Pass.Flow.Choices(e)
	} else if function != "merge" && function != "tomap" {
		return nil, false
	}
	for _, part := range parts {
		more, areKnown := r.namesIn(part, depth+1)
		if !areKnown {
			return nil, false
		}
		names = append(names, more...)
	}
	return names, parts != nil
}

// requiredNames returns the variables that cannot be null, or the provider would have failed.
func (r *renderer) requiredNames() (names []string) {
	if len(r.sources) != 1 || r.unseen != "" {
		return nil
	}
	for _, use := range r.sources[0].Uses {
		if !use.Optional {
			names = append(names, use.Name)
		}
	}
	return names
}

// varsAttribute returns what reading .vars gave: a map of strings without its null values, or null for none.
func (r *renderer) varsAttribute() string {
	if r.vars.IsLiteral && len(r.vars.Entries) == 0 {
		return tolocal.WithStringType("null")
	}
	required, set := r.requiredNames(), 0
	var conversions []edit.Edit
	for _, entry := range r.vars.Entries {
		conversions = append(conversions, refactor.ToString(r.Pass, entry.Value))
		if slices.Contains(required, entry.Name) || r.Pass.Types.Of(entry.Value).NotNull {
			set++
		}
	}
	if r.vars.IsLiteral && set == len(r.vars.Entries) {
		return "tomap(" + r.MapCode(r.vars, conversions...) + ")"
	}
	if set == 0 && required == nil {
		r.Raise(rewrite.GradeReview, r.At, "its vars are read, and where all of them are null, they are now an empty map and no longer null")
	}
	return "tomap(" + tolocal.Loop(r.vars, r.MapCode(r.vars), "tostring(v) if v != null") + ")"
}
