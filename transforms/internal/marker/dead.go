package marker

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/suggest"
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
	var held analysis.Type
	switch attribute := steps[0].Name; {
	case !entry.Address.IsResourceOf("terraform_data"):
		held = analysis.AttributeType(schema.Lookup(entry.Address, attribute))
	case attribute == "id" && input.Exists() && !isReplaced(watched) && !watched.Ignores("input"):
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

// isReplaced reports whether anything makes a terraform_data get a new id.
func isReplaced(r *module.Decl) bool {
	return r.Get("triggers_replace").Exists() || r.Get("triggers").Exists() || len(r.Watched()) > 0
}

// LacksKey says that an entry names a key which the literal object behind it does not have, or returns "".
func LacksKey(p *rewrite.Pass, entry module.Ref) string {
	watched, steps := p.Module.Lookup(entry.Address), entry.Attribute()
	if watched == nil || len(steps) < 2 {
		return ""
	}
	argument := steps[0].Name
	if watched.Address.Type == Type && argument == "output" {
		argument = "input"
	}
	// Other maps, such as tags, may get keys from outside.
	if watched.Address.Type != Type && argument != "keepers" && argument != "triggers" {
		return ""
	}
	value := watched.Get(argument)
	for _, step := range steps[1:] {
		value = p.Flow.Definition(value)
		if function, args := value.Call(); function == "tomap" && len(args) == 1 {
			value = p.Flow.Definition(args[0])
		}
		if _, isObject := value.Inner().Node.(*hclsyntax.ObjectConsExpr); !isObject || step.Name == "" || value.ComputedKeys() != nil {
			return ""
		}
		if !value.Field(step.Name).Exists() {
			return entry.Text() + " never fires, since the " + argument + " of " + watched.Address.String() + " has no key " + step.Name + "; " + nextStep(step.Name, value)
		}
		value = value.Field(step.Name)
	}
	return ""
}

func nextStep(key string, object syntax.Expr) string {
	var keys []string
	items, _ := object.Object()
	for _, item := range items {
		keys = append(keys, item.Name)
	}
	if near, isNear := suggest.Nearest(key, keys); isNear {
		return "write " + near + ", if you meant that"
	}
	return "correct or remove the entry"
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
