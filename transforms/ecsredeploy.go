package transforms

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/redeploy"
)

// ECSRedeploy mends the triggers of an ECS service that fail at apply.
var ECSRedeploy = rewrite.Transform{
	Name:    "ecs-redeploy",
	Needles: append(syntax.Words("triggers"), syntax.Needle{Word: "timestamp", Form: syntax.Called}, syntax.Needle{Word: "uuid", Form: syntax.Called}),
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
		return slices.Concat(found, timestampsForLocalModules(p), timestampsForRemoteModules(p))
	},
}

const failsAtApply = ` differs between plan and apply, which fails with "inconsistent final plan"`

func failingTriggers(p *rewrite.Pass, markers *marker.Set, service *module.Decl, triggers syntax.Expr) (found []rewrite.Finding) {
	for _, value := range triggers.WrittenValues() {
		unknown := p.UnknownInPlan(value)
		if unknown.Exists() && !analysis.IsApplyTimeCall(unknown) && !slices.ContainsFunc(slices.Collect(p.Flow.Expand(value)), analysis.IsApplyTimeCall) {
			found = append(found, valueToMarker(p, markers, service, value, unknown))
		}
	}
	for e := range triggers.All() {
		if _, args := e.Call(); analysis.IsApplyTimeCall(e) && len(args) == 0 {
			f := toPlanTimestamp(e)
			redeploy.Announce(p, &f, service)
			found = append(found, f)
		}
	}
	if found != nil {
		return found
	}
	// Others may use a local, so what fails inside one is not ours to change.
	switch unknown := p.UnknownInPlan(triggers); {
	case !unknown.Exists(), isMendedAtCaller(p, unknown):
		return nil
	case analysis.IsApplyTimeCall(unknown):
		return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, broughtIn(p, triggers, unknown)+failsAtApply+"; use plantimestamp() there")}
	case p.Module.File(unknown.File().Path) == nil:
		return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, broughtIn(p, triggers, unknown)+failsAtApply+"; pass the timestamp that a marker keeps instead, as `tfmend explain ecs-redeploy` shows")}
	default:
		return []rewrite.Finding{rewrite.Manual(triggers.Arg.Range, unknown.Text()+failsAtApply+"; write triggers as a literal object here, and run again")}
	}
}

func toPlanTimestamp(call syntax.Expr) rewrite.Finding {
	name, _ := call.Call()
	return rewrite.Review(call.Range(), name+"()"+failsAtApply, edit.Replace(call.Range(), "plantimestamp()")).
		Titled("writes plantimestamp(), with which every apply redeploys the service")
}

// broughtIn names an expression that reaches a value, and where it stands.
func broughtIn(p *rewrite.Pass, value, source syntax.Expr) string {
	file := source.File()
	switch {
	case source.Arg == value.Arg:
		return source.Text()
	case p.Module.File(file.Path) != nil && source.Arg.Block.Kind == "locals":
		return source.Text() + ", which a local brings in here,"
	}
	start, _ := file.Span(source.Range())
	return fmt.Sprintf("%s, which comes from %s:%d,", source.Text(), p.Deployments.Show(file.Path), file.Line(start))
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

func valueToMarker(p *rewrite.Pass, markers *marker.Set, service *module.Decl, value, unknown syntax.Expr) rewrite.Finding {
	key, message := "value", broughtIn(p, value, unknown)+failsAtApply+" whenever it is new"
	if origin := p.Flow.OriginOf(unknown); origin.Attribute == "revision" && origin.Address.IsResourceOf(redeploy.TaskDefinition) {
		key, message = "revision", "a new revision"+failsAtApply
	}
	f := rewrite.Review(value.Range(), message).Titled("adds a marker that keeps a timestamp until the " + key + " changes, and the next apply redeploys once")
	code := markers.Stored(&f, service, value)
	if value.Parent().IsConditional() {
		code = "try(" + code + ", null)" // the condition may guard it
	}
	f.Edit(edit.Set(value, redeploy.Stamp(p, &f, markers, service, key, code)))
	return f
}
