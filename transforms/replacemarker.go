package transforms

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
)

// ReplaceMarker repairs entries of replace_triggered_by that the engine rejects or that never fire.
var ReplaceMarker = rewrite.Transform{
	Name:    "replace-marker",
	Needles: []string{"replace_triggered_by", "versionless_id"},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		markers, watched := marker.In(p), map[*module.Decl]bool{}
		for _, r := range p.Module.ResourcesWithAny("replace_triggered_by") {
			for _, arg := range r.Lifecycle("replace_triggered_by") {
				entries, isList := arg.Value.List()
				switch {
				case !isList:
					found = append(found, rewrite.Manual(arg.Range,
						"replace_triggered_by takes only a literal list; write one, and tfmend gives each value in it a marker"))
				case len(entries) > 0 && r.PreventsDestroy():
					found = append(found, rewrite.Manual(arg.Range,
						"with prevent_destroy, the plan fails on the day that this trigger fires; remove one of the two"))
				default:
					for _, entry := range entries {
						found = append(found, repairEntry(p, markers, r, entry)...)
						found = append(found, exposedInput(p, entry, watched)...)
					}
				}
			}
		}
		return append(found, marker.UnwatchedSecrets(p)...)
	},
}

func repairEntry(p *rewrite.Pass, markers *marker.Set, r *module.Decl, entry syntax.Expr) []rewrite.Finding {
	f := rewrite.Safe(entry.Range(), "replace_triggered_by takes only resources")
	if ref, ok := module.PathRef(entry); ok && marker.IsWatchable(ref) {
		if entry.IsWrapped() {
			return []rewrite.Finding{unquoteEntry(p, r, entry)}
		}
		// What is not declared may be in a file that a wrapper generates.
		if missing, why := marker.Missing(p, r, entry); why != "" && p.Module.Declares(ref.Address) {
			return []rewrite.Finding{rewrite.Manual(entry.Range(), missing.Address.String()+" "+why+"; correct or remove the entry")}
		}
		if cycle := marker.CertainCycle(p, r, entry); cycle != "" {
			return []rewrite.Finding{rewrite.Manual(entry.Range(), cycle)}
		}
		why, repair := marker.NeverFires(p, ref)
		if why == "" {
			return nil
		}
		f = rewrite.Review(entry.Range(), why)
		if repair != "" {
			f.Message += "; as " + repair + " it does, from now on"
			f.Edit(edit.Set(entry, repair))
			return []rewrite.Finding{f}
		}
	}
	watch := markers.Hold(&f, r, entry, "")
	f.Message += ", so it watches the marker " + watch
	f.Edit(edit.Set(entry, watch))
	return []rewrite.Finding{f}
}

func unquoteEntry(p *rewrite.Pass, r *module.Decl, entry syntax.Expr) rewrite.Finding {
	if ref, why := marker.Missing(p, r, entry); why != "" {
		return rewrite.Manual(entry.Range(), ref.Address.String()+" "+why+"; correct or remove the entry")
	}
	if cycle := marker.Cycle(p, r, entry); cycle != "" {
		return rewrite.Manual(entry.Range(), cycle)
	}
	return rewrite.Safe(entry.Range(), "replace_triggered_by takes only a bare address", edit.Set(entry, edit.Code(entry)))
}

// exposedInput reports a watched marker whose input is a secret, once.
func exposedInput(p *rewrite.Pass, entry syntax.Expr, seen map[*module.Decl]bool) []rewrite.Finding {
	ref, _ := module.PathRef(entry)
	if !ref.Address.IsResourceOf("terraform_data") {
		return nil
	}
	watched := p.Module.Lookup(ref.Address)
	if watched == nil || seen[watched] {
		return nil
	}
	seen[watched] = true
	if input := watched.Get("input"); !analysis.IsDigest(input) && p.Sensitivity.Of(input) == analysis.Sensitive {
		return []rewrite.Finding{rewrite.Manual(input.Arg.Range,
			"this sensitive input is copied to output, which plans print in clear; hold its hash in triggers_replace of a new marker, and watch that instead")}
	}
	return nil
}
