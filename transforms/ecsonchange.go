package transforms

import (
	"iter"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/redeploy"
)

// ECSOnChange makes a service that redeploys on every apply do so only for a new revision.
var ECSOnChange = rewrite.Transform{
	Name:    "ecs-on-change",
	Needles: syntax.Words(redeploy.Service),
	OptIn:   true,
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		markers := marker.In(p)
		for _, service := range p.Module.Resources(redeploy.Service, "triggers") {
			triggers := service.Get("triggers")
			switch stamps := stampsIn(triggers.All()); {
			case !redeploy.Forces(service):
			case stamps != nil:
				found = append(found, stampsToMarker(p, markers, service, stamps))
			case bringsStamp(p, triggers):
				found = append(found, rewrite.Manual(triggers.Arg.Range,
					"a local brings in plantimestamp(), so it redeploys on every apply; write the call here, and run again"))
			}
		}
		return found
	},
}

// stampsIn returns the calls of plantimestamp that no condition guards.
func stampsIn(all iter.Seq[syntax.Expr]) (stamps []syntax.Expr) {
	for e := range all {
		if name, _ := e.Call(); name == "plantimestamp" && e == e.Inner() && !e.IsConditional() {
			stamps = append(stamps, e)
		}
	}
	return stamps
}

func bringsStamp(p *rewrite.Pass, triggers syntax.Expr) bool {
	for ref := range module.References(triggers) {
		if !ref.IsConditional() && stampsIn(p.Flow.Expand(ref.Expr)) != nil {
			return true
		}
	}
	return false
}

func stampsToMarker(p *rewrite.Pass, markers *marker.Set, service *module.Decl, stamps []syntax.Expr) rewrite.Finding {
	task := service.Get("task_definition")
	if !task.Exists() {
		return rewrite.Manual(stamps[0].Range(), "it redeploys on every apply, and has no task_definition to follow instead; leave redeploys to CI, or keep the timestamp")
	}
	f := rewrite.Review(stamps[0].Range(), "it redeploys on every apply")
	f.Title = "redeploys it once more, and then only for a new revision, so an image pushed under a mutable tag such as latest is no longer rolled out by an apply"
	key, code := "task_definition", markers.Stored(&f, service, task)
	if ref, _ := module.PathRef(task); ref.Address.Type == redeploy.TaskDefinition && len(ref.Attribute()) == 1 {
		key, code = "revision", strings.TrimSuffix(ref.Text(), task.File().Text(ref.Attribute()[0].Range))+".revision"
	}
	stamp := redeploy.Stamp(p, &f, markers, service, key, code)
	for _, e := range stamps {
		f.Edit(edit.Set(e, stamp))
	}
	return f
}
