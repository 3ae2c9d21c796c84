package differential

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// templateInputs has a backend, so that no caller can make a variable sensitive.
const templateInputs = `
terraform {
  backend "local" {}
}
variable "flag" {
  type    = bool
  default = true
}
variable "amount" {
  type    = number
  default = 1.50
}
variable "loose" { default = 1 }
variable "text" {
  type    = string
  default = "a,b <é> $${s}"
}
locals {
  word = "word"
}
`

// templateValues lists, by variable, values that mostly suit what the template does with it.
var templateValues = map[string][]string{
	"s": {`"web"`, `""`, `"two words"`, `" a,b\n"`, `"$${x} 100%"`, `"é\"\\"`, "var.text", "local.word", `"${local.word}-1"`, "7", "false", "var.loose", `var.flag ? 1 : 2`},
	"n": {"0", "1", "3", "2.50", "1e3", `"04"`, "var.amount", "var.loose", `"${var.amount}"`, "1 / 3", "pow(2, 0.5)", "-2", `length("abc")`},
	"b": {"true", "false", `"true"`, "1", "0", "var.flag", "!var.flag", "var.loose", "var.amount > 1"},
}

var (
	plainTexts = []string{
		"echo ", "\n", "\n", "\r\n", "  ", "\t", "\n\n", "é", "e\u0301", "{", "}", `"`, `\`, `\n`, "#", "~", "'", "EOT ",
		"$HOME", "$(date)", "$$ ", "100% ", "%% ", "$${HOME}", "%%{x}", "$$$${a}",
	}
	// riskyTexts may join what follows them to something that the two read differently.
	riskyTexts = []string{"$", "%", "$$", "%%", "$\n", "% \n ", "\r", "%\r", "\ufeff", "\u00a0"}
	// In an expression, @ is any variable.
	expressions = []string{
		"@", "@", "@", "@", " @ ", `@ == "1"`, "@ == 1", `@ != "true"`, "n == s", "b == true", "n + 1", "n * 3", "n / 7", "-n", "n > 1", "!b", "b && true",
		`b ? @ : "no"`, "b ? @ : @", "b ? 1 : 2", `b ? "${@}" : "x${@}"`, "jsonencode(@)", "jsonencode({ k = @, l = [@] })", "length(@)", "upper(@)",
		`format("%v|%s", @, @)`, `format("%05.1f", n)`, `join("+", [@, @])`, `replace(@, "e", "E")`, "base64encode(@)", "md5(@)", "indent(2, @)", "trimspace(@)",
		`element(split(",", @), 1)`, `coalesce(@, "none")`, `lookup({ "1" = "one" }, @, "other")`, `contains(["1", "true"], @)`, "max(n, 2)", "floor(n)", "chomp(@)",
		"substr(@, 0, 1)", `length(distinct([@, "1"]))`, "[@, 1][0]", "{ k = @ }.k", `"${@}"`, `"a\"${@}"`, "tostring(@)", "urlencode(@)", "title(@)",
		`jsonencode([for x in [@, 2] : x])`, `jsonencode(concat([@], ["z"]))`, `jsonencode(merge({ a = @ }, { b = 1 }))`, `join("", formatlist("<%s>", [@, @]))`,
	}
	riskyExpressions = []string{
		"substr(@, 0, 0)", `join(",", list(@, "x"))`, `map("k", @).k`, `join(",", toset(["b", "a", "c"]))`, `true ? "a" : missing`,
		`"$$${@}"`, `"% ${@}"`, "{ (s) = 1, s = 2 }.s", `jsonencode(slice(["a", 1], 1, 2))`,
	}
)

type templateGenerator struct{ *generator }

func (g templateGenerator) expression(from []string) string {
	code := g.pick(from...)
	for strings.Contains(code, "@") {
		code = strings.Replace(code, "@", g.pick("s", "n", "b"), 1)
	}
	return code
}

func (g templateGenerator) sequence(sign, code string) string {
	return sign + "{" + g.pick("", "", "", "", "", "", " ", "~") + code + g.pick("", "", "", "", "", "", " ", "~") + "}"
}

func (g templateGenerator) text(pieces int) (text string) {
	for range pieces {
		switch n := g.IntN(60); {
		case n < 28:
			text += g.pick(plainTexts...)
		case n < 31:
			text += g.pick(riskyTexts...)
		case n < 32:
			text += g.sequence("$", g.expression(riskyExpressions))
		case n < 54:
			text += g.sequence("$", g.expression(expressions))
		case n < 58:
			condition := g.expression([]string{"b", "!b", `@ == "true"`, `@ != ""`, "n > 1", "@ == 1"})
			text += g.sequence("%", "if "+condition) + g.text(pieces/2) + g.sequence("%", "else") + g.text(1) + g.sequence("%", "endif")
		default:
			text += g.sequence("%", g.expression([]string{`for x in split(",", @)`, "for x in [@, @]"})) + "${x}" + g.text(pieces/2) + g.sequence("%", "endfor")
		}
	}
	return text
}

// newTemplate returns a data source with an output, and the content of the file that it may read.
func newTemplate(random *rand.Rand, name string) (code, file string) {
	g := templateGenerator{&generator{Rand: random}}
	file = g.text(1 + g.IntN(7))
	repetition, own, use := "", "", g.pick("@.rendered", "@.rendered", "@.rendered", "@.id", "@[*].rendered", "@.vars", "@")
	switch g.IntN(6) {
	case 0:
		repetition, own, use = "count = 2", "count.index", g.pick("@[*].rendered", "@.*.id", "@[1].rendered", "[for t in @ : t.rendered]", "@")
	case 1:
		repetition, own, use = "for_each = { a = 1, b = true }", "each.value", g.pick(`@["a"].rendered`, "values(@)[*].rendered", "{ for k, t in @ : k => t.id }")
	}
	var items []string
	for _, variable := range []string{"s", "n", "b"} {
		value := g.pick(templateValues[variable]...)
		if own != "" && variable != "n" && g.oneIn(2) {
			value = own
		}
		items = append(items, variable+" = "+value)
	}
	vars := "{\n    " + strings.Join(items, "\n    ") + "\n  }"
	if g.oneIn(8) {
		vars = "merge(" + vars + ", { unused = null })"
	}
	// The value also goes out in base64, since the comparison drops spaces.
	value := strings.ReplaceAll(use, "@", "data.template_file."+name)
	return fmt.Sprintf("data \"template_file\" %q {\n  %s\n  template = %s\n  vars = %s\n}\n\noutput %[1]q {\n  value = [%[5]s, base64encode(jsonencode(%[5]s))]\n}\n",
		name, repetition, g.argument(name, file), vars, value), file
}

// argument spells a template as a file, a quoted string or a heredoc. The engine fills in a value for some of its text.
func (g templateGenerator) argument(name, text string) string {
	escaped := strings.NewReplacer("${", "$${", "%{", "%%{").Replace(text)
	fill := func(code string) string {
		return strings.ReplaceAll(code, "echo ", g.pick("echo ", "${local.word}", "${var.amount}", "${var.text}"))
	}
	switch n := g.IntN(10); {
	case n < 2:
		return `"` + fill(strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(escaped)) + `"`
	case n < 4 && !strings.Contains(escaped, "\r"):
		indented := "    " + strings.ReplaceAll(fill(escaped), "\n", g.pick("\n    ", "\n      ", "\n  "))
		return g.pick("<<END\n", "<<-END\n") + indented + "\n  END"
	}
	return g.pick(`file("${path.module}/`+name+`.tpl")`, `"${file("`+name+`.tpl")}"`)
}
