package renamed_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

var block = transformtest.Block

func changed(before, now string) string { return now + "-- main.tf.backup --\n" + before }

func thing(name string, lines ...string) string { return block(`resource "t" "`+name+`"`, lines...) }

func call(name, source string) string {
	return block(`module "`+name+`"`, `source = "`+source+`"`, "a = 1", "b = 2")
}

func TestWhatIsNoRename(t *testing.T) {
	const same = "a = 1\nb = 2\nc = 3\nd = 4"
	old, now := thing("old", same), thing("now", same)
	transformtest.Run(t, []transformtest.Case{
		{Name: "a deletion", Input: changed(old+now, now)},
		{Name: "an addition", Input: changed(old, old+now)},
		{Name: "another type", Input: changed(old, block(`resource "u" "old"`, same))},
		{Name: "a data source", Input: changed(block(`data "t" "old"`, same), block(`data "t" "now"`, same))},
		{Name: "other arguments", Input: changed(old, thing("now", "a = 1", "b = 5"))},
		{Name: "only the tags agree", Input: changed(thing("old", "a = 1", "tags = { a = 1, b = 2, c = 3 }"), thing("now", "a = 2", "tags = { a = 1, b = 2, c = 3 }"))},
		{Name: "another object's name", Input: changed(thing("old", same, `name = "${var.env}-orders"`), thing("now", same, `name = "${var.env}-mail"`))},
		{Name: "another name by format", Input: changed(thing("old", same, `name = format("%s-orders", var.env)`), thing("now", same, `name = "${var.env}-mail"`))},
		{Name: "another name in the type's own argument", Input: changed(thing("old", same, `t = "a"`), thing("now", same, `t = "b"`))},
		{Name: "another provider", Input: changed(thing("old", same, "provider = t.eu"), thing("now", same, "provider = t.us"))},
		{Name: "another source", Input: changed(call("old", "x/y/z"), call("now", "x/w/z"))},
		{Name: "a moved block", Input: changed(old, now+block("moved", "from = t.old", "to = t.now"))},
		{Name: "a moved block with a key", Input: changed(old, now+block("moved", "from = t.old", `to = t.now["a"]`))},
		{Name: "a removed block", Input: changed(old, now+block("removed", "from = t.old"))},
		{Name: "the new one has its own origin", Input: changed(old+thing("other", same), now+block("moved", "from = t.other", "to = t.now"))},
		{Name: "a caller moves it", Input: changed(old, now) + "-- .git/HEAD --\n-- env/main.tf --\n" + call("m", "../") + block("moved", "from = module.m.t.old", "to = module.m.t.now")},
	}, transforms.MissingMove)
}

func TestPairs(t *testing.T) {
	user := func(name, of string) string { return block(`resource "u" "`+name+`"`, `id = "x-${t.`+of+`.id}"`) }
	rekeyed := block("moved", "from = module.old.t.a", "to = t.a")
	transformtest.Run(t, []transformtest.Case{
		{Name: "layout and order", Input: changed(thing("old", "a = [1,2]", `b = "${var.b}"`), thing("now", "b = var.b # why", "a = [1, 2]", "depends_on = [t.x]")), Grades: "safe"},
		{Name: "a difference", Input: changed(thing("old", "a = 1", "b = 2", "c = 3"), thing("now", "a = 1", "b = 2", "c = 4")), Grades: "review", Says: "differ in c"},
		{Name: "in a nested block", Input: changed(thing("old", "a = 1", "b = 2", block("c", "d = 1")), thing("now", "a = 1", "b = 2", block("c", "d = 2"))), Grades: "review", Says: "differ in c"},
		{Name: "a name that may be the same", Input: changed(thing("old", "a = 1", "b = 2", `name = "prod-db"`), thing("now", "a = 1", "b = 2", `name = "${var.env}-db"`)), Grades: "review"},
		{Name: "no arguments", Input: changed(thing("old"), thing("now")), Grades: "review", Says: "no argument"},
		{Name: "another version", Input: changed(call("old", "git::x?ref=v1"), call("now", "git::x?ref=v2")), Grades: "review", Says: "differ in source"},
		{Name: "a renamed directory", Input: changed(call("old", "./old"), call("now", "./now")) + "-- now/main.tf --\n", Grades: "review", Has: "from = module.old to = module.now"},
		{Name: "an earlier block took a part", Input: changed(call("old", "x/y/z")+rekeyed, call("now", "x/y/z")+rekeyed), Grades: "safe"},
		{
			Name: "told apart by what they refer to", Grades: "safe safe safe safe", Has: "from = u.p to = u.s",
			Input: changed(thing("a", "n = 1")+thing("b", "n = 2")+user("p", "a")+user("q", "b"), thing("c", "n = 1")+thing("d", "n = 2")+user("r", "d")+user("s", "c")),
		},
		{Name: "resting on a doubt", Input: changed(thing("a")+user("p", "a"), thing("c")+user("r", "c")), Grades: "review review", Says: "only if that of t.c"},
		{
			Name: "told apart by their names", Grades: "review review", Has: "from = t.eu_db to = t.store_eu",
			Input: changed(thing("eu_db", "n = 1")+thing("us_db", "n = 1"), thing("store_us", "n = 1")+thing("store_eu", "n = 1")),
		},
		{
			Name:  "a part of something that is gone",
			Input: changed(thing("a", "n = 1")+user("p", "a"), thing("c", "n = 2")+thing("d", "n = 3")+user("r", "c")+user("s", "d")),
		},
		{Name: "two left and two came", Input: changed(thing("a", "n = 1")+thing("b", "n = 1"), thing("c", "n = 1")+thing("d", "n = 1")), Grades: "manual manual"},
		{Name: "two left", Input: changed(thing("a", "n = 1")+thing("b", "n = 1"), thing("c", "n = 1")), Grades: "manual", Says: "from t.b"},
		{Name: "two came", Input: changed(thing("a", "n = 1"), thing("b", "n = 1")+thing("c", "n = 1")), Grades: "manual", Says: "from t.c"},
	}, transforms.MissingMove)
}

func TestIntoANewModule(t *testing.T) {
	callee := "-- db/main.tf --\n" + thing("this", "name = var.name", "size = 3")
	old := func(name string) string { return thing(name, `name = "`+name+`"`, "size = 3") }
	call := func(name string, lines ...string) string {
		return block(`module "`+name+`"`, append(lines, `source = "./db"`, `name = "`+name+`"`)...)
	}
	transformtest.Run(t, []transformtest.Case{
		{Name: "one", Input: changed(old("a"), call("a")) + callee, Grades: "review", Has: "from = t.a to = module.a.t.this"},
		{Name: "two calls", Input: changed(old("a")+old("b"), call("b")+call("a")) + callee, Grades: "review review", Has: "from = t.b to = module.b.t.this"},
		{Name: "two resources", Input: changed(old("a")+thing("other", "x = 1"), call("a")) + callee + thing("other", "x = 1"), Grades: "review review", Has: "from = t.other to = module.a.t.other"},
		{Name: "another object", Input: changed(old("a"), call("b")) + callee},
		{Name: "a call that was there", Input: changed(old("a")+call("a"), call("a")) + callee},
		{Name: "its place is taken", Input: changed(old("a")+old("b"), call("a")+block("moved", "from = t.b", "to = module.a.t.this")) + callee},
		{Name: "a call with instances", Input: changed(old("a"), call("a", "count = 2")) + callee, Grades: "manual"},
	}, transforms.MissingMove)
}
