// Package redeploy builds the marker that redeploys an ECS service when a value
// changes, and only then.
package redeploy

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/transforms/internal/marker"
)

// Service and TaskDefinition are the resource types.
const (
	Service        = "aws_ecs_service"
	TaskDefinition = "aws_ecs_task_definition"
)

// PlanTimestamp is the engines' support for the function.
var PlanTimestamp = deployment.Feature{Terraform: "1.5", OpenTofu: deployment.AnyOpenTofu}

// Forces reports whether the provider may act on a service's triggers.
func Forces(service *module.Decl) bool {
	force := service.Get("force_new_deployment")
	return force.Exists() && !force.Is(false) && !force.IsNull()
}

// Announce says that the next plan updates the service, with code that needs plantimestamp.
func Announce(p *rewrite.Pass, f *rewrite.Finding, service *module.Decl) {
	f.Updates, f.Sets = []addr.Address{service.Address}, []addr.Path{{{Name: "triggers"}}}
	refactor.RaiseFloor(p, f, PlanTimestamp)
}

// Stamp adds a marker that freezes a plan-time stamp until the code in value
// changes, and returns the code that reads it. The provider needs a trigger
// that is known in the plan and stays the same at apply.
func Stamp(p *rewrite.Pass, f *rewrite.Finding, markers *marker.Set, service *module.Decl, key, value string) string {
	stamp := markers.Add(f, service, service.Address.Name+"_redeploy", edit.Block{
		Args:   []edit.Arg{{Name: "input", Code: "plantimestamp()"}, {Name: "triggers_replace", Code: "{ " + key + " = " + value + " }"}},
		Blocks: []edit.Block{{Kind: "lifecycle", Args: []edit.Arg{{Name: "ignore_changes", Addresses: []string{"input"}}}}},
	})
	Announce(p, f, service)
	return stamp + ".input"
}
