package transforms

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

// block has each argument on a line of its own, from its second line on.
func block(address string, arguments ...string) string {
	resourceType, name, _ := strings.Cut(address, ".")
	return "resource \"" + resourceType + "\" \"" + name + "\" {\n  " + strings.Join(arguments, "\n  ") + "\n}\n"
}

func scalingTarget(dimension, id string, more ...string) string {
	return block("aws_appautoscaling_target.t", append(more, `scalable_dimension = "`+dimension+`"`, "resource_id = "+id)...)
}

func TestAutoscaledServices(t *testing.T) {
	const id, entry = `"service/main/${aws_ecs_service.s.name}"`, "desired_count, # set by aws_appautoscaling_target.t\n"
	const firstID, on = `"service/main/${aws_ecs_service.s[0].name}"`, "count = var.on ? 1 : 0"
	service := func(more ...string) string {
		return block("aws_ecs_service.s", append([]string{"desired_count = 2"}, more...)...)
	}
	target := func(id string, more ...string) string { return scalingTarget("ecs:service:DesiredCount", id, more...) }
	suspended := func(value string) string {
		return "suspended_state {\n" + strings.ReplaceAll("dynamic_scaling_in_suspended = V\ndynamic_scaling_out_suspended = V\nscheduled_scaling_suspended = V\n}", "V", value)
	}
	ranged := target(id, "min_capacity = var.low", "max_capacity = var.high") + "variable \"low\" { default = 2 }\nvariable \"high\" {}\n"
	calledWith := func(argument string) string {
		return "-- top/main.tf --\nmodule \"m\" {\n  source = \"../\"\n  " + argument + "\n}\n"
	}
	settings := func(dir, prodHigh string) string {
		return "-- " + dir + "settings.tf --\nlocals { all = fileexists(\"./s.json\") ? jsondecode(file(\"./s.json\")) : null }\n" +
			"-- " + dir + "s.json --\n" + `{"stages": {"dev": {"low": 0, "high": 0}, "prod": {"low": 2, "high": ` + prodHigh + "}}}\n"
	}
	const low, high = "local.all.stages[var.stage].low", "local.all.stages[var.stage].high"
	fromTable := service() + target(id, "min_capacity = "+low, "max_capacity = "+high)
	fixed := onService(review, "later edits of this number no longer apply")
	run(t, Autoscaled, []testCase{
		{name: "a target", input: service() + target(id), found: fixed,
			output: "resource \"aws_ecs_service\" \"s\" {\n  desired_count = 2\n\n  lifecycle {\n    ignore_changes = [\n      " + entry + "    ]\n  }\n}\n" + target(id)},
		{name: "a list that exists", input: service(ignoring("[tags]")) + target(id), found: fixed, has: "tags,\n      " + entry},
		{name: "through locals", input: service() + target("local.ids.api") + "locals { ids = { api = " + id + " } }", found: fixed, has: entry},
		{name: "by its name", input: service(`name = "${var.p}-api"`) + target(`"service/main/${var.p}-api"`), found: fixed, has: entry},
		{name: "by its name, in a format", input: service("name = var.n") + target(`format("service/%s/%s", var.c, var.n)`), found: fixed, has: entry},
		{name: "by its name, in a join", input: service("name = var.n") + target(`join("/", ["service", var.c, var.n])`), found: fixed, has: entry},
		{name: "over the set of its keys", input: service("for_each = var.m") + target(`"service/main/${aws_ecs_service.s[each.key].name}"`, "for_each = toset(keys(var.m))"), found: fixed, has: entry},
		{name: "one element of a list", input: service() + block("aws_ecs_service.other", "desired_count = 1") + target(`"service/main/${local.l[1]}"`) +
			"locals { l = [aws_ecs_service.other.name, aws_ecs_service.s.name] }", found: fixed, has: entry},
		{name: "a dimension from a variable", input: service() + scalingTarget("${var.d}", id) + `variable "d" { default = "ecs:service:DesiredCount" }`, found: fixed, has: entry},
		{name: "over its instances", input: service("for_each = var.m") + target(`"service/main/${each.value.name}"`, "for_each = aws_ecs_service.s"), found: fixed, has: entry},
		{name: "over the same keys", input: service("for_each = var.m") + target(`"service/main/${aws_ecs_service.s[each.key].name}"`, "for_each = var.m"), found: fixed, has: entry},
		{name: "behind the same switch", input: service(on) + target(firstID, on), found: fixed, has: entry},
		{name: "chosen by the service's switch", input: service(on) + target("var.on ? "+firstID+" : var.other"), found: fixed, has: entry},
		{name: "a range in a caller", input: service() + ranged + calledWith("high = 5"), found: fixed, has: entry},
		{name: "a range in one row of a table", input: fromTable + settings("", "4"), found: fixed, has: entry},
		{name: "a table that is no JSON", input: fromTable + settings("", "2,"), found: fixed, has: entry},
		{name: "two rows of a table", input: service() + target(id, "min_capacity = local.all.stages.dev.low", "max_capacity = "+high) + settings("", "2"), found: fixed, has: entry},
		{name: "not suspended", input: service() + target(id, suspended("false")), found: fixed, has: entry},

		{name: "conditional", input: service() + target(id, on), found: onService(manual, "conditional")},
		{name: "chosen by another switch", input: service(on) + target("var.more ? "+firstID+" : var.other"), found: onService(manual, "conditional")},
		{name: "chosen by a key", input: service() + block("aws_ecs_service.other") + target(`"service/main/${local.m[var.live]}"`) +
			"locals { m = { blue = aws_ecs_service.s.name, green = aws_ecs_service.other.name } }", found: onService(manual, "conditional")},
		{name: "one of several instances", input: service("count = 2") + target(firstID), found: onService(manual, "conditional")},
		{name: "some of the keys", input: service("for_each = var.m") + target(`"service/main/${each.value.name}"`, "for_each = { for k, s in aws_ecs_service.s : k => s if k != \"cron\" }"),
			found: onService(manual, "conditional")},
		{name: "may be suspended", input: service() + target(id, suspended("var.frozen")), found: onService(manual, "conditional")},
		{name: "no range", input: service() + target(id, "min_capacity = 2", `max_capacity = "2"`), found: onService(manual, "minimum equals")},
		{name: "no range in any caller", input: service() + ranged + calledWith("high = 2"), found: onService(manual, "minimum equals")},
		{name: "no range in any row of a table", input: fromTable + settings("", `"2"`), found: onService(manual, "minimum equals")},
		{name: "no range in a caller's table", input: service() + ranged + calledWith("low = "+low+"\n  high = "+high) + settings("top/", "2"), found: onService(manual, "minimum equals")},
		{name: "no literal list", input: service(ignoring("var.v")) + target(id), found: []finding{{manual, "aws_ecs_service.s", 2, "literal list"}}},

		{name: "no autoscaler", input: service() + target(`"service/main/other"`)},
		{name: "the same name in another cluster", input: service(`name = "api"`, `cluster = "other"`) + target(`"service/main/api"`)},
		{name: "only its cluster is read", input: service() + target(`"service/${aws_ecs_service.s.cluster}/other"`)},
		{name: "switched off", input: service() + target(id, "count = 0")},
		{name: "suspended", input: service() + target(id, suspended("true"))},
		{name: "ignored", input: service(ignoring("[desired_count]")) + target(id)},
		{name: "all is ignored", input: service(ignoring("all")) + target(id)},
		{name: "no count", input: block("aws_ecs_service.s") + target(id)},
		{name: "null while it scales", input: block("aws_ecs_service.s", "desired_count = var.on ? null : 2") + target(id, on)},
	})
}

func TestAutoscaledKinds(t *testing.T) {
	at := func(g grade, address, says string) []finding { return []finding{{g, address, 2, says}} }
	table := block("aws_dynamodb_table.a", "write_capacity = 5", "read_capacity = 5")
	readAndWrite := scalingTarget("dynamodb:table:${each.key}CapacityUnits", `"table/${aws_dynamodb_table.a.name}"`, `for_each = toset(["Read", "Write"])`)
	both := []finding{{review, "aws_dynamodb_table.a", 2, "write_capacity"}, {review, "aws_dynamodb_table.a", 3, "read_capacity"}}
	const bothEntries = "      read_capacity, # set by aws_appautoscaling_target.t\n      write_capacity, # set by aws_appautoscaling_target.t\n    ]\n  }\n}"
	indexed := block("aws_dynamodb_table.a", "global_secondary_index { read_capacity = 5 }")
	group := func(maximum string) string {
		return block("aws_autoscaling_group.a", "desired_capacity = 1", "min_size = 1", "max_size = "+maximum)
	}
	const ofGroup, ofSet = "autoscaling_group_name = aws_autoscaling_group.a.name", "target_resource_id = azurerm_linux_virtual_machine_scale_set.a.id"
	scaleSet := func(maximum string) string {
		return block("azurerm_linux_virtual_machine_scale_set.a", "instances = 1") +
			block("azurerm_monitor_autoscale_setting.s", ofSet, "profile {\ncapacity {\nminimum = 1\nmaximum = "+maximum+"\n}\n}")
	}
	deployment := block("kubernetes_deployment_v1.a", "spec { replicas = 2 }", `metadata { name = "api" }`)
	hpa := func(kind, name string, more ...string) string {
		return block("kubernetes_horizontal_pod_autoscaler_v2.h", append(more, "spec {\nmax_replicas = 5\nscale_target_ref {\nkind = \""+kind+"\"\nname = "+name+"\n}\n}")...)
	}
	aks := func(enabled string) string {
		return block("azurerm_kubernetes_cluster_node_pool.a", "node_count = 1", "auto_scaling_enabled = "+enabled)
	}
	run(t, Autoscaled, []testCase{
		{name: "one capacity of a table", input: table + scalingTarget("dynamodb:table:WriteCapacityUnits", `"table/${aws_dynamodb_table.a.name}"`),
			found: at(review, "aws_dynamodb_table.a", "write_capacity"), has: "[\n      write_capacity, # set by aws_appautoscaling_target.t\n    ]"},
		{name: "both capacities of a table", input: table + readAndWrite, found: both, has: "  lifecycle {\n    ignore_changes = [\n" + bothEntries},
		{name: "both capacities, in an empty lifecycle block", input: strings.Replace(table, "\n}", "\n  lifecycle {\n  }\n}", 1) + readAndWrite, found: both, has: bothEntries},
		{name: "an index", input: indexed + scalingTarget("dynamodb:index:ReadCapacityUnits", `"table/${aws_dynamodb_table.a.name}/index/i"`),
			found: at(manual, "aws_dynamodb_table.a", "cannot name one index")},
		{name: "a policy", input: group("3") + block("aws_autoscaling_policy.p", ofGroup), found: at(review, "aws_autoscaling_group.a", "policy.p"), has: "desired_capacity, #"},
		{name: "a policy that is off", input: group("3") + block("aws_autoscaling_policy.p", ofGroup, "enabled = false")},
		{name: "a policy without a range", input: group("1") + block("aws_autoscaling_policy.p", ofGroup), found: at(manual, "aws_autoscaling_group.a", "minimum equals")},
		{name: "a schedule that sets the range", input: group("1") + block("aws_autoscaling_schedule.s", ofGroup, "max_size = 4"),
			found: at(review, "aws_autoscaling_group.a", "also sets min_size"), has: "desired_capacity, #"},
		{name: "a schedule without a range", input: group("1") + block("aws_autoscaling_schedule.s", ofGroup, "min_size = -1", "max_size = -1"),
			found: at(manual, "aws_autoscaling_group.a", "minimum equals")},
		{name: "a scale set", input: scaleSet("3"), found: at(review, "azurerm_linux_virtual_machine_scale_set.a", "setting.s"), has: "instances, #"},
		{name: "a scale set without a range", input: scaleSet("1"), found: at(manual, "azurerm_linux_virtual_machine_scale_set.a", "minimum equals")},
		{name: "a deployment", input: deployment + hpa("Deployment", "kubernetes_deployment_v1.a.metadata[0].name"),
			found: at(review, "kubernetes_deployment_v1.a", "replicas"), has: "spec[0].replicas, #"},
		{name: "a deployment by its name", input: deployment + hpa("Deployment", `"api"`), found: at(review, "kubernetes_deployment_v1.a", "replicas"), has: "spec[0].replicas, #"},
		{name: "the default namespace", input: deployment + hpa("Deployment", `"api"`, `metadata { namespace = "default" }`),
			found: at(review, "kubernetes_deployment_v1.a", "replicas"), has: "spec[0].replicas, #"},
		{name: "the deployment's namespace", input: deployment + hpa("Deployment", `"api"`, "metadata { namespace = kubernetes_deployment_v1.a.metadata[0].namespace }"),
			found: at(review, "kubernetes_deployment_v1.a", "replicas"), has: "spec[0].replicas, #"},
		{name: "another kind of that name", input: deployment + hpa("StatefulSet", `"api"`)},
		{name: "another namespace", input: deployment + hpa("Deployment", `"api"`, `metadata { namespace = "other" }`)},
		{name: "an AKS pool", input: aks("true"), found: at(review, "azurerm_kubernetes_cluster_node_pool.a", "cluster autoscaler"), has: "node_count, #"},
		{name: "an AKS pool that may scale", input: aks("var.on"), found: at(manual, "azurerm_kubernetes_cluster_node_pool.a", "conditional")},
		{name: "an AKS pool that does not", input: aks("false")},
		{name: "a default pool", input: block("azurerm_kubernetes_cluster.a", "default_node_pool {\nnode_count = 1\nenable_auto_scaling = true\n}"),
			found: []finding{{review, "azurerm_kubernetes_cluster.a", 3, "node_count"}}, has: "default_node_pool[0].node_count, #"},
		{name: "a GKE pool", input: block("google_container_node_pool.a", "node_count = 1", "autoscaling { total_max_node_count = 3 }"),
			found: at(review, "google_container_node_pool.a", "cluster autoscaler"), has: "node_count, #"},
		{name: "a GKE pool that may scale", input: block("google_container_node_pool.a", "node_count = 1", "dynamic \"autoscaling\" {\ncontent { max_node_count = 3 }\n}"),
			found: at(manual, "google_container_node_pool.a", "conditional")},
		{name: "JSON", input: "-- main.tf.json --\n" + `{"resource": {"google_container_node_pool": {"a": {"node_count": 1, "autoscaling": {"max_node_count": 3}}}}}`,
			found:  []finding{{review, "google_container_node_pool.a", 1, "cluster autoscaler"}},
			output: "-- main.tf.json --\n" + `{"resource": {"google_container_node_pool": {"a": {"node_count": 1, "autoscaling": {"max_node_count": 3}, "lifecycle": { "ignore_changes": ["node_count"] }}}}}`},
	})
}

func TestAutoscaledByOtherOwners(t *testing.T) {
	group := func(more ...string) string {
		return block("aws_autoscaling_group.g", append([]string{"desired_capacity = 2", "min_size = 1", "max_size = 5"}, more...)...)
	}
	const tag, link = "tag {\nkey = \"k8s.io/cluster-autoscaler/enabled\"\nvalue = true\n}", "autoscaling_group_name = aws_autoscaling_group.g.name"
	provider := func(scaling string) string {
		return block("aws_ecs_capacity_provider.p", "auto_scaling_group_provider {", "auto_scaling_group_arn = aws_autoscaling_group.g.arn", scaling, "}")
	}
	const ignored = "ignore_changes = [ desired_capacity,"
	transformtest.Run(t, []transformtest.Case{
		{Name: "the cluster autoscaler's tag", Input: group(tag), Grades: "review", Has: ignored},
		{Name: "another tag", Input: group(strings.Replace(tag, "enabled", "name", 1))},
		{Name: "managed scaling", Input: group() + provider(`managed_scaling { status = "ENABLED" }`), Grades: "review", Has: ignored},
		{Name: "a capacity provider without it", Input: group() + provider("")},
		{Name: "a schedule that leaves the count", Input: group() + block("aws_autoscaling_schedule.s", link, "desired_capacity = -1")},
		{Name: "a policy that only forecasts", Input: group() + block("aws_autoscaling_policy.p", link, "predictive_scaling_configuration {}")},
	}, Autoscaled)
}
