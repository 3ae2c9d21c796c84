package transforms

import (
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/module/syntax"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/redeploy"
)

// ECSOnChange makes a service that redeploys on every apply do so only for a new revision.
var ECSOnChange = rewrite.Transform{
	Name:    "ecs-on-change",
	Needles: []string{redeploy.Service},
	OptIn:   true,
	Run: func(m *module.Module, _ rewrite.Options) (found []rewrite.Finding) {
		markers := marker.In(m)
		for _, service := range m.Resources(redeploy.Service, "plantimestamp") {
			var stamps []syntax.Expr
			for e := range service.Get("triggers").All() {
				if name, _ := e.Call(); name == "plantimestamp" && e == e.Inner() && !redeploy.IsSwitched(e) {
					stamps = append(stamps, e)
				}
			}
			if stamps != nil && redeploy.Forces(service) {
				found = append(found, stampsToMarker(m, markers, service, stamps))
			}
		}
		return found
	},
}

func stampsToMarker(m *module.Module, markers *marker.Set, service *module.Decl, stamps []syntax.Expr) rewrite.Finding {
	task := service.Get("task_definition")
	if !task.Exists() {
		return rewrite.Manual(stamps[0].Range(), "it redeploys on every apply, and has no task_definition to follow instead; leave redeploys to CI, or keep the stamp")
	}
	f := rewrite.Review(stamps[0].Range(), "it redeploys on every apply; after one more redeploy it does so only for a new revision, "+
		"so an image pushed under a mutable tag such as latest is no longer rolled out by an apply")
	key, code := "task_definition", markers.Stored(&f, service, task)
	if ref, _ := module.PathRef(task); ref.ResourceType() == redeploy.TaskDefinition && len(ref.Attribute()) == 1 {
		key, code = "revision", strings.TrimSuffix(ref.Text(), task.File().Text(ref.Attribute()[0].Range))+".revision"
	}
	stamp := redeploy.Stamp(m, &f, markers, service, key, code)
	for _, e := range stamps {
		f.Edit(edit.Set(e, stamp))
	}
	return f
}
