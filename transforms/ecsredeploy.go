package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/module/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/redeploy"
)

// ECSRedeploy mends the triggers of an ECS service that fail at apply.
var ECSRedeploy = rewrite.Transform{
	Name:    "ecs-redeploy",
	Needles: []string{redeploy.Service},
	Run: func(m *module.Module, _ rewrite.Options) (found []rewrite.Finding) {
		markers := marker.In(m)
		for _, service := range m.Resources(redeploy.Service, "triggers") {
			triggers := service.Get("triggers")
			if redeploy.Forces(service) {
				found = append(found, failingTriggers(m, markers, service, triggers)...)
			} else if len(redeploy.Values(triggers))+len(m.TypeOf(triggers).Attrs) > 0 {
				found = append(found, rewrite.Manual(triggers.Arg.Range,
					"the provider discards changes to triggers unless force_new_deployment is true; set that, or remove triggers"))
			}
		}
		return found
	},
}

const failsAtApply = ` differs between plan and apply, which fails with "inconsistent final plan"`

func failingTriggers(m *module.Module, markers *marker.Set, service *module.Decl, triggers syntax.Expr) (found []rewrite.Finding) {
	for _, value := range redeploy.Values(triggers) {
		if slices.ContainsFunc(slices.Collect(m.Expand(value)), isRevision) && !slices.ContainsFunc(slices.Collect(m.Expand(value)), isTimestamp) {
			found = append(found, revisionToMarker(m, markers, service, value))
		}
	}
	for e := range triggers.All() {
		if isTimestamp(e) {
			f := rewrite.Review(e.Range(), "timestamp()"+failsAtApply+"; with plantimestamp() every apply redeploys the service", edit.Replace(e.Range(), "plantimestamp()"))
			redeploy.Announce(m, &f, service)
			found = append(found, f)
		}
	}
	if found != nil {
		return found
	}
	// Others may use a local, so what fails inside one is not ours to change.
	for e := range m.Expand(triggers) {
		if isTimestamp(e) {
			return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, "timestamp(), which a local brings in here,"+failsAtApply+"; use plantimestamp() there")}
		}
		if isRevision(e) {
			return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, e.Text()+failsAtApply+"; write triggers as a literal object here, and run again")}
		}
	}
	return nil
}

func isTimestamp(e syntax.Expr) bool {
	name, _ := e.Call()
	return name == "timestamp" && e == e.Inner()
}

func isRevision(e syntax.Expr) bool {
	ref, _ := module.PathRef(e)
	return ref.Root() == redeploy.TaskDefinition && len(ref.Attribute()) == 1 && ref.Attribute()[0].Name == "revision"
}

func revisionToMarker(m *module.Module, markers *marker.Set, service *module.Decl, value syntax.Expr) rewrite.Finding {
	f := rewrite.Review(value.Range(), "a new revision"+failsAtApply+"; a marker now holds a stamp until the revision moves, and adopting it redeploys once")
	code := markers.Stored(&f, service, value)
	if redeploy.IsSwitched(value.Parent()) {
		code = "try(" + code + ", null)" // the condition may guard it
	}
	f.Edit(edit.Set(value, redeploy.Stamp(m, &f, markers, service, "revision", code)))
	return f
}
