// Package ownership knows resource types by name: which attributes another
// system usually changes, and which types store data.
package ownership

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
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

// Of returns the attributes of a type that another system usually owns.
func Of(resourceType string) (owned []rewrite.Keep) {
	for _, row := range table {
		if slices.Contains(strings.Fields(row.types), resourceType) {
			for _, attribute := range strings.Fields(row.attributes) {
				owned = append(owned, rewrite.Keep{Resource: addr.Resource(resourceType, ""), Attribute: addr.MustParsePath(attribute), Owner: row.owner})
			}
		}
	}
	return owned
}

const (
	// dataWords name what holds data.
	dataWords = `alloydb backup bigquery bigtable blob bucket cache cosmosdb database dataset db disk docdb dynamodb ebs efs
		elasticache elasticsearch file_system filestore filesystem firestore fsx glacier key keyring kinesis_stream kms
		keyspaces kusto ledger log_group mariadb memorydb mongodb msk mssql mysql neptune opensearch password postgres postgresql rds redis redshift registry
		repository s3 secret secrets secretsmanager snapshot spanner sql ssm_parameter storage timestreamwrite user_pool vault volume`
	// settingWords end the names of what only configures such a thing.
	settingWords = `acl alias assignment association attachment binding block configuration controls grant iam_member logging
		notification option_group parameter_group permission policy rule security_group subnet_group versioning`
)

// StoresData reports whether a type's name shows that replacing it loses data.
func StoresData(resourceType string) bool {
	name := "_" + resourceType + "_"
	return slices.ContainsFunc(strings.Fields(dataWords), func(word string) bool { return strings.Contains(name, "_"+word+"_") }) &&
		!slices.ContainsFunc(strings.Fields(settingWords), func(word string) bool { return strings.HasSuffix(resourceType, "_"+word) })
}
