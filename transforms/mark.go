package transforms

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
)

// replaceTriggeredBy is the engines' support for the argument.
var replaceTriggeredBy = module.Feature{Terraform: "1.2", OpenTofu: module.AnyOpenTofu}

// Mark is a request that a resource be replaced when any of some values changes.
type Mark struct {
	Address string
	On      []string
	Name    string // of the marker; derived from the value if empty
}

// Transform returns the transform that declares the edge, or refuses to.
func (k Mark) Transform() rewrite.Transform {
	return rewrite.Transform{Name: "mark", Run: func(m *module.Module, _ rewrite.Options) []rewrite.Finding {
		f, refusal := k.finding(m)
		switch {
		case refusal != "":
			return []rewrite.Finding{rewrite.Refusal(refusal)}
		case f.Edits == nil && f.Grade != rewrite.GradeManual:
			return nil
		}
		return []rewrite.Finding{f}
	}}
}

func (k Mark) finding(m *module.Module) (f rewrite.Finding, refusal string) {
	r := m.Lookup(k.Address)
	if refusal := k.refuse(m, r); refusal != "" {
		return f, refusal
	}
	f = rewrite.Safe(r.Header, "is replaced when "+strings.Join(k.On, " or ")+" changes")
	markers := marker.In(m)
	var watched, added []string
	for _, entry := range r.Entries("replace_triggered_by") {
		watched = append(watched, syntax.Canonical(edit.Code(entry)))
	}
	for _, code := range k.On {
		value, err := syntax.Snippet(code, r.Block)
		if err != nil {
			return f, "--on " + code + " is not an expression: " + err.Error()
		}
		if ref, why := marker.Missing(m, r, value); why != "" {
			return f, "--on " + code + ": " + ref.Address + " " + why + "." + hint(m, ref)
		}
		if entry := k.entry(m, &f, markers, r, value); !slices.Contains(watched, syntax.Canonical(entry)) {
			watched, added = append(watched, syntax.Canonical(entry)), append(added, entry)
		}
	}
	if named := "terraform_data." + k.Name; f.Creates != nil && m.IsTaken(named) && !slices.ContainsFunc(watched, func(entry string) bool {
		return entry == named || strings.HasPrefix(entry, named+"[")
	}) {
		return f, "--name " + k.Name + ": " + named + " is taken. Choose another name"
	}
	if added != nil {
		watch(&f, r, added)
		f.Require(m, replaceTriggeredBy)
	}
	return f, ""
}

func hint(m *module.Module, ref module.Ref) string {
	if steps := ref.Attribute(); len(steps) > 0 && m.Declares(ref) {
		return suggest.Hint(steps[0].Name, m.Attributes(ref))
	}
	return suggest.Hint(ref.Address, slices.DeleteFunc(m.Addresses(), func(address string) bool { return address == ref.Address }))
}

func (k Mark) refuse(m *module.Module, r *module.Decl) string {
	switch {
	case strings.HasPrefix(k.Address, "module."):
		return k.Address + " is no resource of this module. Give the directory of the module that declares it as DIR, and its address there"
	case strings.Contains(k.Address, "["):
		return "a lifecycle rule holds for all instances. Give " + k.Address + " without its index"
	case r == nil || r.Kind != "resource":
		resources := slices.DeleteFunc(m.Addresses(), func(address string) bool { return !module.Ref{Address: address}.IsResource() })
		return "there is no managed resource " + k.Address + " in this module." + suggest.Hint(k.Address, resources)
	case r.PreventsDestroy():
		return k.Address + " has prevent_destroy, so the plan would fail on the day that the trigger fires. Remove that first"
	case k.Name != "" && !hclsyntax.ValidIdentifier(k.Name):
		return "--name " + k.Name + " is not a valid resource name. Use letters, digits, underscores and dashes"
	}
	return ""
}

// entry watches a managed resource directly, and anything else through a marker.
func (k Mark) entry(m *module.Module, f *rewrite.Finding, markers *marker.Set, r *module.Decl, value syntax.Expr) string {
	if ref, ok := module.PathRef(value); ok && marker.IsWatchable(ref) && !marker.MayNeverFire(m, ref) {
		if cycle := marker.Cycle(m, r, value); cycle != "" {
			f.Raise(rewrite.GradeManual, f.At, cycle)
		}
		marker.AdviseDirect(m, f, r, ref)
		marker.NoteTwoReasons(f, r, value)
		switch why, repair := marker.NeverFires(m, ref); {
		case why == "":
			return edit.Code(value)
		case repair != "":
			f.Notes = append(f.Notes, why+", so it watches "+repair)
			return repair
		}
	}
	return markers.Hold(f, r, value, k.Name)
}

// watch adds or extends lifecycle and replace_triggered_by.
func watch(f *rewrite.Finding, r *module.Decl, entries []string) {
	arg := edit.Arg{Name: "replace_triggered_by", Addresses: entries}
	lifecycles := r.Nested("lifecycle")
	if existing := r.Lifecycle(arg.Name); len(existing) > 0 {
		if _, isList := existing[0].Value.List(); !isList || existing[len(existing)-1].Block.Top() != r.Block {
			f.Raise(rewrite.GradeManual, existing[len(existing)-1].Range, "its replace_triggered_by is not one literal list in its own block; make it one first")
			return
		}
		f.Edit(edit.Append(existing[0].Value, entries...))
	} else if len(lifecycles) > 0 {
		f.Edit(edit.AddArg(lifecycles[0], arg))
	} else {
		f.Edit(edit.AddBlock(r.Block, edit.Block{Kind: "lifecycle", Args: []edit.Arg{arg}}))
	}
}
