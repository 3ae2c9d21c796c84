package ownership

import (
	"slices"
	"strings"
)

var (
	// dataWords name what holds data, or a key that data is encrypted with.
	dataWords = strings.Fields(`aadb2c_directory active_directory_domain alloydb analytics_workspace backup bedrockagentcore_memory biglake bigquery bigtable
		blob bucket cache catalog_table certificate_authority chronicle_data_table cloud_tasks_queue cloudfrontkeyvaluestore cloudhsm
		cloudsearch codeartifact_domain cognito_identity_pool configuration_key consent_store container_registry cosmosdb
		customerprofiles_domain data_lake data_store database databricks_workspace dataset datastore dax db dicom_service dicom_store
		directory_service_directory disk docdb docdbelastic dsql dynamodb ebs efs elastic_san elasticache elasticsearch event_archive
		eventhub feature_group feature_online_store featurestore fhir_service fhir_store file_system filestore filesystem firestore fsx
		geofence_collection glacier hardware_security_module hbase_cluster hl7_v2_store identity_platform_tenant kafka kendra_index
		key_value_store keyspaces kinesis_stream kms knowledge_base kusto ledger log_group log_stream lustre machine_learning_workspace
		mariadb media_store memcache memorydb memorystore metastore mongo_cluster mongodb mongodbatlas monitor_workspace mq_broker msk
		mssql mysql neptune neptunegraph notebook_instance odb opensearch opensearchserverless oracle parallelstore parameter_manager
		password paymentcryptography policy_store postgres postgresql private_key prometheus_workspace pubsub_lite_topic pubsub_topic
		purview_account rds redis redshift redshiftserverless rekognition_collection repository s3 s3control_bucket s3files s3tables
		s3vectors sagemaker_domain search_service secret secrets secretsmanager servicebus_namespace servicebus_queue servicebus_topic
		snapshot spanner sql sqs_queue ssm_parameter storage synapse_workspace timestreaminfluxdb timestreamwrite user_pool vault
		vector_search vertex_ai_index video_stream volume`)
	// settingWords end the names of what only configures such a thing.
	settingWords = strings.Fields(`abac accepter access access_control access_key access_point acl admin administrator alias api_key assessment assignment
		association attachment authorization baseline binding block by_default commitment config configuration connection consumer
		consumer_group contacts controls customer_managed_key customization definition endpoint grant hmac_key iam_member iam_roles
		inventory job lock logging metric mount_target notification notifications option_group options parameter_group peering
		permission plan policy profile properties proxy reservation role rotation rule rules schedule scheduled_action scope scope_map
		security_group selection settings storage_class storage_class_v1 subnet_group subscription tag task template token
		transparent_data_encryption trigger usage_limit user user_group user_pool_client user_pool_domain versioning webhook`)
	// clientWords name a service that only reads or writes a store, whose name then follows.
	clientWords = strings.Fields(`backend_bucket backup_policy data_factory data_share database_migration datasync db_proxy digital_twins_endpoint dms edge_cache
		iothub security_center sentinel storage_mover stream_analytics waf wafregional`)
)

// StoresData reports whether a type's name shows that replacing it loses data.
func StoresData(resourceType string) bool {
	name := "_" + resourceType + "_"
	holds := func(word string) bool { return strings.Contains(name, "_"+word+"_") }
	ends := func(word string) bool { return strings.HasSuffix(resourceType, "_"+word) }
	return slices.ContainsFunc(dataWords, holds) && !slices.ContainsFunc(settingWords, ends) && !slices.ContainsFunc(clientWords, holds)
}
