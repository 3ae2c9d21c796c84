package differential

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// variable is an input, with a value at first and another for a later plan.
type variable struct{ name, constraint, first, later string }

var variables = []variable{
	{"text", "string", `"a"`, `"b"`},
	{"digits", "string", `7`, `8`},
	{"no_text", "string", `null`, `null`},
	{"number", "number", `1.5`, `2`},
	{"no_number", "number", `null`, `null`},
	{"yes", "bool", `true`, `false`},
	{"no", "bool", `false`, `true`},
	{"anything", "any", `3`, `"3"`},
	{"nothing", "any", `null`, `null`},
	{"texts", "list(string)", `["a", "b"]`, `["b", "a"]`},
	{"no_texts", "list(string)", `[]`, `[]`},
	{"numbers", "set(number)", `[1, 2]`, `[3, 2]`},
	{"pair", "tuple([string, number])", `["a", 1]`, `["a", 2]`},
	{"any_list", "list(any)", `[1, 2]`, `["1", "b"]`},
	{"text_map", "map(string)", `{ a = "x", b = 1 }`, `{ a = "y", b = 1 }`},
	{"empty_map", "map(string)", `{}`, `{}`},
	{"no_map", "map(string)", `null`, `null`},
	{"number_map", "map(number)", `{ a = 1, c = 2 }`, `{ a = 1, c = 3 }`},
	{"any_map", "map(any)", `{ a = true }`, `{ a = false, b = true }`},
	{"text_object", `object({ a = string, b = optional(string) })`, `{ a = "x" }`, `{ a = "y" }`},
	{"mixed_object", `object({ a = string, b = optional(number, 4) })`, `{ a = "x" }`, `{ a = "x", b = 5 }`},
	{"no_object", `object({ a = string })`, `null`, `null`},
	{"any_object", "any", `{ a = "x", b = 2 }`, `{ a = "x", b = 3 }`},
	{"objects", `map(object({ a = string, b = number }))`, `{ a = { a = "x", b = 1 } }`, `{ a = { a = "x", b = 2 } }`},
}

// A rule is code in which each <kind> stands for a random expression of that
// kind. The rules know no types: the engine weeds out what is not valid.
type rules struct{ leaves, branches []string }

func lines(text string) []string {
	return strings.Split(strings.ReplaceAll(strings.TrimSpace(text), "\t", ""), "\n")
}

var grammar = map[string]rules{
	"key":  {leaves: []string{`"a"`, `"a"`, `"b"`, `"z"`, `var.text`}},
	"test": {leaves: []string{"var.yes", "var.no", "true", "false", `var.text == "a"`}},
	"scalar": {
		leaves: strings.Fields(`"a" "b" "" "7" var.text var.text var.digits var.no_text path.module terraform.workspace
			3 1.50 1e3 007 -2 true null var.number var.no_number var.yes var.anything var.nothing`),
		branches: lines(`
			"${<scalar>}"
			"v${<scalar>}"
			"${""}${<scalar>}"
			"%{if <test>}${<scalar>}%{else}${<scalar>}%{endif}"
			"%{for x in <list>}${x}%{endfor}"
			(<test> ? <scalar> : <scalar>)
			(<test> ? <scalar> : <scalar>)
			(<test> ? <failure> : <scalar>)
			(<test> ? <scalar> : <failure>)
			try(<scalar>, <scalar>)
			try(<map>.a, <scalar>)
			try(<map>[<key>], <scalar>)
			coalesce(<scalar>, <scalar>)
			lookup(<map>, <key>, <scalar>)
			lookup(<map>, <key>, <scalar>)
			lookup(<map>, <key>)
			<map>.a
			<map>.b
			<map>[<key>]
			<list>[0]
			<list>[1]
			element(<list>, 1)
			one(<list>)
			length(<list>)
			join("-", <list>)
			format("%v", <scalar>)
			jsonencode(<map>)
			upper(<scalar>)
			tostring(<scalar>)
			nonsensitive(sensitive(<scalar>))
			(<scalar> + 1)
			(<scalar> == <scalar>)`),
	},
	"failure": {leaves: []string{`upper(var.no_text)`, `var.no_object.a`, `var.empty_map["a"]`, `var.no_texts[0]`, `"${var.no_text}x"`}},
	"list": {
		leaves: strings.Fields(`var.texts var.no_texts var.numbers var.pair var.any_list ["a","b"] []`),
		branches: lines(`
			[<scalar>]
			[<scalar>, <scalar>]
			(<test> ? <list> : <list>)
			try(<list>, <list>)
			coalesce(<list>, <list>)
			[for x in <list> : x]
			[for i, x in <list> : i]
			[for k, x in <map> : k]
			[for k, x in <map> : x if x != null]
			[for x in var.objects : x.b]
			values(<map>)
			keys(<map>)
			tolist(<list>)
			tolist(toset(<list>))
			distinct(<list>)
			reverse(<list>)
			compact(<list>)
			sort(<list>)
			slice(<list>, 0, 1)
			concat(<list>, <list>)
			formatlist("%v", <list>)`),
	},
	"map": {
		leaves: strings.Fields(`var.text_map var.empty_map var.no_map var.number_map var.any_map var.text_object var.text_object
			var.mixed_object var.no_object var.any_object var.objects.a {a="x"} {a="x",b="y"} {} null var.nothing`),
		branches: lines(`
			{ a = <scalar> }
			{ a = <scalar>, b = <scalar> }
			{ a = "x", (<key>) = <scalar> }
			(<test> ? <map> : <map>)
			(<test> ? <map> : <map>)
			(<test> ? { a = <failure> } : <map>)
			(<test> ? <map> : { for k, x in var.no_map : k => "v${x}" })
			merge(<map>)
			merge(<map>, <map>)
			merge(<map>, <map>)
			merge(<map>, <map>, <map>)
			merge([<map>, <map>]...)
			try(<map>, <map>)
			coalesce(<map>, <map>)
			tomap(<map>)
			zipmap(["a", "b"], <list>)
			{ for k, x in <map> : k => x }
			{ for k, x in <map> : k => k }
			{ for k, x in <map> : k => <scalar> if k != "b" }
			{ for i, x in <list> : "k${i}" => x }
			[<map>, <map>][0]
			element([<map>, <map>], 1)
			tolist([<map>, <map>])[0]
			distinct([<map>, <map>])[0]
			tomap({ a = <map>, b = <map> }).a
			(<test> ? [<map>] : [<map>])[0]
			(<test> ? { a = <map> } : { a = <map> }).a
			coalesce([<map>], [<map>])[0]
			lookup({ a = <map> }, <key>, <map>)
			lookup(tomap({ a = <map> }), <key>, <map>)
			nonsensitive(sensitive(<map>))`),
	},
}

// value is an expression. Its inline form names no local, so it can be tried alone.
type value struct{ code, inline string }

// generator writes one unit, or without one only values that stand alone.
type generator struct {
	*rand.Rand
	*unit
	names int
}

func (g *generator) oneIn(n int) bool              { return g.IntN(n) == 0 }
func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) newName() string {
	g.names++
	return fmt.Sprintf("%s_%d", g.name, g.names)
}

func (g *generator) local(code string) string {
	name := g.newName()
	g.writef("locals {\n  %s = %s\n}", name, code)
	return "local." + name
}

var hole = regexp.MustCompile(`<[a-z]+>`)

func (g *generator) value(kind string, depth int) value {
	choices := grammar[kind]
	if depth == 0 || choices.branches == nil || g.oneIn(5) {
		leaf := g.pick(choices.leaves...)
		return value{leaf, leaf}
	}
	rule := g.pick(choices.branches...)
	v := value{rule, rule}
	for _, name := range hole.FindAllString(rule, -1) {
		part := g.value(strings.Trim(name, "<>"), depth-1)
		v = value{strings.Replace(v.code, name, part.code, 1), strings.Replace(v.inline, name, part.inline, 1)}
	}
	switch {
	case g.unit == nil:
	case g.oneIn(6):
		g.probes = append(g.probes, v.inline)
		v.code = g.local(v.code)
	case kind == "map" && g.oneIn(8):
		name := g.newName()
		g.writef("resource \"null_resource\" %q {\n  triggers = %s\n}", name, v.code)
		v = value{"null_resource." + name + ".triggers", fmt.Sprintf(`tomap(true ? { for k, x in %s : k => tostring(x) } : { k = "" })`, v.inline)}
		g.probes = append(g.probes, v.inline)
	}
	return v
}
