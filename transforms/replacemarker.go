package transforms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
)

// ReplaceMarker repairs entries of replace_triggered_by that the engine rejects or that never fire.
var ReplaceMarker = rewrite.Transform{
	Name:    "replace-marker",
	Needles: syntax.Words("replace_triggered_by", "versionless_id", "null_resource"),
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		markers, watched := marker.In(p), map[*module.Decl]bool{}
		for _, r := range p.Module.ResourcesWithAny("replace_triggered_by") {
			for _, arg := range r.Lifecycle("replace_triggered_by") {
				entries, isList := arg.Value.List()
				switch {
				case arg.Block.Top() != r.Block && p.Module.File(arg.Block.File.Path).Override:
					found = append(found, droppedTrigger(r, arg)...)
				case !isList:
					found = append(found, rewrite.Manual(arg.Range,
						"replace_triggered_by takes only a literal list; write one, and tfmend gives each value in it a marker"))
				case len(entries) > 0 && r.PreventsDestroy():
					found = append(found, rewrite.Manual(arg.Range,
						"with prevent_destroy, the plan fails on the day that this trigger fires; remove one of the two"))
				default:
					for _, entry := range entries {
						found = append(found, repairEntry(p, markers, r, entry)...)
						found = append(found, auditOnce(p, entry, watched)...)
					}
				}
			}
		}
		return slices.Concat(found, marker.UnwatchedSecrets(p), marker.UnreadInputs(p))
	},
}

// droppedTrigger reports an override's replace_triggered_by, unless the resource's own block says the same.
func droppedTrigger(r *module.Decl, arg *syntax.Arg) []rewrite.Finding {
	entries, isList := arg.Value.List()
	if isList && !slices.ContainsFunc(entries, func(entry syntax.Expr) bool { return !watches(r, edit.Code(entry)) }) {
		return nil
	}
	return []rewrite.Finding{rewrite.Manual(arg.Range, "the engines drop replace_triggered_by in an override file, so it never fires; move it to the resource's own block")}
}

// watches reports whether an entry is in force on r.
func watches(r *module.Decl, entry string) bool {
	return slices.ContainsFunc(r.Watched(), func(written syntax.Expr) bool { return syntax.Canonical(edit.Code(written)) == syntax.Canonical(entry) })
}

func repairEntry(p *rewrite.Pass, markers *marker.Set, r *module.Decl, entry syntax.Expr) []rewrite.Finding {
	f, held := rewrite.Safe(entry.Range(), "replace_triggered_by takes only resources"), entry
	if ref, ok := module.PathRef(entry); ok && marker.IsWatchable(ref) {
		if entry.IsWrapped() {
			return []rewrite.Finding{unquoteEntry(p, r, entry)}
		}
		// What is not declared may be in a file that a wrapper generates.
		if missing, why := marker.Missing(p, r, entry); why != "" && p.Module.Declares(ref.Address) {
			return []rewrite.Finding{rewrite.Manual(entry.Range(), missing.Address.String()+" "+why+"; correct or remove the entry")}
		}
		if obstacle := cmp.Or(marker.CertainCycle(p, r, entry), marker.LacksKey(p, ref)); obstacle != "" {
			return []rewrite.Finding{rewrite.Manual(entry.Range(), obstacle)}
		}
		why, repair := marker.NeverFires(p, ref)
		reason, value := marker.NeedsMarker(p, r, ref, marker.CanBeAbsent(p, r, ref))
		if reason != "" {
			why, repair, held = reason, "", value
		}
		if why == "" {
			return nil
		}
		f = rewrite.Review(entry.Range(), why)
		if reason != "" {
			marker.AdviseIndirect(p, &f, r, ref)
		}
		if repair != "" {
			f.Title = "watches " + repair + ", which fires from now on"
			f.Edit(edit.Set(entry, repair))
			return []rewrite.Finding{f}
		}
	} else if marker.Parts(p, r, entry) != nil {
		return []rewrite.Finding{splitEntry(markers, r, entry)}
	}
	watch := markers.Hold(&f, r, held, "")
	f.Title = "watches the marker " + watch
	f.Edit(edit.Set(entry, watch))
	return []rewrite.Finding{f}
}

// splitEntry watches the whole resources in a list, an object or a local themselves.
func splitEntry(markers *marker.Set, r *module.Decl, entry syntax.Expr) rewrite.Finding {
	f := rewrite.Review(entry.Range(), "replace_triggered_by takes only resources")
	entries := markers.Watch(&f, r, entry, "")
	f.Title = "watches " + strings.Join(entries, " and ") + "; a whole resource fires at any change that is planned for it"
	f.Edit(edit.SetEntry(entry, entries))
	return f
}

func unquoteEntry(p *rewrite.Pass, r *module.Decl, entry syntax.Expr) rewrite.Finding {
	if ref, why := marker.Missing(p, r, entry); why != "" {
		return rewrite.Manual(entry.Range(), ref.Address.String()+" "+why+"; correct or remove the entry")
	}
	if cycle := marker.Cycle(p, r, entry); cycle != "" {
		return rewrite.Manual(entry.Range(), cycle)
	}
	return rewrite.Safe(entry.Range(), "replace_triggered_by takes only a bare address", edit.Set(entry, edit.Code(entry))).Titled("removes what stands around it")
}

// auditOnce looks at the marker that an entry watches, unless that has been seen.
func auditOnce(p *rewrite.Pass, entry syntax.Expr, seen map[*module.Decl]bool) []rewrite.Finding {
	ref, _ := module.PathRef(entry)
	if !ref.Address.IsResourceOf("terraform_data") {
		return nil
	}
	watched := p.Module.Lookup(ref.Address)
	if watched == nil || seen[watched] {
		return nil
	}
	seen[watched] = true
	return marker.Audit(p, watched)
}
