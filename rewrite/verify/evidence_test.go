package verify

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

var legacy = propose.Request{With: []string{"legacy"}}

func TestOnlyAShownValueIsSettled(t *testing.T) {
	// tfmend cannot read a template whose name is a variable, so its fix is review.
	template := func(settings string) string {
		return "-- a.tpl --\ntext ${v}\n-- main.tf --\nvariable \"name\" { default = \"a.tpl\" }\nresource \"terraform_data\" \"other\" {}\n" +
			"data \"template_file\" \"t\" {\n  template = file(\"${path.module}/${var.name}\")\n" + settings + "\n}\n"
	}
	user := func(body string) string { return "resource \"terraform_data\" \"user\" {\n" + body + "\n}\n" }
	const rendered, runs = "data.template_file.t.rendered", "\nprovisioner \"local-exec\" { command = \"echo '${data.template_file.t.rendered}'\" }"
	one, two := template("vars = { v = 1 }"), template("count = 2\nvars = { v = count.index }")
	var cases []testCase
	for _, c := range []struct {
		name, input string
		settled     int
	}{
		{"in an argument", one + user("input = "+rendered+runs), 1},
		{"encoded in an output", one + "output \"o\" { value = base64encode(" + rendered + ") }\n", 1},
		{"in a module", one + "module \"m\" {\n  source = \"./m\"\n  v = " + rendered + "\n}\n-- m/main.tf --\nvariable \"v\" {}\n" + user("input = sha1(var.v)"), 1},
		{"in a provisioner", one + user(runs), 0},
		{"only its length", one + user("input = length("+rendered+")"+runs), 0},
		{"in the branch that is not taken", one + user("input = var.name == \"\" ? "+rendered+" : \"\""), 0},
		{"in an ignored argument", one + user("input = "+rendered+"\nlifecycle { ignore_changes = [input] }"), 0},
		{"read back from an ignored argument", one + user("input = "+rendered+"\nlifecycle { ignore_changes = [input] }") + "output \"o\" { value = terraform_data.user.input }\n", 0},
		{"in a resource without instances", one + user("count = 0\ninput = "+rendered), 0},
		{"switched off", template("count = 0\nvars = { v = 1 }") + user("input = data.template_file.t[*].rendered"), 0},
		{"all of its instances", two + user("input = data.template_file.t[*].rendered"), 1},
		{"one of its instances", two + user("input = data.template_file.t[0].rendered"), 0},
		{"read at apply", template("vars = { v = timestamp() }") + user("input = "+rendered), 0},
	} {
		cases = append(cases, testCase{name: c.name, input: c.input, roots: ".", request: legacy, verdicts: ".=proven", kept: true, settled: c.settled})
	}
	off := strings.Replace(one, "a.tpl\" }", "a.tpl\" }\nvariable \"n\" { default = 1 }", 1) + user("count = var.n\ninput = "+rendered)
	run(t, append(cases,
		testCase{name: "its user is deleted", input: off, roots: ".", request: legacy, options: withArgs("-var=n=0"), verdicts: ".=unproven", says: "its plans delete terraform_data.user"},
		testCase{name: "a secret hides no new text", roots: ".", request: legacy, verdicts: ".=failed", says: "terraform_data.user: update (input",
			input: strings.Replace(template("vars = { v = sensitive(1) }"), "text ${v}", "$$${v}", 1) + user("input = "+rendered)},
	))
}

func TestAnOutputMayFollowAnIgnoredAttribute(t *testing.T) {
	const input = "variable \"v\" { default = 1 }\nresource \"terraform_data\" \"a\" { input = var.v }\n"
	ignore, err := transforms.NewIgnore("terraform_data.a", []string{"input"}, "")
	must(t, err)
	request, changed := propose.Request{CustomTransform: new(ignore.Transform())}, withArgs("-var=v=2")
	run(t, []testCase{
		{name: "its change vanishes", input: input + "output \"o\" { value = { a = terraform_data.a.output, v = var.v } }\n", roots: ".", request: request, options: changed, verdicts: ".=proven", kept: true},
		{name: "another resource's does not", input: input + "resource \"terraform_data\" \"b\" { input = terraform_data.a.input }\n", roots: ".", request: request, options: changed,
			verdicts: ".=failed", says: "terraform_data.b: the pending update is gone"},
	})
}

func TestAForcedReplacementSettlesNothing(t *testing.T) {
	run(t, []testCase{
		{name: "plain", input: frozen, roots: ".", request: thawing, verdicts: ".=proven", kept: true, settled: 1},
		{name: "forced", input: frozen, roots: ".", request: thawing, options: withArgs("-replace=terraform_data.a"), verdicts: ".=proven", kept: true},
	})
}
