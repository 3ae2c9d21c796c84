package transforms

import (
	"strings"
	"testing"
)

// rendering is a template_file at line 1, with the template in a.tpl.
func rendering(arguments, template, rest string) string {
	return "data \"template_file\" \"a\" {\n  template = file(\"${path.module}/a.tpl\")\n  " + arguments + "\n}\n" + rest + "\n-- a.tpl --\n" + template
}

// inline is a template_file at line 1 with any template argument.
func inline(template, arguments string) string {
	return "data \"template_file\" \"a\" {\n  template = " + template + "\n  " + arguments + "\n}\n"
}

func templateFinding(g grade, phrase string) []finding {
	return []finding{{g, "data.template_file.a", 1, phrase}}
}

const (
	rendered = "data.template_file.a.rendered"
	inOutput = "output \"o\" { value = " + rendered + " }\n"
	inInput  = "resource \"t\" \"r\" { input = " + rendered + " }\n"
)

func TestTemplateFileValues(t *testing.T) {
	becomes := templateFinding(safe, "into local.a")
	run(t, TemplateFile, []testCase{
		{name: "as text", input: rendering("vars = { n = 1, b = var.b }", "${n} ${upper(b)}", ""), found: becomes, has: "{ n = 1, b = var.b })"},
		{name: "compared", input: rendering("vars = { n = 1, b = var.b }", `${n == "1"} ${jsonencode(b)}`, ""), found: becomes, has: `{ n = "1", b = tostring(var.b) })`},
		{name: "conditions", input: rendering("vars = { n = 1, b = !var.b }", "%{ if n && b }x%{ endif }", ""), found: becomes, has: `{ n = "1", b = !var.b })`},
		{name: "merged vars", input: rendering("vars = merge({ n = 1 }, {})", "${length(n)}", ""), found: becomes, has: "{ for k, v in merge({ n = 1 }, {}) : k => tostring(v) }"},
		{name: "a choice of files", input: inline(`var.c ? file("a.tpl") : file("b.tpl")`, "") + "-- a.tpl --\n-- b.tpl --\n", found: becomes, has: `templatefile(var.c ? "a.tpl" : "b.tpl", {})`},
		{name: "one interpolation", input: inline(`"$${n + 1}"`, "vars = { n = 1 }"), found: becomes, has: `a = tostring("${1 + 1}")`},
		{name: "an operand", input: inline(`"$${n * 2}s"`, "vars = { n = 1 + 1 }"), found: becomes, has: `a = "${(1 + 1) * 2}s"`},
		{name: "a number", input: inline(`"${count.index}"`, "count = 2"), found: becomes, has: "[for i in range(2) : tostring(i)]"},
		{name: "an unused variable that waits", input: inline(`"x"`, "vars = { id = t.r.id }"), found: becomes, has: "templatestring(local.a_template, { id = t.r.id })"},
		{name: "a name that is only used", input: inline(`"x"`, "") + "output \"o\" { value = local.a }", found: templateFinding(safe, "local.a_rendered"), has: `a_rendered = "x"`},
		{name: "counted by id", input: inline(`"x"`, "count = 2") + "output \"o\" { value = length(data.template_file.a.*.id) }", found: becomes, has: "length(local.a)"},
		{name: "depends_on that vars imply", input: inline(`"$${id}-"`, "vars = { id = t.r.id }\n  depends_on = [t.r]"), found: becomes, has: `a = "${t.r.id}-"`},
		{name: "another data source", input: `data "template_files" "a" {}`},
		{name: "a comment", input: `# data "template_file" "a" {}`},
	})
}

func TestTemplateFileGrades(t *testing.T) {
	const calls = "templatefile("
	run(t, TemplateFile, []testCase{
		{name: "another dialect", input: rendering("vars = { a = 1 }", "x\n$$${a}", ""), found: templateFinding(manual, "a.tpl:2 has $$${")},
		{name: "another dialect inline", input: inline("<<END\nx\n$${list(1)[0]}\nEND", ""), found: templateFinding(manual, "main.tf:4 calls list()")},
		{name: "a missing variable", input: rendering("", "%{ if false }${b}%{ endif }", ""), found: templateFinding(manual, "a.tpl:1 uses b")},
		{name: "a dotted name", input: rendering(`vars = { "a.b" = 1 }`, "x", ""), found: templateFinding(manual, `"a.b"`)},
		{name: "a doubtful function", input: rendering("vars = { a = 1 }", "${substr(a, 0, a)}", ""), found: templateFinding(review, "substr"), has: calls},
		{name: "no file", input: inline(`file("b.tpl")`, "vars = { a = var.a }"), found: templateFinding(review, "cannot read b.tpl"), has: "tostring(var.a)"},
		{name: "a directory", input: inline("file(path.module)", ""), found: templateFinding(review, "not a regular file"), has: calls},
		{name: "a computed path", input: inline("file(var.path)", ""), found: templateFinding(review, "which file"), has: calls},
		{name: "unknown keys", input: rendering("vars = var.vars", "${a}", ""), found: templateFinding(review, "cannot see the keys"), has: `a.tpl", var.vars)`},
		{name: "an interpolated string", input: inline(`"x${var.a}"`, ""), found: templateFinding(review, "read var.a as a template too"), has: `a = "x${var.a}"`},
		{name: "an interpolated template", input: inline(`"x${var.a}"`, "") + `variable "a" { default = "$$${HOME}" }`, found: templateFinding(review, "comes from var.a"), has: "templatestring("},
		{name: "an interpolated name", input: inline(`"$${${var.a}}"`, "vars = { b = 1 }"), found: templateFinding(review, "own code depends"), has: `{ b = "1" })`},
		{name: "a pin", input: inline("var.text", "") + `terraform { required_version = "~> 1.5.0" }`, found: templateFinding(manual, "rules out Terraform 1.9")},
		{name: "a written file", input: rendering("", "x", `resource "local_file" "f" { filename = "a.tpl" }`), found: templateFinding(manual, "local_file.f writes")},
		{name: "a resource's path", input: inline("file(t.r.path)", ""), found: templateFinding(manual, "comes from t.r")},
		{name: "waits for a script", input: rendering("depends_on = [null_resource.r]", "x", `resource "null_resource" "r" {}`), found: templateFinding(manual, "waits for null_resource.r")},
		{name: "a wait that nothing uses", input: rendering("depends_on = [t.r]", "x", `resource "t" "r" {}`), found: templateFinding(safe, "local.a"), has: calls},
		{name: "a later read", input: rendering("vars = { a = t.r.name }", "${a}", `data "http" "h" { url = `+rendered+` }`), found: templateFinding(safe, "adds t.r to the depends_on of data.http.h"), has: "depends_on = [t.r]"},
		{name: "a large count", input: rendering("count = var.n", "x", `variable "n" { default = 2000 }`), found: templateFinding(manual, "over 1024")},
		{name: "each as a whole", input: rendering("for_each = var.m\n  vars = each", "x", ""), found: templateFinding(manual, "each cannot be written")},
		{name: "a condition", input: rendering("lifecycle {}", "x", ""), found: templateFinding(manual, "no lifecycle")},
		{name: "filename", input: `data "template_file" "a" { filename = "a.tpl" }`, found: templateFinding(manual, "does not take filename")},
		{name: "hidden locals", input: rendering("", "x", `output "o" { value = [for local in [1] : `+rendered+`] }`), found: templateFinding(manual, "named local")},
		{name: "no such attribute", input: rendering("", "x", `output "o" { value = data.template_file.a.text }`), found: templateFinding(manual, "no attribute text")},
		{name: "count in an override", input: rendering("", "x", "-- override.tf --\ndata \"template_file\" \"a\" { count = 1 }"), found: templateFinding(manual, "adds count")},
		{name: "a mock", input: rendering("", "x", "-- a.tftest.hcl --\nmock_provider \"template\" {}"), found: templateFinding(review, "mocks"), has: calls},
		{name: "override_data", input: rendering("", "x", "-- a.tftest.hcl --\noverride_data { target = data.template_file.a }"), found: templateFinding(manual, "target names it")},
		{name: "JSON", input: "-- main.tf.json --\n" + `{ "data": { "template_file": { "a": { "template": "x" } } } }`, found: templateFinding(manual, "JSON")},
		{name: "a check block", input: "check \"c\" {\n  data \"template_file\" \"a\" {}\n}", found: []finding{{manual, "", 2, "check block"}}},
		{name: "resources", input: "resource \"template_dir\" \"a\" {}\nresource \"template_file\" \"b\" {}",
			found: []finding{{manual, "template_dir.a", 1, "fileset"}, {manual, "template_file.b", 2, "removed block"}}},
	})
}

func TestTemplateFileSecrets(t *testing.T) {
	const (
		secret  = "variable \"v\" { sensitive = true }\n"
		plain   = "variable \"v\" {}\n"
		bare    = "a = templatefile("
		watcher = "resource \"t\" \"w\" {\n  lifecycle {\n    replace_triggered_by = [t.r]\n  }\n}\n"
	)
	with := func(value, rest string) string { return rendering("vars = { v = "+value+" }", "${v}", rest) }
	run(t, TemplateFile, []testCase{
		{name: "an output", input: with("var.v", secret+inOutput), found: templateFinding(review, "exposed it in output.o"), has: "a = nonsensitive(templatefile("},
		{name: "an argument", input: with("var.v", secret+inInput), found: templateFinding(review, "now sensitive too"), has: bare},
		{name: "a watched argument", input: with("var.v", secret+inInput+watcher), found: templateFinding(review, "can replace t.w"), has: "nonsensitive("},
		{name: "an argument that is read back", input: with("var.v", secret+inInput+"output \"o\" { value = t.r.input }\nresource \"t\" \"x\" {}"), found: templateFinding(review, "output.o would reject"), has: "nonsensitive("},
		{name: "a provider's value", input: with("t.x.token", inOutput), found: templateFinding(safe, "if t.x.token is sensitive"), has: "nonsensitive(sensitive("},
		{name: "a caller's value", input: with("var.v", plain+inOutput), found: templateFinding(review, "var.v may be sensitive"), has: bare},
		{name: "a caller's value that nothing minds", input: with("var.v", plain+inInput), found: templateFinding(safe, "turns it into"), has: bare},
		{name: "a root's value", input: with("var.v", plain+inOutput+"terraform {\n  backend \"local\" {}\n}"), found: templateFinding(safe, "turns it into"), has: bare},
		{name: "an engine without sensitive values", input: with("random_password.p.result", inOutput+"resource \"random_password\" \"p\" {}\nterraform { required_version = \"~> 0.13.0\" }"), found: templateFinding(safe, "turns it into"), has: bare},
	})
}

func TestTemplateFileThatMayBeEmpty(t *testing.T) {
	const inProd, first = `count = terraform.workspace == "prod" ? 1 : 0`, "data.template_file.a[0].rendered"
	used := func(count, userCount, value string) string {
		return inline(`"x"`, count) + block("t.r", userCount, "input = "+value)
	}
	becomes := templateFinding(safe, "into local.a")
	run(t, TemplateFile, []testCase{
		{name: "the first instance", input: used(inProd, inProd, first), found: becomes, has: "input = local.a[count.index]"},
		{name: "a count from a variable", input: used("count = var.on ? 1 : 0", "count = var.on ? 1 : 0", first), found: becomes, has: "input = local.a[0]"},
		{name: "a user that always exists", input: used(inProd, "x     = 1", first), found: becomes, has: "input = local.a[0]"},
		{name: "a guarded use", input: used(inProd, "count = var.n", "try("+first+`, "")`), found: becomes, has: `try(local.a[0], "")`},
		{name: "its own index", input: used(inProd, inProd, "element(data.template_file.a.*.rendered, count.index)"), found: becomes, has: "element(local.a, count.index)"},
		{name: "a user with many instances", input: used(inProd, "count = var.n", first), found: templateFinding(manual, "finds the local empty")},
		{name: "joined", input: used(inProd, inProd, `join("", data.template_file.a.*.rendered)`), found: templateFinding(review, "may reject"), has: `join("", local.a)`},
	})
}

func TestTemplateFileInScripts(t *testing.T) {
	script := func(text string) string { return inline(`"x"`, "") + "-- run.sh --\n" + text + "\n" }
	run(t, TemplateFile, []testCase{
		{name: "a target", input: script("terraform apply -target=data.template_file.a"), found: templateFinding(review, "run.sh:1 names"), has: `a = "x"`},
		{name: "code that Terragrunt adds", input: inline(`"x"`, "") + "-- unit/terragrunt.hcl --\nterraform { source = \"../\" }\n-- unit/more.tf --\n" + inOutput,
			found: templateFinding(manual, "Terragrunt adds the code at unit/more.tf:1")},
		{name: "a comment", input: script("# data.template_file.a"), found: templateFinding(safe, "into local.a"), has: `a = "x"`},
		{name: "another root's", input: script("terraform -chdir=b apply -target=data.template_file.a") + "-- b/main.tf --\n" + inline(`"y"`, ""),
			found: templateFinding(safe, "into local.a"), has: `a = "x"`},
	})
}

func TestTemplateFileWithLongHeredoc(t *testing.T) {
	long := func(last string) string {
		return inline("<<END\n"+strings.Repeat("echo $HOME $${a} and 100% more text\n", 3000)+last+"\nEND", "vars = { a = 1 }")
	}
	run(t, TemplateFile, []testCase{
		{name: "no fault", input: long("x"), found: templateFinding(review, "too long"), has: `templatestring(local.a_template, { a = "1" })`},
		{name: "another dialect", input: long("$${list(1)[0]}"), found: templateFinding(manual, "main.tf:3003 calls list()")},
	})
}

func TestCloudInit(t *testing.T) {
	const config = "data \"template_cloudinit_config\" \"a\" {}\n"
	needsInit := []finding{{review, "data.template_cloudinit_config.a", 1, "run `init`"}}
	providers := func(entry string) string { return "terraform {\n  required_providers {\n    " + entry + "\n  }\n}\n" }
	run(t, TemplateFile, []testCase{
		{name: "a taken name", input: config + "data \"cloudinit_config\" \"a\" {}\noutput \"o\" { value = data.template_cloudinit_config.a.id }", found: needsInit, has: "data.cloudinit_config.a_2.id"},
		{name: "the providers of 0.12", input: config + providers(`template = "~> 2.1"`), found: needsInit, has: `cloudinit = ">= 1.0"`},
		{name: "declared already", input: config + providers(`cloudinit = {}`), found: needsInit, has: "cloudinit = {}\n  }"},
		{name: "another provider of that name", input: config + providers(`cloudinit = { source = "a/b" }`), found: []finding{{manual, "data.template_cloudinit_config.a", 1, `stands for "a/b"`}}},
		{name: "no content type", input: "data \"template_cloudinit_config\" \"a\" {\n  part { content_type = \"\" }\n}", found: []finding{{review, "data.template_cloudinit_config.a", 1, "run `init`"}}, has: `content_type = "text/plain"`},
	})
}
