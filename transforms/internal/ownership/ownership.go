// Package ownership knows resource types by name: which attributes another
// system usually changes, and which types store data.
package ownership

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/module"
)

type ownedAttributes struct{ types, attributes, owner string }

const (
	autoscaling = "autoscaling"
	deployments = "the deployment pipeline"
)

// table is checked against the providers' schemas by a test.
var table = []ownedAttributes{
	{"aws_ecs_service", "desired_count", autoscaling},
	{"aws_ecs_service", "task_definition", deployments},
	{"aws_autoscaling_group", "desired_capacity", autoscaling},
	{"aws_autoscaling_group", "load_balancers target_group_arns", "attachment resources"},
	{"aws_lambda_function", "filename image_uri s3_bucket s3_key s3_object_version source_code_hash", deployments},
	{"aws_eks_node_group", "scaling_config[0].desired_size", autoscaling},
	{"azurerm_kubernetes_cluster_node_pool", "node_count", autoscaling},
	{"azurerm_kubernetes_cluster_node_pool", "orchestrator_version", "automatic upgrades"},
	{"google_container_node_pool", "initial_node_count node_count", autoscaling},
	{"google_container_node_pool", "version", "automatic upgrades"},
	{"kubernetes_deployment kubernetes_deployment_v1", "spec[0].replicas", autoscaling},
	{"kubernetes_deployment kubernetes_deployment_v1", "spec[0].template[0].spec[0].container[0].image", deployments},
	{"kubernetes_deployment kubernetes_deployment_v1", "spec[0].template[0].metadata[0].annotations", "rollout restarts"},
	{"google_cloud_run_service", "template[0].spec[0].containers[0].image template[0].metadata[0].annotations traffic", deployments},
	{"google_cloud_run_v2_service", "client client_version template[0].containers[0].image template[0].revision traffic", deployments},
	{"azurerm_linux_web_app azurerm_linux_web_app_slot azurerm_windows_web_app azurerm_windows_web_app_slot",
		`app_settings["WEBSITE_RUN_FROM_PACKAGE"] site_config[0].application_stack[0].docker_image_name zip_deploy_file`, deployments},
}

// firstVersions holds, for the attributes that are younger than their types, a version of the provider that has them.
var firstVersions = map[string]string{"docker_image_name": "3.63", "zip_deploy_file": "3.7", "image_uri": "3.19", "orchestrator_version": "2.14"}

// formerNames are what an attribute was called before its first version.
var formerNames = map[string][]string{"docker_image_name": {"docker_image", "docker_image_tag", "docker_container_name", "docker_container_tag"}}

// Table answers for the resources of one module.
type Table struct {
	pass   *rewrite.Pass
	limits map[string][]string // by provider, the versions and constraints that it is held to
}

// In returns the table for a module.
func In(p *rewrite.Pass) *Table { return &Table{p, map[string][]string{}} }

// Of returns the attributes of a resource that another system usually owns, and that its provider has.
func (t *Table) Of(r *module.Decl) (owned []config.Keep) {
	for _, row := range table {
		if !slices.Contains(strings.Fields(row.types), r.Address.Type) {
			continue
		}
		for _, attribute := range strings.Fields(row.attributes) {
			for _, path := range t.spellings(r, addr.MustParsePath(attribute)) {
				owned = append(owned, config.Keep{Resource: addr.Resource(r.Address.Type, ""), Attribute: path, Owner: row.owner})
			}
		}
	}
	return owned
}

// spellings returns an attribute unless the provider is too old for it, and its former names that the block sets.
func (t *Table) spellings(r *module.Decl, attribute addr.Path) (paths []addr.Path) {
	last := len(attribute) - 1
	for _, name := range formerNames[attribute[last].Name] {
		if former := attribute[:last].With(name, addr.Attribute); r.ValueAt(former).Exists() {
			paths = append(paths, former)
		}
	}
	first := firstVersions[attribute[last].Name]
	isTooOld := func(limit string) bool { return !constraint.ProviderAdmits(limit, first) }
	if first == "" || r.ValueAt(attribute).Exists() || paths == nil && !slices.ContainsFunc(t.limitsOn(r.Address.Provider()), isTooOld) {
		paths = append(paths, attribute)
	}
	return paths
}

// limitsOn returns a provider's versions in the lock files of the module's roots, and the constraints on the way there.
func (t *Table) limitsOn(provider string) []string {
	if limits, known := t.limits[provider]; known {
		return limits
	}
	index, dir := t.pass.Deployments, t.pass.Module.Dir
	values := t.pass.Module.ConstraintsOn(module.ParseProvider(provider))
	for _, caller := range index.Ancestors(dir) {
		values = append(values, index.Module(caller).ConstraintsOn(module.ParseProvider(provider))...)
	}
	for _, root := range index.Roots(dir) {
		values = append(values, index.LockedVersion(root.Dir, module.ParseProvider(provider)))
	}
	t.limits[provider] = nil
	for _, value := range values {
		if text, isLiteral := value.StringLiteral(); isLiteral {
			t.limits[provider] = append(t.limits[provider], text)
		}
	}
	return t.limits[provider]
}
