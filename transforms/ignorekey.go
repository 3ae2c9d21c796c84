package transforms

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IgnoreKey repairs input["k"] on an object, which ignores the whole object,
// and input.k on a map, which ignores nothing.
var IgnoreKey = rewrite.Transform{
	Name:    "ignore-key",
	Needles: []string{"terraform_data"},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, r := range p.Module.Resources("terraform_data", "ignore_changes") {
			for _, entry := range r.Entries("ignore_changes") {
				if _, path := entry.Path(); len(path) > 1 {
					if wrong := p.Types.Of(r.Get(path[0].Name)).WrongKeyForm(path[1:]); wrong != nil {
						found = append(found, respell(entry, wrong))
					}
				}
			}
		}
		return found
	},
}

func respell(entry syntax.Expr, wrong []syntax.Step) rewrite.Finding {
	f := rewrite.Review(entry.Range(), entry.Text()+" ignores nothing on a map; from now on changes of that key are ignored")
	if wrong[0].Bracket {
		f.Message = entry.Text() + " ignores the whole object; drift that it hid will show in the next plan"
	}
	for _, step := range wrong {
		if !step.HasDotForm() {
			return rewrite.Manual(entry.Range(), entry.Text()+" ignores the whole object, and the key cannot follow a dot; rename the key, or make the value a map with tomap()")
		}
		f.Edit(edit.SwitchForm(entry.File(), step))
	}
	return f
}
