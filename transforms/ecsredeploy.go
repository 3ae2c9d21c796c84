package transforms

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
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
	Run: func(m *module.Module, _ rewrite.Options) (found []rewrite.Finding) {
		markers := marker.In(m)
		for _, service := range m.Resources(redeploy.Service, "triggers") {
			triggers := service.Get("triggers")
			if redeploy.Forces(service) {
				found = append(found, failingTriggers(m, markers, service, triggers)...)
			} else if !isEmpty(m, triggers) {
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
		parts := slices.Collect(m.Expand(value))
		if slices.ContainsFunc(parts, func(e syntax.Expr) bool { return isRevision(m, e) }) && !slices.ContainsFunc(parts, isTimestamp) {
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
		if isRevision(m, e) {
			return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, e.Text()+failsAtApply+"; write triggers as a literal object here, and run again")}
		}
	}
	return nil
}

func isTimestamp(e syntax.Expr) bool {
	name, _ := e.Call()
	return name == "timestamp" && e == e.Inner()
}

func isRevision(m *module.Module, e syntax.Expr) bool {
	origin := m.OriginOf(e)
	return origin.Attribute == "revision" && strings.HasPrefix(origin.Address, redeploy.TaskDefinition+".")
}

// isEmpty reports whether triggers is nothing, or a variable that is by default.
func isEmpty(m *module.Module, triggers syntax.Expr) bool {
	if ref, _ := module.PathRef(triggers); ref.Root() == "var" && m.Lookup(ref.Address) != nil {
		if triggers = m.Lookup(ref.Address).Get("default"); !triggers.Exists() || len(ref.Rest) > 0 {
			return len(ref.Rest) > 0
		}
	}
	items, isLiteral := triggers.Object()
	return !triggers.Exists() || triggers.IsNull() || isLiteral && len(items) == 0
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
