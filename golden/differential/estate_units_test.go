package differential

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// estateUnit is a few null_resources with their own modules, and all that reacts
// to them. Its name is part of every address and every secret in it.
type estateUnit struct {
	*rand.Rand
	name       string
	files      map[string]string // by path
	hasEnabled bool              // the engine knows lifecycle's enabled
	names      int
}

// site is a module in which code is written: the root, or one that the root calls.
type site struct {
	*estateUnit
	dir string // "" for the root
}

// link is something that depends on the unit's resources.
type link struct {
	value     string // a string expression
	dependsOn string // what depends_on can name
}

func (u *estateUnit) pick(choices ...string) string { return choices[u.IntN(len(choices))] }

func (u *estateUnit) newName() string {
	u.names++
	return fmt.Sprintf("%s_%d", u.name, u.names)
}

// write takes code in which NAME stands for a new name, and returns that.
func (s site) write(format string, args ...any) (name string) {
	name, file := s.newName(), s.name+".tf"
	if s.dir != "" {
		file = s.dir + "/main.tf"
	}
	s.files[file] += strings.ReplaceAll(fmt.Sprintf(format, args...), "NAME", name) + "\n\n"
	return name
}

// child returns a new module, and the code that calls it from s, with room for arguments.
func (s site) child() (_ site, call func(arguments string) (address string)) {
	child := site{s.estateUnit, s.newName()}
	source := "./" + child.dir
	if s.dir != "" {
		source = "../" + child.dir
	}
	return child, func(arguments string) string {
		return "module." + s.write("module \"NAME\" {\n  source = %q\n  %s\n}", source, arguments)
	}
}

const resourcesPerUnit = 3

// generate writes the unit. Half of them keep their resources in a called module.
func (u *estateUnit) generate() {
	root := site{estateUnit: u}
	if u.IntN(2) == 0 {
		root.react(root.resources(root.value))
		return
	}
	child, call := root.child()
	var arguments []string
	held := child.resources(func() string {
		name := child.write("variable \"NAME\" {%s}", u.pick("", " type = string "))
		arguments = append(arguments, name+" = "+root.value())
		return "var." + name
	})
	if u.IntN(3) == 0 {
		child.react(held)
	}
	child.write("output \"linked\" {\n  value = %s\n}\n\noutput \"apart\" {\n  value = \"a\"\n}", held.value)
	address := call(strings.Join(arguments, "\n  "))
	root.react(link{address + u.pick(".linked", ".apart"), address})
}

// value returns a string of the root that may be sensitive, unknown, or both.
func (s site) value() string {
	secret := `"${var.secret}-` + s.name + `"`
	switch s.IntN(14) {
	case 0:
		return secret
	case 1:
		return `sensitive("hunter0-` + s.name + `")`
	case 2:
		return "local." + s.write("locals {\n  NAME = { s = %s, p = \"a\" }\n}", secret) + s.pick(".s", ".p")
	case 3, 4:
		child, call := s.child()
		child.write("variable \"v\" {}\n\noutput \"through\" {\n  value = var.v\n}\n\noutput \"plain\" {\n  value = \"a\"\n}")
		return call("v = "+s.pick(secret, "var.text")) + s.pick(".through", ".plain")
	case 5:
		return `"${random_password.shared.result}hunter0-` + s.name + `"`
	case 6:
		return s.pick(`try("${timestamp()}${`+secret+`}", "")`, `"${timestamp()}${`+secret+`}"`, "timestamp()")
	}
	return s.pick(`"a"`, "var.text", "random_id.shared.hex", "var.no_text", "7")
}

// triggerForms hold a value in the place of @.
var triggerForms = lines(`
	{ k = @ }
	{ k = @ }
	{ k = @, other = "b" }
	{ k = @, other = "b" }
	{ k = @, none = null }
	{ k = @, always = timestamp() }
	{ k = @, always = "v${uuid()}" }
	{ k = @, (substr(timestamp(), 0, 0) == "" ? "a" : "b") = "c" }
	{ k = "a", (format("key%v", coalesce(@, "a"))) = "b" }
	{ k = [@][length(timestamp()) * 0] }
	{ k = jsonencode([@, timestamp()]) }
	{ k = length(uuid()) > 0 ? @ : "a" }
	tomap({ k = @ })
	merge({ k = @ }, { other = "b" })
	merge({ k = @ }, { always = timestamp() })
	merge({ k = @ }, length(timestamp()) > 0 ? { a = "1" } : {})
	{ for k, v in { k = @ } : k => v }
	{ for k, v in { k = @ } : k => v if k == "z" }`)

// resources writes the unit's null_resources, and returns what depends on them all.
func (s site) resources(value func() string) link {
	var ids, addresses []string
	for range resourcesPerUnit {
		var body, settings string
		enabled := s.hasEnabled && s.IntN(8) == 0
		switch n := s.IntN(12); {
		case enabled:
			settings = "enabled = " + s.pick("true", "false")
		case n == 0:
			settings = "ignore_changes = [triggers]"
		case n == 1:
			settings = "create_before_destroy = true"
		case n == 2:
			body = "count = 2\n"
		}
		if s.IntN(6) == 0 {
			body += "provisioner \"local-exec\" {\n    when = destroy\n    command = \"echo '${jsonencode(" + s.pick("self.triggers", `lookup(coalesce(self.triggers, {}), "k", "")`) + ")}'\"\n  }\n"
		}
		triggers := strings.ReplaceAll(s.pick(triggerForms...), "@", value())
		address := "null_resource." + s.write("resource \"null_resource\" \"NAME\" {\n  triggers = %s\n  %s  lifecycle {\n    %s\n  }\n}", triggers, body, settings)
		ids, addresses = append(ids, address+"[*].id"), append(addresses, address)
		if !enabled && s.IntN(8) == 0 {
			s.write("resource \"terraform_data\" \"NAME\" {\n  lifecycle {\n    replace_triggered_by = [%s]\n  }\n}", address)
		}
	}
	return link{`join("", concat(` + strings.Join(ids, ", ") + "))", strings.Join(addresses, ", ")}
}

// react passes a link through a few steps, to something that may wait for it.
func (s site) react(l link) {
	for range s.IntN(3) {
		l = s.passOn(l)
	}
	const data = "data \"local_file\" \"NAME\" {\n  filename = \"${path.root}/v.txt${substr(%s, 0, 0)}\"\n  %s\n}"
	const condition = "lifecycle {\n    postcondition {\n      condition = self.content != \"\"\n      error_message = \"It is empty.\"\n    }\n  }"
	dependsOn := "depends_on = [" + l.dependsOn + "]"
	switch s.IntN(10) {
	case 0, 1:
		s.write(data, l.value, "")
	case 2:
		s.write(data, l.value, condition)
	case 3:
		s.write(data, `"a"`, dependsOn)
	case 4:
		child, call := s.child()
		child.write(data, `"a"`, "")
		call(dependsOn)
	case 5, 6, 7:
		child, call := s.child()
		child.write("variable \"linked\" {}\n\nvariable \"apart\" {}")
		variable := s.pick("var.linked", "var.apart")
		child.write(data, variable, s.pick("", condition, "depends_on = ["+variable+"]"))
		call("linked = " + l.value + "\n  apart = \"a\"")
	}
}

func (s site) passOn(l link) link {
	switch s.IntN(4) {
	case 0:
		name := "local." + s.write("locals {\n  NAME = %s\n}", l.value)
		return link{name, name}
	case 1:
		name := "terraform_data." + s.write("resource \"terraform_data\" \"NAME\" {\n  depends_on = [%s]\n}", l.dependsOn)
		return link{name + ".id", name}
	}
	child, call := s.child()
	child.write("variable \"v\" {}\n\noutput \"linked\" {\n  value = var.v\n}\n\noutput \"apart\" {\n  value = \"a\"\n}")
	address := call(s.pick("v = "+l.value, "v = "+l.value, "v = \"a\"\n  depends_on = ["+l.dependsOn+"]"))
	return link{address + s.pick(".linked", ".apart"), address}
}
