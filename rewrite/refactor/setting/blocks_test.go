package setting_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func dynamic(name, forEach string, content ...string) string {
	return block(`dynamic "`+name+`"`, "for_each = "+forEach, block("content", content...))
}

func TestToArgument(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "plain blocks", Input: thing("# One.", block("item", "x = 1"), "y = 0", block("item", "x = 2")), Grades: "safe", Has: "item = [ # One. { x = 1 }, { x = 2 }, ] y = 0"},
		{Name: "dynamic", Input: thing(dynamic("item", "var.m", "x = item.value.x")), Grades: "safe", Has: "item = [for item in var.m : { x = item.x }]"},
		{Name: "mixed", Input: thing(block("item", "x = 1"), dynamic("item", "var.m", "x = item.key")), Grades: "safe", Has: "concat( [ { x = 1 }, ], [for key, value in var.m : { x = key }], )"},
		{Name: "a name that is taken", Input: thing(dynamic("item", "var.m", "x = [for key in var.k : item.key]")), Grades: "safe", Has: "for item_key, item in var.m : { x = [for key in var.k : item_key]"},
		{Name: "nested", Input: thing(dynamic("item", "var.m", dynamic("part", "item.value.parts", "x = part.value + item.value.n"))),
			Grades: "safe", Has: "[for item in var.m : { part = [for part in item.parts : { x = part + item.n }] }]"},
		{Name: "the iterator whole", Input: thing(dynamic("item", "var.m", `x = lookup(item, "key")`)), Grades: "manual"},
		{Name: "an argument already", Input: thing("item = [{ x = 1 }]")},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"item": {"x": 1}}}}}`, Grades: "safe", Has: `"item": [{"x": 1}]`},
	}, rule(t, "acme_thing", `to_argument "item" {}`))
	transformtest.Run(t, cases{
		{Name: "reads", Input: root + thing(block("item", "x = 1")) + reading("[acme_thing.a.item[0].x, acme_thing.a.item.0.x, one(acme_thing.a.item).x]"),
			Grades: "safe", Has: `item = { x = 1 } } output "o" { value = [acme_thing.a.item.x, acme_thing.a.item.x, acme_thing.a.item.x]`},
		{Name: "switched", Input: thing(dynamic("item", "var.on ? [1] : []", "x = 1")), Grades: "safe", Has: "item = var.on ? { x = 1 } : null"},
		{Name: "dynamic", Input: thing(dynamic("item", "var.l", "x = item.value")), Grades: "safe", Has: "item = one([for item in var.l : { x = item }])"},
		{Name: "two", Input: thing("item {}", "item {}"), Grades: "manual"},
	}, rule(t, "acme_thing", `to_argument "item" { as = "object" }`))
}

func TestFlatten(t *testing.T) {
	profile := block("profile", "size = 1 # Large.", block("part", "x = 1"), "# Last.")
	transformtest.Run(t, cases{
		{Name: "arguments, blocks and comments", Input: thing("y = 0", "# Why.", profile), Grades: "safe", Has: "y = 0 # Why. # Last. size = 1 # Large. part { x = 1 } }"},
		{Name: "alone", Input: thing(block("profile", "a = 1", "b = 2")), Grades: "safe", Has: `"a" { a = 1 b = 2 }`},
		{Name: "read", Input: root + thing(profile) + reading("acme_thing.a.profile[0].part[0].x"), Grades: "safe", Has: "value = acme_thing.a.part[0].x"},
		{Name: "ignored", Input: thing(profile, block("lifecycle", "ignore_changes = [profile[0].size]")), Grades: "safe", Has: "ignore_changes = [size]"},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"y": 0, "profile": {"a": 1, "b": 2}}}}}`, Grades: "safe", Has: `{"y": 0, "a": 1, "b": 2}`},
		{Name: "read whole", Input: root + thing(profile) + reading("acme_thing.a.profile[0]"), Grades: "manual"},
		{Name: "ignored whole", Input: thing(profile, block("lifecycle", "ignore_changes = [profile]")), Grades: "manual"},
		{Name: "set beside it", Input: thing("size = 2", profile), Grades: "manual", Says: "both"},
		{Name: "dynamic", Input: thing(dynamic("profile", "var.l", "size = 1")), Grades: "manual"},
		{Name: "overridden", Input: thing(profile) + "-- override.tf --\n" + thing("profile {}"), Grades: "manual"},
	}, rule(t, "acme_thing", `flatten "profile" {}`))
}

func TestToPresence(t *testing.T) {
	log := func(x, on string) string { return block("log", "x = "+x, "on = "+on) }
	transformtest.Run(t, cases{
		{Name: "literals", Input: thing(log("1", "true"), log("2", `"false"`), log("3", "null"), block("log", "x = 4")), Grades: "safe", Has: "log { x = 1 } log { x = 3 } log { x = 4 }"},
		{Name: "computed", Input: thing(log("1", "var.a || var.b")), Grades: "safe", Has: `dynamic "log" { for_each = var.a || var.b ? [1] : [] content { x = 1 } }`},
		{Name: "may be null", Input: block(`variable "on"`, "default = null") + thing(log("1", "var.on")), Grades: "safe", Has: "for_each = coalesce(var.on, true) ? [1] : []"},
		{Name: "dynamic", Input: thing(dynamic("log", "var.l", "x = log.value.x", "on = log.value.on")), Grades: "safe", Has: "for_each = [for log in var.l : log if log.on] content { x = log.value.x }"},
		{Name: "dynamic with keys", Input: thing(dynamic("log", "var.m", "x = log.key", "on = log.value")), Grades: "safe", Has: "{ for log_key, log in var.m : log_key => log if log }"},
		{Name: "the iterator whole", Input: thing(dynamic("log", "var.m", `on = lookup(log, "value")`)), Grades: "manual"},
		{Name: "read", Input: root + thing(log("1", "true")) + reading("acme_thing.a.log[0].on"), Grades: "manual"},
		{Name: "off in an override", Input: thing(log("1", "true")) + "-- override.tf --\n" + thing(log("1", "false")), Grades: "manual"},
		{Name: "off in JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"log": [{"on": false}, {"x": 1}]}}}}`, Grades: "manual"},
	}, rule(t, "acme_thing", `to_presence "log.on" {}`))
}

func TestExtract(t *testing.T) {
	bucket := func(lines ...string) string { return block(`resource "aws_s3_bucket" "b"`, lines...) }
	logging := block("logging", `target_bucket = "t"`)
	switched := dynamic("logging", "var.l == null ? [] : [var.l]", "target_bucket = logging.value.t")
	transformtest.Run(t, cases{
		{Name: "count, provider and region", Input: bucket("count = 2", "provider = aws.x", `region = "r"`, logging), Grades: "safe",
			Has: `"b" { count = 2 provider = aws.x bucket = aws_s3_bucket.b[count.index].id region = "r" target_bucket = "t" target_prefix = "" }`},
		{Name: "a required argument that may be null", Input: varWithDefault("null") + bucket(block("logging", "target_bucket = var.v")), Grades: "manual", Says: "may be null"},
		{Name: "switched", Input: bucket(switched), Grades: "safe", Has: "count = var.l != null ? 1 : 0 bucket = aws_s3_bucket.b.id target_bucket = var.l.t"},
		{Name: "switched twice", Input: bucket("count = var.on ? 1 : 0", switched), Grades: "safe", Has: "count = var.on && var.l != null ? 1 : 0"},
		{Name: "a condition that may fail", Input: bucket("count = var.on ? 1 : 0", dynamic("logging", "var.o.l", "target_bucket = logging.value")), Grades: "safe",
			Has: "count = var.on ? (length(var.o.l) > 0 ? 1 : 0) : 0 bucket = aws_s3_bucket.b[count.index].id target_bucket = one([for item in var.o.l : item])"},
		{Name: "for some keys", Input: bucket("for_each = var.m", dynamic("logging", "each.value.logs ? [1] : []", "target_bucket = each.key")), Grades: "safe",
			Has: "for_each = { for key, value in var.m : key => value if value.logs }"},
		{Name: "for some indexes", Input: bucket("count = 2", dynamic("logging", "count.index == 0 ? [1] : []", `target_bucket = "t"`)), Grades: "manual"},
		{Name: "ignored", Input: bucket(logging, block("lifecycle", "ignore_changes = [logging]")), Grades: "manual"},
		{Name: "set twice", Input: bucket(logging) + block(`resource "aws_s3_bucket_logging" "x"`, "bucket = aws_s3_bucket.b.id"), Grades: "manual", Says: "sets this too"},
		{Name: "the name is taken", Input: bucket(logging) + block(`resource "aws_s3_bucket_logging" "b"`, `bucket = "other"`), Grades: "safe", Has: `"aws_s3_bucket_logging" "b_2"`},
		{Name: "overridden", Input: bucket(logging) + "-- override.tf --\n" + bucket("count = 1"), Grades: "manual"},
		{Name: "no place in the schema", Input: bucket(block("logging", `target_bucket = "t"`, "colour = 1")), Grades: "manual", Says: "no place for colour"},
		{Name: "required by the schema", Input: bucket("logging {}"), Grades: "manual", Says: "requires target_bucket"},
		{Name: "read", Input: root + bucket(logging) + reading("aws_s3_bucket.b.logging"), Grades: "review"},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"aws_s3_bucket": {"b": {"count": 2, "logging": {"target_bucket": "t"}}}}}`, Grades: "safe",
			Has: `"b": {"count": 2}}, "aws_s3_bucket_logging": { "b": { "count": 2, "bucket": "${aws_s3_bucket.b[count.index].id}", "target_bucket": "t", "target_prefix": "" } }`},
	}, rule(t, "aws_s3_bucket", block(`extract "logging"`, `to = "aws_s3_bucket_logging"`, `link = { bucket = "id" }`, `copy = ["region"]`, "unwrap = true", `default "target_prefix" { value = "" }`)))
	transformtest.Run(t, cases{
		{Name: "a heredoc keeps its text", Input: bucket("policy = <<E\n      {}\nE"), Grades: "safe", Has: "bucket = aws_s3_bucket.b.id policy = <<E {} E"},
		{Name: "may be null", Input: block(`variable "p"`, "default = null") + bucket("policy = var.p"), Grades: "safe", Has: "count = var.p != null ? 1 : 0"},
		{Name: "null", Input: bucket("policy = null"), Grades: "safe", Lacks: "policy"},
	}, rule(t, "aws_s3_bucket", block(`extract "policy"`, `to = "aws_s3_bucket_policy"`, `link = { bucket = "id" }`)))
}
