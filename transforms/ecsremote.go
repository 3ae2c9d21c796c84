package transforms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// timestampsForRemoteModules reports a timestamp() in the triggers that a remote module
// for ECS gets. In another module they may be a null_resource's, where it works.
func timestampsForRemoteModules(p *rewrite.Pass) (found []rewrite.Finding) {
	for _, call := range p.Module.Owners(p.Module.Blocks("module", "triggers")) {
		source, _ := call.Get("source").StringLiteral()
		words := strings.FieldsFunc(strings.ToLower(source), func(r rune) bool { return !unicode.IsLetter(r) })
		isForECS := slices.Contains(words, "ecs") || call.Get("force_new_deployment").Exists()
		if !isForECS || call.Get("force_new_deployment").Is(false) || p.Deployments.CalleeDir(p.Module, call.Address) != "" {
			continue
		}
		for _, triggers := range passedTriggers(call) {
			if unknown := p.UnknownInPlan(triggers); analysis.IsApplyTimeCall(unknown) {
				found = append(found, rewrite.Manual(triggers.Range(),
					"if the module passes these triggers to an ECS service, "+broughtIn(p, triggers, unknown)+failsAtApply+"; use plantimestamp()"))
			}
		}
	}
	return found
}

// passedTriggers returns a call's triggers, and those of the objects in its arguments, such as a map of services.
func passedTriggers(call *module.Decl) []syntax.Expr {
	passed := []syntax.Expr{call.Get("triggers")}
	for _, arg := range call.Args {
		for e := range arg.Value.All() {
			if e == e.Inner() && e.Field("triggers").Exists() && !e.Field("force_new_deployment").Is(false) {
				passed = append(passed, e.Field("triggers"))
			}
		}
	}
	return passed
}
