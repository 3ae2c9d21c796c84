package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/redeploy"
)

// ECSRedeploy mends the triggers of an ECS service that fail at apply.
var ECSRedeploy = rewrite.Transform{
	Name:    "ecs-redeploy",
	Needles: []string{redeploy.Service},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		markers := marker.In(p)
		for _, service := range p.Module.Resources(redeploy.Service, "triggers") {
			triggers := service.Get("triggers")
			if redeploy.Forces(service) {
				found = append(found, failingTriggers(p, markers, service, triggers)...)
			} else if !isEmpty(p, triggers) {
				found = append(found, rewrite.Manual(triggers.Arg.Range,
					"the provider discards changes to triggers unless force_new_deployment is true; set that, or remove triggers"))
			}
		}
		return found
	},
}

const failsAtApply = ` differs between plan and apply, which fails with "inconsistent final plan"`

func failingTriggers(p *rewrite.Pass, markers *marker.Set, service *module.Decl, triggers syntax.Expr) (found []rewrite.Finding) {
	for _, value := range redeploy.Values(triggers) {
		parts := slices.Collect(p.Flow.Expand(value))
		if slices.ContainsFunc(parts, func(e syntax.Expr) bool { return isRevision(p, e) }) && !slices.ContainsFunc(parts, isTimestamp) {
			found = append(found, revisionToMarker(p, markers, service, value))
		}
	}
	for e := range triggers.All() {
		if isTimestamp(e) {
			f := rewrite.Review(e.Range(), "timestamp()"+failsAtApply+"; with plantimestamp() every apply redeploys the service", edit.Replace(e.Range(), "plantimestamp()"))
			redeploy.Announce(p, &f, service)
			found = append(found, f)
		}
	}
	if found != nil {
		return found
	}
	// Others may use a local, so what fails inside one is not ours to change.
	for e := range p.Flow.Expand(triggers) {
		if isTimestamp(e) {
			return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, "timestamp(), which a local brings in here,"+failsAtApply+"; use plantimestamp() there")}
		}
		if isRevision(p, e) {
			return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, e.Text()+failsAtApply+"; write triggers as a literal object here, and run again")}
		}
	}
	return nil
}

func isTimestamp(e syntax.Expr) bool {
	name, _ := e.Call()
	return name == "timestamp" && e == e.Inner()
}

func isRevision(p *rewrite.Pass, e syntax.Expr) bool {
	origin := p.Flow.OriginOf(e)
	return origin.Attribute == "revision" && origin.Address.IsResourceOf(redeploy.TaskDefinition)
}

// isEmpty reports whether triggers is nothing, or a variable that is by default.
func isEmpty(p *rewrite.Pass, triggers syntax.Expr) bool {
	if ref, _ := module.PathRef(triggers); ref.Address.Kind == addr.KindVariable && p.Module.Lookup(ref.Address) != nil {
		triggers = p.Module.Lookup(ref.Address).Get("default")
		if !triggers.Exists() || len(ref.Rest) > 0 {
			return len(ref.Rest) > 0
		}
	}
	items, isLiteral := triggers.Object()
	return !triggers.Exists() || triggers.IsNull() || isLiteral && len(items) == 0
}

func revisionToMarker(p *rewrite.Pass, markers *marker.Set, service *module.Decl, value syntax.Expr) rewrite.Finding {
	f := rewrite.Review(value.Range(), "a new revision"+failsAtApply+"; a marker now holds a stamp until the revision moves, and adopting it redeploys once")
	code := markers.Stored(&f, service, value)
	if redeploy.IsSwitched(value.Parent()) {
		code = "try(" + code + ", null)" // the condition may guard it
	}
	f.Edit(edit.Set(value, redeploy.Stamp(p, &f, markers, service, "revision", code)))
	return f
}
