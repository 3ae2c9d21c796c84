package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// NeverFires says why a valid entry can never fire, or returns "". The repair
// is an entry that does, or "" if it takes a marker.
func NeverFires(p *rewrite.Pass, entry module.Ref) (why, repair string) {
	steps := entry.Attribute()
	if len(steps) == 0 || len(steps) == 1 && !entry.Address.IsResourceOf("terraform_data") {
		return "", ""
	}
	watched := p.Module.Lookup(entry.Address)
	if watched == nil {
		return "", ""
	}
	instance := entry.Address.String() + spell(entry.File(), entry.Rest[:len(entry.Rest)-len(steps)], nil)
	input, triggers := watched.Get("input"), watched.Get("triggers_replace")
	isReplaced := triggers.Exists() || watched.Get("triggers").Exists() || len(watched.Lifecycle("replace_triggered_by")) > 0
	var held analysis.Type
	switch attribute := steps[0].Name; {
	case !entry.Address.IsResourceOf("terraform_data"):
		held = analysis.ProviderMapType(entry)
	case attribute == "id" && input.Exists() && !isReplaced && !watched.Ignores("input"):
		return entry.Text() + " never fires, since a change of input keeps the id", instance
	case (attribute == "input" || attribute == "output") && !input.Exists() && triggers.Exists():
		return entry.Text() + " never fires, since no input is set", instance + ".id"
	case attribute == "input", attribute == "output":
		held = p.Types.Of(input)
	case attribute == "triggers_replace":
		held = p.Types.Of(triggers)
	}
	wrong := held.WrongKeyForm(steps[1:])
	if wrong == nil {
		return "", ""
	}
	why = entry.Text() + " never fires, since a key takes a dot on an object and brackets on a map"
	if slices.ContainsFunc(wrong, func(s syntax.Step) bool { return !s.HasDotForm() }) {
		return why, ""
	}
	return why, instance + spell(entry.File(), steps, wrong)
}

// MayNeverFire reports whether an entry takes a key of a terraform_data's value
// whose type, and so whose right form, the source does not prove.
func MayNeverFire(p *rewrite.Pass, entry module.Ref) bool {
	steps := entry.Attribute()
	if !entry.Address.IsResourceOf("terraform_data") || len(steps) < 2 {
		return false
	}
	held := p.Types.Of(p.Module.Lookup(entry.Address).Get(strings.Replace(steps[0].Name, "output", "input", 1)))
	return slices.ContainsFunc(steps[1:], func(step syntax.Step) bool {
		unknown := held.Kind == analysis.Unknown
		held = held.Step(step)
		return unknown
	})
}

// spell writes steps as they stand, and the switched ones in their other form.
func spell(f *syntax.File, steps, switched []syntax.Step) (code string) {
	for _, step := range steps {
		switch {
		case !slices.Contains(switched, step):
			code += f.Text(step.Range)
		case step.Bracket:
			code += "." + step.Name
		default:
			code += `["` + step.Name + `"]`
		}
	}
	return code
}
