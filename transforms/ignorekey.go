package transforms

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/ignored"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// IgnoreKey repairs input["k"] on an object, which ignores the whole object, and
// tags.k on a map, which ignores nothing. It reports a list that the engines reject.
var IgnoreKey = rewrite.Transform{
	Name:    "ignore-key",
	Needles: []syntax.Needle{unusualIgnoreChanges, {Word: move.NewType}},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, r := range p.Module.Owners(slices.Concat(p.Module.BlocksMatching("resource", unusualIgnoreChanges), p.Module.Blocks("resource", move.NewType, "ignore_changes"))) {
			for _, arg := range r.Lifecycle("ignore_changes") {
				entries, isList := arg.Value.List()
				if !isList && !module.IgnoresAll(arg) {
					found = append(found, rewrite.Manual(arg.Range, "ignore_changes takes only all or a literal list"+noChoice))
				}
				for _, entry := range entries {
					if isComputed(p, entry) {
						found = append(found, rewrite.Manual(entry.Range(), "ignore_changes takes only the resource's own attributes, with literal keys"+noChoice))
					} else if arg == r.IgnoreChanges() {
						found = append(found, respell(p, r, entry)...)
					}
				}
			}
		}
		return found
	},
}

// unusualIgnoreChanges passes over the usual list. A key in brackets can be wrong only on a terraform_data.
var unusualIgnoreChanges = syntax.Needle{Word: "ignore_changes", Form: syntax.NotPlainPaths}

const noChoice = ", so the engine rejects this; write the attributes out, and use two resources with opposite counts where callers must choose"

// isComputed reports whether an entry is an expression to evaluate, and no path.
func isComputed(p *rewrite.Pass, entry syntax.Expr) bool {
	if _, isString := entry.StringLiteral(); isString {
		return false // a spelling of Terraform 0.11, such as "tags.%"
	}
	if _, isPath := entry.Inner().Node.(*hclsyntax.ScopeTraversalExpr); !isPath {
		return true
	}
	ref, _ := module.RefAt(entry.Inner())
	return (ref.Address.Kind == addr.KindVariable || ref.Address.Kind == addr.KindLocal || ref.Address == addr.EachValue) && p.Module.Declares(ref.Address)
}

func respell(p *rewrite.Pass, r *module.Decl, entry syntax.Expr) []rewrite.Finding {
	path := module.IgnoredPath(entry)
	working, _ := ignored.WorkingForm(p, r, path)
	if working.Equal(path) || entry.IsWrapped() && len(p.OldSyntax.Rejected()) > 0 { // in Terraform 0.11, "tags.k" worked
		return nil
	}
	if !ignored.CanBeWritten(working) {
		return []rewrite.Finding{rewrite.Manual(entry.Range(),
			entry.Text()+" ignores the whole object, and the key is not a valid name to write after a dot; rename the key, or make the value a map with tomap()")}
	}
	f := rewrite.Review(entry.Range(), "")
	_, steps := entry.Path()
	for i, step := range steps {
		if path[i] == working[i] {
			continue
		}
		f.Edit(edit.SwitchForm(entry.File(), step))
		switch {
		case f.Message != "": // the first wrong step decides what the entry does
		case step.Bracket:
			f.Message, f.Title = entry.Text()+" ignores the whole object", "ignores only that key, so drift that it hid will show in the next plan"
		case ignored.Covers(p, r, path):
			return nil // another entry does its job
		default:
			f.Message, f.Ignores = entry.Text()+" ignores nothing on a map", []addr.Path{working}
			f.Title = "writes the key in brackets, so from now on its changes are ignored"
		}
	}
	return []rewrite.Finding{f}
}
