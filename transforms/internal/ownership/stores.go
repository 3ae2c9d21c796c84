package ownership

import (
	"slices"
	"strings"
)

var (
	// dataWords name what holds data, or a key that data is encrypted with.
	dataWords = strings.Fields(`alloydb analytics_workspace backup biglake bigquery bigtable blob bucket cache catalog_table cloudhsm cloudsearch
		cloudfrontkeyvaluestore configuration_key consent_store container_registry cosmosdb data_lake data_store database dataset datastore dax db dicom_service dicom_store disk docdb
		docdbelastic dsql dynamodb ebs efs elastic_san elasticache elasticsearch eventhub feature_online_store featurestore fhir_service fhir_store
		file_system filestore filesystem firestore fsx glacier hardware_security_module hl7_v2_store kafka key_value_store keyspaces kinesis_stream
		kms kusto ledger log_group lustre mariadb memcache memorydb memorystore metastore mongo_cluster mongodb mongodbatlas mq_broker msk mssql mysql
		neptune neptunegraph odb opensearch opensearchserverless oracle parallelstore password paymentcryptography postgres postgresql
		private_key prometheus_workspace rds redis redshift redshiftserverless repository s3 s3control_bucket s3files s3tables s3vectors
		search_service secret secrets secretsmanager servicebus_queue snapshot spanner sql sqs_queue ssm_parameter storage
		timestreaminfluxdb timestreamwrite user_pool vault vector_search video_stream volume
		aadb2c_directory certificate_authority chronicle_data_table codeartifact_domain directory_service_directory event_archive kendra_index
		media_store monitor_workspace pubsub_topic rekognition_collection sagemaker_domain servicebus_namespace servicebus_topic synapse_workspace`)
	// settingWords end the names of what only configures such a thing.
	settingWords = strings.Fields(`abac access access_control access_key access_point acl administrator alias api_key assessment assignment association
		attachment authorization binding block config configuration connection consumer_group controls definition endpoint grant hmac_key iam_member
		inventory job lock logging metric mount_target notification notifications option_group parameter_group permission policy profile proxy
		rotation rule rules schedule security_group settings storage_class storage_class_v1 subnet_group subscription tag template token
		usage_limit user user_pool_client user_pool_domain versioning`)
	// clientWords name a service that only reads or writes a store, whose name then follows.
	clientWords = strings.Fields(`backend_bucket backup_policy data_factory data_share database_migration datasync db_proxy dms edge_cache iothub
		sentinel storage_mover stream_analytics waf wafregional`)
)

// StoresData reports whether a type's name shows that replacing it loses data.
func StoresData(resourceType string) bool {
	name := "_" + resourceType + "_"
	holds := func(word string) bool { return strings.Contains(name, "_"+word+"_") }
	ends := func(word string) bool { return strings.HasSuffix(resourceType, "_"+word) }
	return slices.ContainsFunc(dataWords, holds) && !slices.ContainsFunc(settingWords, ends) && !slices.ContainsFunc(clientWords, holds)
}
