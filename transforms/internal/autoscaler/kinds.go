package autoscaler

import (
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
	isSchedule bool                                            // it may set the bounds too
}

// target is a count that a kind can scale.
type target struct {
	types, count string
	name         string // the argument by whose value the link may name the resource
	when         string // how the selector starts
	inSet        string // the argument in each block, if count is a set of blocks
}

var autoScalingGroup = []target{{types: "aws_autoscaling_group", count: "desired_capacity", name: "name"}}

var kinds = []kind{
	{
		types: "aws_appautoscaling_target", link: "resource_id", selector: "scalable_dimension",
		targets: []target{
			{types: "aws_ecs_service", count: "desired_count", name: "name", when: "ecs:service:"},
			{types: "aws_dynamodb_table", count: "read_capacity", name: "name", when: "dynamodb:table:Read"},
			{types: "aws_dynamodb_table", count: "write_capacity", name: "name", when: "dynamodb:table:Write"},
			{types: "aws_dynamodb_table", count: "global_secondary_index", inSet: "read_capacity", when: "dynamodb:index:Read"},
			{types: "aws_dynamodb_table", count: "global_secondary_index", inSet: "write_capacity", when: "dynamodb:index:Write"},
		},
		bounds: ownBounds("min_capacity", "max_capacity"),
	},
	{types: "aws_autoscaling_policy", link: "autoscaling_group_name", targets: autoScalingGroup, bounds: groupBounds},
	{types: "aws_autoscaling_schedule", link: "autoscaling_group_name", targets: autoScalingGroup, bounds: groupBounds, isSchedule: true},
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
	return []syntax.Expr{group.Get("min_size"), group.Get("max_size")}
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
