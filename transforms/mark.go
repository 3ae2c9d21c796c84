package transforms

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/understood"
)

// replaceTriggeredBy is the engines' support for the argument.
var replaceTriggeredBy = deployment.Feature{Terraform: "1.2", OpenTofu: deployment.AnyOpenTofu}

// Mark is a request that a resource be replaced when any of some values changes.
type Mark struct {
	Address string
	On      []string
	Name    string // of the marker; derived from the value if empty
}

// Transform returns the transform that declares the edge, or refuses to.
func (k Mark) Transform() rewrite.Transform {
	return rewrite.Transform{Name: "mark", Run: func(p *rewrite.Pass) []rewrite.Finding {
		f, refusal := k.finding(p)
		switch {
		case refusal != "":
			return []rewrite.Finding{rewrite.Refusal(p, refusal)}
		case f.Edits == nil && f.Grade != rewrite.GradeManual:
			return nil
		}
		return []rewrite.Finding{f}
	}}
}

func (k Mark) finding(p *rewrite.Pass) (f rewrite.Finding, refusal string) {
	address, _ := addr.Parse(k.Address)
	r := p.Module.Lookup(address)
	if refusal := k.refuse(p, r); refusal != "" {
		return f, refusal
	}
	f = rewrite.Safe(r.Header, "it does not watch "+strings.Join(k.On, " and ")).Titled("has it replaced when that changes")
	markers := marker.In(p)
	var added []string
	for _, code := range k.On {
		value, err := syntax.Snippet(code, r.Block)
		if err != nil {
			return f, "--on " + code + " is not an expression: " + err.Error()
		}
		if ref, why := marker.Missing(p, r, value); why != "" {
			return f, "--on " + code + ": " + ref.Address.String() + " " + why + "." + hint(p, ref)
		}
		for _, entry := range markers.Watch(&f, r, value, k.Name) {
			isAdded := slices.ContainsFunc(added, func(other string) bool { return syntax.Canonical(other) == syntax.Canonical(entry) })
			if !isAdded && !watches(r, entry) {
				added = append(added, entry)
			}
		}
	}
	if named := addr.Resource(marker.Type, k.Name); f.Creates != nil && p.Deployments.IsTaken(p.Module, named) && !isWatched(r, named, added) {
		return f, "--name " + k.Name + ": " + named.String() + " is taken. Choose another name"
	}
	if added != nil {
		watch(&f, r, added)
		understood.Lifecycle(&f, r)
		refactor.RaiseFloor(p, &f, replaceTriggeredBy)
	}
	return f, ""
}

func hint(p *rewrite.Pass, ref module.Ref) string {
	if steps := ref.Attribute(); len(steps) > 0 && p.Module.Declares(ref.Address) {
		return suggest.Hint(steps[0].Name, marker.Attributes(p, ref.Address))
	}
	return suggest.Hint(ref.Address.String(), addr.Strings(slices.DeleteFunc(p.Module.Addresses(), func(other addr.Address) bool { return other == ref.Address })))
}

func (k Mark) refuse(p *rewrite.Pass, r *module.Decl) string {
	switch {
	case strings.HasPrefix(k.Address, "module."):
		return k.Address + " is not a resource of this module. Give the directory of the module that declares it as DIR, and its address there"
	case strings.Contains(k.Address, "["):
		return "a lifecycle rule holds for all instances. Give " + k.Address + " without its index"
	case r == nil || r.Kind != "resource":
		resources := slices.DeleteFunc(p.Module.Addresses(), func(other addr.Address) bool { return !other.IsResource() })
		return "there is no managed resource " + k.Address + " in this module." + suggest.Hint(k.Address, addr.Strings(resources))
	case r.PreventsDestroy():
		return k.Address + " has prevent_destroy, so the plan would fail on the day that the trigger fires. Remove that first"
	case k.Name != "" && !hclsyntax.ValidIdentifier(k.Name):
		return "--name " + k.Name + " is not a valid resource name. Use letters, digits, underscores and dashes"
	}
	return ""
}

// isWatched reports whether r watches a resource, or will with the added entries.
func isWatched(r *module.Decl, resource addr.Address, added []string) bool {
	entries := r.Watched()
	for _, code := range added {
		entry, _ := syntax.Snippet(code, r.Block) // the entry of a manual finding is empty, and names nothing
		entries = append(entries, entry)
	}
	return slices.ContainsFunc(entries, func(entry syntax.Expr) bool {
		ref, _ := module.PathRef(entry)
		return ref.Address == resource
	})
}

// watch adds or extends lifecycle and replace_triggered_by, in the resource's own block: the engines drop an override's.
func watch(f *rewrite.Finding, r *module.Decl, entries []string) {
	arg := edit.Arg{Name: "replace_triggered_by", Addresses: entries}
	lifecycles := r.Nested("lifecycle")
	if existing := r.Lifecycle(arg.Name); len(existing) > 0 && existing[0].Block.Top() == r.Block {
		if _, isList := existing[0].Value.List(); !isList {
			f.Raise(rewrite.GradeManual, existing[0].Range, "its replace_triggered_by is not a literal list; make it one first")
			return
		}
		f.Edit(edit.Append(existing[0].Value, entries...))
	} else if len(lifecycles) > 0 {
		f.Edit(edit.AddArg(lifecycles[0], arg))
	} else {
		f.Edit(edit.AddBlock(r.Block, edit.Block{Kind: "lifecycle", Args: []edit.Arg{arg}}))
	}
}
