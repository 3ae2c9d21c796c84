package autoscaler

import (
	"cmp"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// kind is a sort of autoscaler that is a resource of its own. Its paths lead through nested blocks.
type kind struct {
	types      string // the first is part of the others
	link       string // the argument that names what it scales
	selector   string // the argument that says which count, if there is a choice
	targets    []target
	bounds     func(scaler, scaled *module.Decl) []syntax.Expr // every minimum and maximum
	idle       []setting                                       // it leaves the count alone if it has one of these
	isSchedule bool                                            // it may set the bounds too
}

// setting is an argument with a value. An absent one counts as having it if isDefault is set, and only within a block that is there.
type setting struct {
	block, path, value string
	isDefault          bool
}

// target is a count that a kind can scale.
type target struct {
	types, count string
	name         string // the argument by whose value the link may name the resource
	when         string // how the selector starts
	inSet        string // the argument in each block, if count is a set of blocks
}

var autoScalingGroup = []target{{types: "aws_autoscaling_group", count: "desired_capacity", name: "name"}}

var (
	policyBounds = ownBounds("autoscaling_policy[0].min_replicas", "autoscaling_policy[0].max_replicas")
	policyIsOff  = []setting{{path: "autoscaling_policy[0].mode", value: "OFF"}}
)

var kinds = []kind{
	{
		types: "aws_appautoscaling_target", link: "resource_id", selector: "scalable_dimension",
		targets: []target{
			{types: "aws_ecs_service", count: "desired_count", name: "name", when: "ecs:service:"},
			{types: "aws_spot_fleet_request", count: "target_capacity", when: "ec2:spot-fleet-request:"},
			{types: "aws_elasticache_replication_group", count: "num_node_groups", name: "replication_group_id", when: "elasticache:replication-group:NodeGroups"},
			{types: "aws_elasticache_replication_group", count: "replicas_per_node_group", name: "replication_group_id", when: "elasticache:replication-group:Replicas"},
			{types: "aws_dynamodb_table", count: "read_capacity", name: "name", when: "dynamodb:table:Read"},
			{types: "aws_dynamodb_table", count: "write_capacity", name: "name", when: "dynamodb:table:Write"},
			{types: "aws_dynamodb_table", count: "global_secondary_index", inSet: "read_capacity", when: "dynamodb:index:Read"},
			{types: "aws_dynamodb_table", count: "global_secondary_index", inSet: "write_capacity", when: "dynamodb:index:Write"},
		},
		bounds: ownBounds("min_capacity", "max_capacity"),
	},
	{
		types: "aws_autoscaling_policy", link: "autoscaling_group_name", targets: autoScalingGroup, bounds: groupBounds,
		idle: []setting{
			{"predictive_scaling_configuration", "predictive_scaling_configuration[0].mode", "ForecastOnly", true},
			{path: "scaling_adjustment", value: "0"},
		},
	},
	{
		types: "aws_autoscaling_schedule", link: "autoscaling_group_name", targets: autoScalingGroup, bounds: groupBounds, isSchedule: true,
		idle: []setting{{path: "desired_capacity", value: "-1"}},
	},
	{
		types: "aws_ecs_capacity_provider", link: "auto_scaling_group_provider[0].auto_scaling_group_arn", targets: autoScalingGroup, bounds: groupBounds,
		idle: []setting{{path: "auto_scaling_group_provider[0].managed_scaling[0].status", value: "DISABLED", isDefault: true}},
	},
	{
		types: "aws_autoscaling_group_tag", link: "autoscaling_group_name", selector: "tag[0].key", bounds: groupBounds,
		targets: []target{
			{types: "aws_autoscaling_group", count: "desired_capacity", name: "name", when: discoveryTag},
			{types: "aws_eks_node_group", count: "scaling_config[0].desired_size", when: discoveryTag},
		},
	},
	{
		types: "google_compute_autoscaler", link: "target", bounds: policyBounds, idle: policyIsOff,
		targets: []target{{types: "google_compute_instance_group_manager", count: "target_size"}},
	},
	{
		types: "google_compute_region_autoscaler", link: "target", bounds: policyBounds, idle: policyIsOff,
		targets: []target{{types: "google_compute_region_instance_group_manager", count: "target_size"}},
	},
	{
		types: "azurerm_monitor_autoscale_setting", link: "target_resource_id",
		targets: []target{
			{types: "azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set azurerm_orchestrated_virtual_machine_scale_set", count: "instances"},
			{types: "azurerm_virtual_machine_scale_set", count: "sku[0].capacity"},
		},
		bounds: profileBounds,
	},
	{
		types: `kubernetes_horizontal_pod_autoscaler kubernetes_horizontal_pod_autoscaler_v1
			kubernetes_horizontal_pod_autoscaler_v2 kubernetes_horizontal_pod_autoscaler_v2beta2`,
		link: "spec[0].scale_target_ref[0].name", selector: "spec[0].scale_target_ref[0].kind",
		targets: []target{
			{types: "kubernetes_deployment kubernetes_deployment_v1", count: "spec[0].replicas", name: "metadata[0].name", when: "Deployment"},
			{types: "kubernetes_stateful_set kubernetes_stateful_set_v1", count: "spec[0].replicas", name: "metadata[0].name", when: "StatefulSet"},
		},
		bounds: ownBounds("spec[0].min_replicas", "spec[0].max_replicas"),
	},
}

func ownBounds(minimum, maximum string) func(scaler, _ *module.Decl) []syntax.Expr {
	return func(scaler, _ *module.Decl) []syntax.Expr {
		return []syntax.Expr{at(scaler, minimum), at(scaler, maximum)}
	}
}

func groupBounds(_, group *module.Decl) []syntax.Expr {
	return []syntax.Expr{cmp.Or(group.Get("min_size"), at(group, "scaling_config[0].min_size")), cmp.Or(group.Get("max_size"), at(group, "scaling_config[0].max_size"))}
}

func profileBounds(setting, _ *module.Decl) (bounds []syntax.Expr) {
	for _, profile := range module.Bodies(setting.Block, "profile") {
		if profile.Kind == "content" {
			return nil // each profile may have a number of its own
		}
		for _, capacity := range module.Bodies(profile, "capacity") {
			bounds = append(bounds, capacity.Get("minimum"), capacity.Get("maximum"))
		}
	}
	return bounds
}
