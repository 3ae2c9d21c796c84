package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// symbol is something that a generated module declares.
type symbol struct {
	dir string
	addr.Address
}

// namedEstate is a root and two levels of modules whose plan is empty once it is applied. Every
// kind of symbol in every module draws on the same few names, some of which start with others.
type namedEstate struct {
	*rand.Rand
	files   map[string]string
	symbols []symbol
}

// namedModule is one module of it, with string expressions over what it has declared so far.
type namedModule struct {
	*namedEstate
	dir                string
	values, resources  []string
	variables, outputs []string
}

var fewNames = strings.Fields("a a_b a-b ab b id name input output value key first")

func newNamedEstate(seed uint64) *namedEstate {
	e := &namedEstate{Rand: rand.New(rand.NewPCG(seed, 3)), files: map[string]string{"v.txt": "x"}}
	leaf := e.module("leaf")
	root := e.module(".", e.module("middle", leaf), leaf, leaf)
	root.write(`terraform {` + "\n" + `backend "local" {}` + "\n}")
	e.files["terraform.tfvars"] = fmt.Sprintf("%s = \"p\"\n%s = \"q\"\n", root.variables[0], root.variables[1])
	e.files["more.auto.tfvars.json"] = fmt.Sprintf(`{"%s": "r"}`, root.variables[2])
	for name, text := range e.files {
		if strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tfvars") {
			e.files[name] = strings.TrimSpace(string(hclwrite.Format([]byte(text)))) + "\n"
		}
	}
	return e
}

func (e *namedEstate) pick(choices ...string) string { return choices[e.IntN(len(choices))] }

func (m *namedModule) declare(address addr.Address) addr.Address {
	for address.Name = m.pick(fewNames...); slices.Contains(m.symbols, symbol{m.dir, address}); {
		address.Name = m.pick(fewNames...)
	}
	m.symbols = append(m.symbols, symbol{m.dir, address})
	return address
}

func (m *namedModule) write(format string, args ...any) {
	m.files[m.dir+"/"+m.pick("main.tf", "more.tf")] += fmt.Sprintf(format, args...) + "\n\n"
}

// valueForms hold references in the place of @, and their text, which must stay, in the place of #.
var valueForms = []string{
	`@`, `"${@}-${@}"`, `"# $${#} ${@}"`, `upper(@) /* # */`, `{ (@) = @ }[@]`, `true ? @ : @`,
	`"%{for local in [{ a = @ }]}${local.a}%{endfor}"`, `one([for var in [{ a = @, id = "i" }] : "${var.a}${var.id}"])`,
	"chomp(<<EOT\n# ${@}\nEOT\n)",
}

func (m *namedModule) value() string {
	value := m.pick(m.values...)
	text := strings.NewReplacer(`"`, "", "*", "").Replace(value)
	return "substr(sha1(" + strings.NewReplacer("@", value, "#", text).Replace(m.pick(valueForms...)) + "), 0, 6)"
}

func (e *namedEstate) module(dir string, callees ...*namedModule) *namedModule {
	m := &namedModule{namedEstate: e, dir: dir}
	for range 3 {
		v := m.declare(addr.Variable(""))
		m.write("variable %q {\nvalidation {\ncondition = %s != \"\"\nerror_message = \"It is empty.\"\n}\n}", v.Name, v)
		m.variables, m.values = append(m.variables, v.Name), append(m.values, v.String())
	}
	steps := []func(){m.local, m.local, m.resource, m.resource, m.resourceInJSON, m.data}
	for _, callee := range callees {
		steps = append(steps, func() { m.call(callee) })
	}
	e.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	for _, step := range steps {
		step()
	}
	for _, value := range []string{m.value(), "sha1(join(\"\", [" + strings.Join(m.values, ", ") + "]))"} {
		output := m.declare(addr.Output(""))
		m.write("output %q {\nvalue = %s\n}", output.Name, value)
		m.outputs = append(m.outputs, output.Name)
	}
	return m
}

func (m *namedModule) local() {
	local := m.declare(addr.Local(""))
	m.write("locals {\n%s = %s\n}", local.Name, m.value())
	m.values = append(m.values, local.String())
}

func (m *namedModule) data() {
	source := m.declare(addr.Data("local_file", ""))
	m.write("data \"local_file\" %q {\nfilename = \"${path.root}/v.txt${substr(%s, 0, 0)}\"\n}", source.Name, m.value())
	m.values = append(m.values, source.String()+".content")
}

// repeated returns a count or a for_each, or neither, and a read of an attribute of such a block.
func (m *namedModule) repeated(whole, attribute string) (argument, read string) {
	switch m.IntN(3) {
	case 0:
		return "count = 2\n", m.pick(whole+"[1]."+attribute, `join("", `+whole+"[*]."+attribute+")", "element("+whole+", 0)."+attribute)
	case 1:
		return "for_each = toset([\"a\", \"name\"])\n", m.pick(whole+`["name"].`+attribute, "values("+whole+")[0]."+attribute,
			`join("", [for k, m in `+whole+" : m."+attribute+"])")
	}
	return "", m.pick(whole+"."+attribute, "("+whole+`)["`+attribute+`"]`)
}

func (m *namedModule) resource() {
	r := m.declare(addr.Resource("terraform_data", ""))
	body, read := m.repeated(r.String(), "output")
	body += "input = " + m.value() + "\n"
	if m.resources != nil {
		body += fmt.Sprintf("\ndepends_on = [%s]\n\nlifecycle {\nreplace_triggered_by = [%s]\n}\n", m.pick(m.resources...), m.pick(m.resources...))
	}
	m.write("resource \"terraform_data\" %q {\n%s}", r.Name, body)
	switch m.IntN(3) {
	case 0:
		m.write("moved {\nfrom = terraform_data.once_%s\nto = %s\n}", r.Name, r)
	case 1:
		m.files[m.dir+"/override.tf"] += fmt.Sprintf("resource \"terraform_data\" %q {\ntriggers_replace = %s\n}\n\n", r.Name, m.value())
	}
	m.values, m.resources = append(m.values, read), append(m.resources, r.String())
}

func (m *namedModule) resourceInJSON() {
	r, value := m.declare(addr.Resource("terraform_data", "")), m.pick(m.values...)
	m.files[m.dir+"/made.tf.json"] = fmt.Sprintf("{\n  \"resource\": { \"terraform_data\": { %q: { \"input\": %q } } }\n}\n", r.Name, value+" is ${"+value+"}")
	m.values, m.resources = append(m.values, r.String()+".output"), append(m.resources, r.String())
}

func (m *namedModule) call(callee *namedModule) {
	call, source := m.declare(addr.Module("")), "../"+callee.dir
	if m.dir == "." {
		source = "./" + callee.dir
	}
	whole := call.String()
	if m.IntN(3) == 0 {
		local := m.declare(addr.Local(""))
		m.write("locals {\n%s = %s\n}", local.Name, call)
		whole = local.String()
	}
	body, read := m.repeated(whole, m.pick(callee.outputs...))
	for _, variable := range callee.variables {
		body += variable + " = " + m.value() + "\n"
	}
	m.write("module %q {\nsource = %q\n%s}", call.Name, source, body)
	m.values = append(m.values, read)
}
