package ownership

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestStoresData(t *testing.T) {
	for want, types := range map[bool]string{
		true: `aws_db_instance aws_rds_cluster aws_s3_bucket aws_ebs_volume aws_efs_file_system aws_kms_key aws_dynamodb_table
			aws_secretsmanager_secret_version aws_elasticache_replication_group azurerm_managed_disk azurerm_key_vault_secret
			azurerm_storage_account google_sql_database_instance google_compute_disk kubernetes_secret tls_private_key random_password
			aws_redshiftserverless_namespace aws_s3tables_table google_memorystore_instance aws_dsql_cluster azurerm_mongo_cluster
			aws_acmpca_certificate_authority aws_directory_service_directory aws_sagemaker_feature_group azurerm_databricks_workspace
			google_vertex_ai_index google_pubsub_lite_topic`,
		false: `aws_instance aws_route_table aws_s3_bucket_policy aws_db_subnet_group aws_volume_attachment aws_kms_alias
			azurerm_key_vault_access_policy google_storage_bucket_iam_member random_id keycloak_role
			aws_iam_access_key aws_key_pair aws_db_proxy azurerm_stream_analytics_output_blob aws_backup_plan
			aws_ebs_encryption_by_default azurerm_container_registry_webhook google_bigquery_reservation`,
	} {
		for _, name := range strings.Fields(types) {
			if StoresData(name) != want {
				t.Errorf("StoresData(%s) = %v", name, !want)
			}
		}
	}
	for _, row := range table {
		for _, name := range strings.Fields(row.types) {
			if StoresData(name) {
				t.Errorf("the table lists %s, which stores data", name)
			}
		}
	}
}

func TestTableMatchesProviderSchemas(t *testing.T) {
	e := enginetest.Terraform(t) // both engines run the same providers
	dir := t.TempDir()
	var config string
	for _, provider := range []string{"aws", "azurerm", "google", "kubernetes"} {
		config += `provider "` + provider + `" {}` + "\n"
	}
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	e.Run(t, dir, "init")
	var schemas tfjson.ProviderSchemas
	if err := json.Unmarshal([]byte(e.Run(t, dir, "providers", "schema", "-json")), &schemas); err != nil {
		t.Fatal(err)
	}
	blocks := map[string]*tfjson.SchemaBlock{}
	for _, provider := range schemas.Schemas {
		for name, schema := range provider.ResourceSchemas {
			blocks[name] = schema.Block
		}
	}
	for _, word := range dataWords {
		isNamed := func(name string) bool { return strings.Contains("_"+name+"_", "_"+word+"_") }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(blocks)), isNamed) && !slices.Contains([]string{"mariadb", "mongodb", "mongodbatlas", "postgres", "private_key", "secrets"}, word) {
			t.Errorf("no type has %s in its name, and it is not listed as another provider's", word)
		}
	}
	for _, row := range table {
		for _, name := range strings.Fields(row.types) {
			for _, attribute := range strings.Fields(row.attributes) {
				path, diags := hclsyntax.ParseTraversalAbs([]byte(attribute), "", hcl.InitialPos)
				if diags.HasErrors() || !isSettable(blocks[name], path) {
					t.Errorf("%s has no argument %s", name, attribute)
				}
			}
		}
	}
}

// isSettable follows a path through nested blocks, which must be lists to take an index.
func isSettable(block *tfjson.SchemaBlock, path hcl.Traversal) bool {
	if block == nil {
		return false
	}
	var name string
	switch step := path[0].(type) {
	case hcl.TraverseRoot:
		name = step.Name
	case hcl.TraverseAttr:
		name = step.Name
	}
	if attribute := block.Attributes[name]; attribute != nil {
		return (attribute.Optional || attribute.Required) && (len(path) == 1 || attribute.AttributeType.IsMapType())
	}
	nested := block.NestedBlocks[name]
	return nested != nil && (len(path) == 1 || nested.NestingMode == tfjson.SchemaNestingModeList && isSettable(nested.Block, path[2:]))
}
