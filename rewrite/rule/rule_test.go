package rule_test

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testrule"
	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite/rule"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

type cases = []transformtest.Case

var block = transformtest.Block

func TestMistakes(t *testing.T) {
	const start = "rule \"r\" {\nmatch = \"a_b\"\nmessage = \"m\"\n"
	for text, want := range map[string]string{
		start + `renam "a" { to = "b" }`:                                              `:4: Unknown step "renam". Did you mean "rename"?`,
		start + `rename "a" { too = "b" }`:                                            `:4: Unknown argument "too". Did you mean "to"?`,
		start + `rename "a" {}`:                                                       `:4: This rename block needs "to = ...".`,
		start + `rename "a" { to = "a" }`:                                             ":4: The new name starts with the old one",
		start + `rename "a[0].b" { to = "c" }`:                                        `:4: "a[0].b" is no path`,
		start + `rename "a.b" { to = "a.c" }`:                                         `:4: to starts in the block that holds the old name. Leave out "a.".`,
		start + "rename \"a\" {\nto = \"b\"\nvalue = !odl\n}":                         `:6: Unknown name "odl".`,
		start + "rename \"a\" {\nto = \"b\"\nread = old\n}":                           ":6: old has no meaning here",
		start + `set "a" { value = old }`:                                             ":4: old has no meaning here",
		start + "to_block \"a\" {\nto = \"b\"\neach = true\ncontent = { x = old }\n}": ":7: With each, write old.key or old.value.",
		start + "rename \"a\" {\nto = \"b\"\nbeside = \"c\"\n}":                       ":6: A rename takes beside only inside extract",
		start + "default \"a\" {\nvalue = 1\nnumbered = true\n}":                      ":4: numbered takes a text",
		start + `set "a" { value = tostrng(1) }`:                                      `:4: Unknown function "tostrng". Did you mean "tostring"?`,
		start + `set "a.*.b" { value = 1 }`:                                           ":4: set takes no *",
		start + `remove "a.*" {}`:                                                     `:4: "a.*" is no path`,
		start + `remove "a.*.b" {}`:                                                   ":4: only, and * in a path, are for module calls",
		start + `remove "a" { only = "inputs" }`:                                      `:4: Unknown only "inputs". Did you mean "input"?`,
		start + "retype { to = \"b\" }\nretype { to = \"c\" }":                        ":5: A rule can change the type only once",
		start + `refuse "a" {}`:                                                       `:4: This refuse block needs "message = ...".`,
		start + `remove {}`:                                                           ":4: remove takes the path",
		start + `grade = "save"`:                                                      `:4: Unknown grade "save". Did you mean "safe"?`,
		start + `needs = { aws = "~> 5.0" }`:                                          ":4: In needs, aws must be a floor",
		start + `where = { source = var.x }`:                                          ":4: In where, source must be",
		start + `rename = "a"`:                                                        ":4: rename is a step",
		start + "}\n" + start:                                                         `:5: There is a rule "r" already, at rules.hcl:1`,
		"rule \"legacy\" {\nmatch = \"a\"\nmessage = \"m\"":                           `:1: "legacy" is the name of a built-in`,
		"rule \"a b\" {\nmatch = \"a\"\nmessage = \"m\"":                              ":1: A rule takes one name",
		"rule \"r\" {\nmatch = \"a.b.c\"\nmessage = \"m\"":                            ":2: match takes TYPE",
		"rule \"r\" {\nmatch = \"a\"\nmessage = \"${x}\"":                             ":3: message takes text in quotes",
		"rule \"r\" {\nmatch = \"module.*\"\nmessage = \"m\"\nretype { to = \"b\" }":  ":4: A module block has no type",
		"rules \"r\" {":                                                               `:1: Unknown block "rules". Did you mean "rule"?`,
	} {
		_, mistakes := rule.Read([]rule.Source{{File: &syntax.File{Path: "rules.hcl", Src: []byte(text + "\n}\n")}}}, []string{"legacy"})
		if !strings.Contains(mistakes.Error(), "rules.hcl"+want) {
			t.Errorf("%s\ngot %q, want %q", text, mistakes.Error(), want)
		}
	}
}

func TestMatch(t *testing.T) {
	input := block(`resource "a_b" "key_1"`, "size = 3") + block(`resource "a_bc" "other"`, "size = var.n") + block(`data "a_b" "key_2"`) +
		block(`check "c"`, block(`data "a_b" "scoped"`)) + block(`module "m"`, `source = "acme/net/aws"`) + block(`provider "short"`) +
		block("terraform", block("required_providers", `short = { source = "acme/long" }`, `a = { source = "fork/a" }`))
	for _, c := range []struct {
		match, more string
		want        int
	}{
		{"a_b", "", 1}, {"a_*", "", 2}, {"*", "", 2}, {"*.key*", "", 1}, {"a_b.other", "", 0}, {"data.a_b", "", 2}, {"data.*.key_?", "", 1},
		{"a_*", "where = { size = 3 }", 1}, {"a_*", "unless = { size = 3 }", 1}, {"a_b", "unless = { size = 3 }", 0}, {"module.*", `where = { source = "acme/*" }`, 1}, {"module.*", `where = { source = "net/*" }`, 0},
		{"a_*", `has = "size"`, 2}, {"a_*", `has = ["size", "colour"]`, 0}, {"a_*", "where = { size = null }", 0}, {"data.a_b", "where = { size = null }", 2},
		{"provider.short", "", 1}, {"provider.long", "", 1}, {"a_b", `provider = "hashicorp/a"`, 0}, {"a_b", `provider = "example.org/Fork/a"`, 1},
	} {
		grades := strings.TrimSpace(strings.Repeat("manual ", c.want))
		transformtest.Run(t, cases{{Name: c.match + " " + c.more, Input: input, Grades: grades}}, testrule.New(t, c.match, c.more))
	}
}

func TestNeeds(t *testing.T) {
	thing := block(`resource "aws_x" "a"`, "old = 1")
	pinned := func(entry string) string { return thing + block("terraform", block("required_providers", entry)) }
	version := func(text string) string {
		return pinned(`aws = { source = "hashicorp/aws", version = "` + text + `" }`)
	}
	lock := func(version string) string {
		return "-- .terraform.lock.hcl --\n" + block(`provider "example.org/hashicorp/aws"`, `version = "`+version+`"`)
	}
	transformtest.Run(t, cases{
		{Name: "within the major", Input: version("~> 5.0"), Grades: "safe", Has: `"~> 5.8"`},
		{Name: "a major alone", Input: version("~> 5"), Grades: "safe", Has: `"~> 5.8"`},
		{Name: "high enough", Input: version(">= 6.1"), Grades: "safe", Has: `">= 6.1"`},
		{Name: "another major", Input: version(">= 4.0"), Grades: "review", Has: `">= 5.8"`, Says: "init -upgrade"},
		{Name: "another major, locked", Input: version(">= 4.0") + lock("5.9.0"), Grades: "safe"},
		{Name: "locked below", Input: version("~> 5.0") + lock("5.7.0"), Grades: "review", Says: "lock file has 5.7.0"},
		{Name: "ruled out", Input: version("~> 5.7.0"), Grades: "manual", Says: `"~> 5.7.0" at main.tf:6`},
		{Name: "ruled out by a caller", Input: thing + "-- live/main.tf --\n" + block(`module "m"`, `source = "../"`) + block("terraform", block("required_providers", `aws = "< 5"`)), Grades: "manual", Says: `"< 5"`},
		{Name: "only a ceiling", Input: version("< 7"), Grades: "review", Has: `">= 5.8, < 7"`},
		{Name: "no version", Input: pinned(`aws = { source = "hashicorp/aws" }`), Grades: "review", Has: `version = ">= 5.8"`},
		{Name: "no entry", Input: pinned(`tls = { source = "hashicorp/tls" }`), Grades: "review", Has: `aws = { source = "hashicorp/aws" version = ">= 5.8" }`},
		{Name: "another local name", Input: block(`resource "aws_x" "a"`, "old = 1", "provider = cloud") + block("terraform", block("required_providers", `cloud = { source = "hashicorp/aws", version = "~> 5.1" }`)),
			Grades: "safe", Has: `"~> 5.8"`},
	}, testrule.New(t, "aws_x", `needs = { aws = ">= 5.8" }`, `rename "old" { to = "new" }`))
}

func TestRetype(t *testing.T) {
	input := block(`resource "a_old" "x"`, "name = 1") + block(`output "o"`, "value = a_old.x.name")
	transformtest.Run(t, cases{{Name: "and rename", Input: input, Grades: "safe",
		Has: `resource "a_new" "x" { title = 1 } moved { from = a_old.x to = a_new.x } output "o" { value = a_new.x.title }`}},
		testrule.New(t, "a_old", `retype { to = "a_new" }`, `rename "name" { to = "title" }`))
	transformtest.Run(t, cases{{Name: "a data source", Input: block(`data "a_old" "x"`) + block(`output "o"`, "value = data.a_old.x.id"), Grades: "safe", Has: "data.a_new.x.id", Lacks: "moved"}},
		testrule.New(t, "data.a_old", `retype { to = "a_new" }`))
	transformtest.Run(t, cases{{Name: "no move", Input: input, Grades: "manual", Says: "import block"}},
		testrule.New(t, "a_old", block("retype", `to = "a_new"`, "can_move = false")))
}

func TestDeprecated(t *testing.T) {
	text := block(`rule "r"`, `match = "random_password"`, `message = "m"`, `rename "number" { to = "numeric" }`)
	rules, _ := rule.Read([]rule.Source{{File: &syntax.File{Path: "rules.hcl", Src: []byte(text)}}}, nil)
	transformtest.Run(t, cases{
		{Name: "written and read", Input: block(`resource "random_string" "a"`, "number = true") + block(`output "o"`, "value = random_string.a.number"), Grades: "manual manual", Says: "the provider says: "},
		{Name: "a rule is about it", Input: block(`resource "random_password" "a"`, "number = true")},
		{Name: "current", Input: block(`resource "random_string" "number"`, "numeric = true")},
		{Name: "a fork", Input: block(`resource "random_string" "a"`, "number = true") + block("terraform", block("required_providers", `random = { source = "fork/random" }`))},
	}, rule.Deprecated("random-deprecated", "random", rules))
}
