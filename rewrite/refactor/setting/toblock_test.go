package setting_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func varWithDefault(value string) string { return block(`variable "v"`, "default = "+value) }

func TestToBlock(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "goes last, with its comment", Input: thing("old = 1 # One.", "y = 2"), Grades: "safe", Has: "y = 2 # One. new { x = [1] }"},
		{Name: "one line", Input: `resource "acme_thing" "a" { old = 1 }` + "\n", Grades: "safe", Has: "new { x = [1] }"},
		{Name: "empty", Input: thing(`old = ""`), Grades: "safe", Lacks: "new"},
		{Name: "may be null", Input: varWithDefault("null") + thing("old = var.v"), Grades: "safe", Has: `dynamic "new" { for_each = var.v != null ? [1] : [] content { x = [var.v] }`},
		{Name: "may be empty", Input: varWithDefault(`""`) + thing("old = var.v"), Grades: "safe", Has: `for_each = var.v != "" ? [1] : []`},
		{Name: "switched, and may be null", Input: varWithDefault("null") + thing("old = var.on ? var.v : null"), Grades: "safe", Has: `for_each = (var.on ? var.v != null : false) ? [1] : []`},
		{Name: "tested for something else", Input: varWithDefault("null") + thing("old = var.v == 0 ? null : var.v"), Grades: "safe", Has: `for_each = (var.v != 0 ? var.v != null : false) ? [1] : []`},
		{Name: "tested for null", Input: varWithDefault("null") + thing("old = var.v == null ? 1 : var.v"), Grades: "safe", Lacks: "dynamic"},
		{Name: "ignored", Input: thing("old = 1", block("lifecycle", "ignore_changes = [old]")), Grades: "safe", Has: "ignore_changes = [new]"},
		{Name: "partly ignored", Input: thing("old = 1", block("lifecycle", "ignore_changes = [old[0]]")), Grades: "manual"},
		{Name: "read", Input: thing("old = 1") + reading("acme_thing.a.old"), Grades: "manual"},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"old": 1}}}}`, Grades: "manual"},
	}, rule(t, "acme_thing", block(`to_block "old"`, `to = "new"`, "content = { x = [old] }")))
	transformtest.Run(t, cases{
		{Name: "a list", Input: thing("old = [{ n = 5 }, { n = var.n }]"), Grades: "safe", Has: "new { at = 0 x = 5 } new { at = 1 x = var.n }"},
		{Name: "a map", Input: thing("old = { k = { n = 5 } }"), Grades: "safe", Has: `new { at = "k" x = 5 }`},
		{Name: "none", Input: thing("old = []"), Grades: "safe", Lacks: "new"},
		{Name: "a computed element", Input: thing("old = [var.o]"), Grades: "safe", Has: `dynamic "new" { for_each = [var.o] content { at = new.key x = new.value.n }`},
		{Name: "may be null", Input: varWithDefault("null") + thing("old = var.v"), Grades: "manual"},
	}, rule(t, "acme_thing", block(`to_block "old"`, `to = "new"`, "each = true", "content = { at = old.key, x = old.value.n }")))
}

func TestRefuse(t *testing.T) {
	rename := `rename "old" { to = "new" }`
	transformtest.Run(t, cases{
		{Name: "beside", Input: thing("old = 1", "other = 1"), Grades: "manual", Says: "not both"},
		{Name: "alone", Input: thing("old = 1"), Grades: "safe"},
	}, rule(t, "acme_thing", block(`refuse "old"`, `beside = "other"`, `message = "not both"`), rename))
	transformtest.Run(t, cases{
		{Name: "computed", Input: thing("old = var.v"), Grades: "manual"},
		{Name: "a computed start", Input: thing(`old = "${var.v}/"`), Grades: "manual"},
		{Name: "a literal start", Input: thing(`old = "/${var.v}"`), Grades: "safe"},
		{Name: "an object", Input: thing("old = { a = var.v }"), Grades: "safe"},
	}, rule(t, "acme_thing", block(`refuse "old"`, "if_computed = true", `message = "m"`), rename))
}

func TestDefaultInEachBlock(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "by position", Input: thing(block("item", `id = "own"`), block("item", "x = 1"), dynamic("item", "var.on ? [1] : []", "x = 2")), Grades: "safe",
			Has: `id = "item-2" } dynamic "item" { for_each = var.on ? [1] : [] content { x = 2 id = "item-3"`},
		{Name: "a block that repeats", Input: thing(dynamic("item", "var.l", "x = 2")), Grades: "manual"},
	}, rule(t, "acme_thing", block(`default "item.id"`, `value = "item"`, "numbered = true")))
	transformtest.Run(t, cases{
		{Name: "beside", Input: thing(block("item", "y = 1"), block("item", "x = 1")), Grades: "safe", Has: "item { y = 1 } item { x = 1 id = 0 }"},
		{Name: "makes no block", Input: thing("x = 1")},
	}, rule(t, "acme_thing", block(`default "item.id"`, "value = 0", `beside = "x"`)))
}

func TestCallsAreShortened(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "one element", Input: thing("old = [var.v]"), Grades: "safe", Has: "new = var.v"},
		{Name: "two", Input: thing("old = [1, 2]"), Grades: "manual"},
	}, rule(t, "acme_thing", block(`rename "old"`, `to = "new"`, "value = one(old)")))
	transformtest.Run(t, cases{
		{Name: "has it", Input: thing(`old = "ab/${var.v}"`), Grades: "safe", Has: `new = "/${var.v}"`},
		{Name: "lacks it", Input: thing(`old = "b${var.v}"`), Grades: "safe", Lacks: "new"},
		{Name: "may have it", Input: thing(`old = "a${var.v}"`), Grades: "safe", Has: `new = startswith("a${var.v}", "ab") ? trimprefix(`},
	}, rule(t, "acme_thing", block(`rename "old"`, `to = "new"`, `value = startswith(old, "ab") ? trimprefix(old, "ab") : null`)))
}

func TestWhatGoesWithAnExtraction(t *testing.T) {
	bucket := func(lines ...string) string { return block(`resource "aws_s3_bucket" "b"`, lines...) }
	site := block("website", `routing_rules = "r"`)
	transformtest.Run(t, cases{
		{Name: "a read moves", Input: bucket(site) + reading("aws_s3_bucket.b.website_endpoint"), Grades: "review", Has: "aws_s3_bucket_website_configuration.b.website_endpoint"},
		{Name: "a read through a local", Input: bucket(site) + block("locals", "b = aws_s3_bucket.b") + reading("local.b.website_endpoint"), Grades: "manual"},
		{Name: "a read of what may not exist", Input: bucket(dynamic("website", "var.on ? [1] : []", `routing_rules = "r"`)) + reading("aws_s3_bucket.b.website_endpoint"), Grades: "manual"},
		{Name: "after", Input: bucket(site) + block(`resource "aws_s3_bucket_acl" "x"`, "bucket = aws_s3_bucket.b.id"), Grades: "safe", Has: "depends_on = [aws_s3_bucket_acl.x]"},
		{Name: "not after another bucket's", Input: bucket(site) + block(`resource "aws_s3_bucket_acl" "x"`, `bucket = "other"`), Grades: "safe", Lacks: "depends_on"},
		{Name: "deprecated there too", Input: bucket(block("website", `expected_bucket_owner = "1"`)), Grades: "manual", Says: "deprecates"},
		{Name: "required, and may be null", Input: varWithDefault("null") + bucket(block("website", block("index_document", "suffix = var.v"))), Grades: "manual", Says: "may be null"},
	}, rule(t, "aws_s3_bucket", block(`extract "website"`, `to = "aws_s3_bucket_website_configuration"`, `link = { bucket = "id" }`, `after = ["aws_s3_bucket_acl"]`, "unwrap = true")))
	transformtest.Run(t, cases{
		{Name: "roster", Input: thing("for_each = var.m", block("item", "x = 1"), block("item", "x = 2")), Grades: "safe",
			Has: `"acme_list" "a" { for_each = var.m of = acme_thing.a[each.key].id xs = [acme_item.a[each.key].x, acme_item.a_2[each.key].x] }`},
		{Name: "one may not exist", Input: thing(block("item", "x = 1"), dynamic("item", "var.on ? [1] : []", "x = 2")), Grades: "manual"},
		{Name: "listed already", Input: thing(block("item", "x = 1")) + block(`resource "acme_list" "x"`, "of = acme_thing.a.id"), Grades: "manual"},
	}, rule(t, "acme_thing", block(`extract "item"`, `to = "acme_item"`, `link = { of = "id" }`, "unwrap = true",
		block("roster", `to = "acme_list"`, `link = { of = "id" }`, `list = { xs = "x" }`))))
}
