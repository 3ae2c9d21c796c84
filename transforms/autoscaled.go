package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/autoscaler"
	"github.com/tfmend/tfmend/transforms/internal/ignored"
)

// Autoscaled ignores a count that both the configuration and an autoscaler set.
var Autoscaled = rewrite.Transform{
	Name:    "autoscaled",
	Needles: syntax.Words(autoscaler.Needles()...),
	OptIn:   true,
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, count := range autoscaler.Counts(p) {
			if isSet(p, count.Value) && !ignored.Covers(p, count.Resource, count.Path) {
				found = append(found, handOver(count))
			}
		}
		return found
	},
}

func handOver(count autoscaler.Count) rewrite.Finding {
	at, name := count.Value.Arg.Range, count.Path.String()
	certain := slices.IndexFunc(count.Owners, func(owner autoscaler.Owner) bool { return owner.Doubt == "" })
	if certain < 0 {
		owner := count.Owners[0]
		return rewrite.Manual(at, name+" is set both here and by "+owner.Name+", "+owner.Doubt)
	}
	owner := count.Owners[certain]
	f := rewrite.Review(at, name+" is set both here and by "+owner.Name+", so an apply takes back any scaling")
	f.Title = "ignores it, so later edits of this number no longer apply"
	if owner.Note != "" {
		f.Note(owner.Note)
	}
	ignored.Add(&f, count.Resource, owner.Name, count.Path)
	return f
}

// isSet is false for a value that the author has left null, or lets be null, so that the provider leaves the count alone.
func isSet(p *rewrite.Pass, value syntax.Expr) bool {
	value = p.Flow.Definition(value)
	if _, yes, no := value.Conditional(); yes.Exists() {
		return !p.Flow.Definition(yes).IsNull() && !p.Flow.Definition(no).IsNull()
	}
	if name, args := value.Call(); (name == "try" || name == "lookup") && len(args) > 0 {
		return !args[len(args)-1].IsNull()
	}
	ref, _ := module.PathRef(value)
	if variable := p.Module.Lookup(ref.Address); ref.Address.Kind == addr.KindVariable && variable != nil && variable.Get("default").IsNull() {
		return slices.ContainsFunc(p.Deployments.Calls(p.Module.Dir), func(call deployment.Call) bool {
			passed := call.Get(ref.Address.Name)
			return passed.Exists() && !passed.IsNull()
		})
	}
	return value.Exists() && !value.IsNull()
}
