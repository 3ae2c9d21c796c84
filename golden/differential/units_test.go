package differential

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// unit is one null_resource with all that uses it. Every name in it starts with its own.
type unit struct {
	name, code string
	probes     []string // expressions that must evaluate for the unit to be valid
	secret     bool
	// wakes marks a key in the dot form, which did nothing before the move.
	wakes bool
}

func (u *unit) writef(format string, args ...any) { u.code += fmt.Sprintf(format, args...) + "\n\n" }

func newUnit(random *rand.Rand, name string) *unit {
	g := &generator{Rand: random, unit: &unit{name: name}}
	whole := held{code: "null_resource." + name}
	var repetition string
	var own []string // triggers that tell the instances apart
	switch g.IntN(5) {
	case 0:
		count := g.pick("0", "1", "2", "var.yes ? 1 : 2")
		repetition, own = "count = "+count, []string{"count.index", `"${count.index}"`, "var.texts[count.index]"}
		whole.layers, whole.mayFail = "l", count == "0"
	case 1:
		over := g.pick(`toset(["a", "b"])`, "var.text_map", "var.number_map", `{ a = "x", b = 2 }`, "var.mixed_object", "var.text_object")
		repetition, own = "for_each = "+over, []string{"each.key", "each.value", `"${each.value}"`}
		whole.layers = "m"
	}
	triggers, hasKey := g.triggers(own)
	g.writef("resource \"null_resource\" %q {\n  %s\n  %s\n%s}", name, repetition, triggers, g.lifecycle(hasKey))
	for range g.IntN(3) {
		g.use(whole)
	}
	if !whole.mayFail && g.oneIn(3) {
		g.watcher(whole, hasKey)
	}
	return g.unit
}

// triggers reports whether the value is sure to have the key k.
func (g *generator) triggers(own []string) (argument string, hasKey bool) {
	if g.oneIn(25) {
		return "", false
	}
	if g.oneIn(2) {
		v := g.value("map", 1+g.IntN(3))
		g.probes = append(g.probes, fmt.Sprintf("[for x in [for m in [%s] : m if m != null] : [for v in x : tostring(v)]]", v.inline))
		return "triggers = " + g.maybeSecret(v.code, "sensitive(%s)", "merge(%s, { s = var.secret })"), false
	}
	items := []string{"k = " + g.scalar()}
	if own != nil {
		items = append(items, "own = "+g.pick(own...))
	}
	if g.oneIn(2) {
		items = append(items, g.pick("other", `"two words"`, "(var.digits)")+" = "+g.scalar())
	}
	return "triggers = {\n    " + strings.Join(items, "\n    ") + "\n  }", true
}

func (g *generator) scalar() string {
	v := g.value("scalar", g.IntN(4))
	g.probes = append(g.probes, "tostring("+v.inline+")")
	return g.maybeSecret(v.code, "sensitive(%s)", `"${var.secret}${jsonencode(%s)}"`)
}

func (g *generator) maybeSecret(code string, forms ...string) string {
	if !g.oneIn(12) {
		return code
	}
	g.secret = true
	return fmt.Sprintf(g.pick(forms...), code)
}

func (g *generator) key() string {
	if g.oneIn(5) {
		g.wakes = true
		return "triggers.k"
	}
	return `triggers["k"]`
}

func (g *generator) lifecycle(hasKey bool) string {
	if !g.oneIn(8) {
		return ""
	}
	ignored := g.pick("[triggers]", "all")
	if hasKey && !g.oneIn(3) {
		ignored = "[" + g.key() + "]"
	}
	return "  lifecycle {\n    ignore_changes = " + ignored + "\n  }\n"
}

func (g *generator) watcher(whole held, hasKey bool) {
	entry := whole.code + map[string]string{"l": "[0]", "m": `["a"]`}[whole.layers]
	switch n := g.IntN(5); {
	case n == 0:
		entry = whole.code
	case n == 1:
		entry += ".id"
	case n == 2:
		entry += ".triggers"
	case n == 3 && hasKey:
		entry += "." + g.key()
	}
	g.writef("resource \"terraform_data\" %q {\n  lifecycle {\n    replace_triggered_by = [%s]\n  }\n}", g.newName(), entry)
}

// held is an expression that holds the resource inside lists (l) and maps (m).
type held struct {
	code, layers string
	triggers     bool // it holds the triggers, not the instance
	mayFail      bool
}

// step is a way to use a held value, which stands in the place of @.
type step struct{ code, drops, adds string }

// steps lists the ways on from a value by its outermost layer; "" is for any value.
var steps = map[string][]step{
	"": {
		{"(@)", "", ""}, {`("${@}")`, "", ""}, {"[@]", "", "l"}, {"{ a = @ }", "", "m"}, {"try(@, null)", "", ""},
		{"(var.text != null ? @ : null)", "", ""}, {"[for x in [@] : x][0]", "", ""},
	},
	"l": {
		{"@[0]", "l", ""}, {"@[length(var.no_texts)]", "l", ""}, {"element(@, 0)", "l", ""}, {"(@[*])", "", ""},
		{"[for i in @ : i]", "", ""}, {"concat(@, [])", "", ""}, {"one(slice(@, 0, 1))", "l", ""}, {"tolist(@)", "", ""},
	},
	"m": {
		{`@["a"]`, "m", ""}, {"(@).a", "m", ""}, {`@[lower("A")]`, "m", ""}, {"values(@)", "m", "l"}, {`lookup(@, "a", null)`, "m", ""},
		{"[for k, r in @ : r]", "m", "l"}, {"{ for k, v in @ : k => v }", "", ""}, {"merge(@, {})", "", ""},
	},
}

// lastSteps end a use, by what the value holds.
var lastSteps = map[string][]string{
	"instance": {"@", "@.id", `(@)["id"]`, "@.triggers", `(@)["triggers"]`, "@[*].triggers", "keys(@)", "jsonencode(@)", "@ == null",
		`lookup(@, "triggers", null)`, "[for k, v in @ : k]", `@[lower("TRIGGERS")]`, "length(@)", "one(@[*].triggers)"},
	"triggers": {"@", "@.k", `@["a"]`, "@[var.text]", "@[*]", "@[*].k", "keys(@)", "values(@)", "length(@)", "jsonencode(@)", "yamlencode(@)",
		"@ == null", "@ == var.text_map", `lookup(@, "z", 5)`, `lookup(@, "z", "5")`, `lookup(@, "z", null)`, `lookup(@, "a")`,
		"{ for k, v in @ : k => v }", "merge(@, var.text_map)", "can(@.k)", `"%{for k, v in @}${k}%{endfor}"`},
	"l": {"@", "length(@)", "@[*].id", "@.*.id", "@[*].triggers", "@.*.triggers", "@[*].triggers.k", `@[*]["triggers"]["k"]`, "@.*.triggers[0]",
		"one(@).triggers", "one(@)", "one(@[*].triggers)", "[for r in @ : r.triggers.k]", "[for r in @ : r.triggers if r.id != null]", "@.0.triggers"},
	"m": {"@", "keys(@)", "values(@)[*].triggers", "{ for k, r in @ : k => r.triggers }", "[for r in @ : [for r in r.triggers : r]]", "(@)[*].a.id"},
}

// use passes the resource through a few random steps into an output.
func (g *generator) use(h held) {
	for range g.IntN(4) {
		outermost := h.layers[:min(1, len(h.layers))]
		switch {
		case !h.mayFail && g.oneIn(4):
			h.code = g.local(h.code)
		case outermost == "" && !h.triggers && g.oneIn(2):
			h.code, h.triggers = h.code+".triggers", true
		default:
			choices := steps[g.pick("", outermost, outermost)]
			s := choices[g.IntN(len(choices))]
			h.code, h.layers = strings.Replace(s.code, "@", h.code, 1), s.adds+strings.TrimPrefix(h.layers, s.drops)
			h.mayFail = h.mayFail || strings.HasPrefix(s.code, "try") || s.code == "tolist(@)" || strings.Contains(s.code, "?")
		}
	}
	if strings.HasPrefix(h.layers, "m") && !h.mayFail && !g.secret && g.oneIn(3) {
		name := g.newName()
		inner := held{"each.value", h.layers[1:], h.triggers, false}
		g.writef("resource \"terraform_data\" %q {\n  for_each = %s\n  input = %s\n}", name, h.code, g.last(inner))
		g.output(fmt.Sprintf("[for r in terraform_data.%s : r.input]", name))
		return
	}
	g.output(g.last(h))
}

func (g *generator) last(h held) string {
	kind := "instance"
	if h.layers != "" {
		kind = h.layers[:1]
	} else if h.triggers {
		kind = "triggers"
	}
	choices := lastSteps[kind]
	if len(h.layers) > 1 || h.layers != "" && h.triggers {
		choices = choices[:2] // the others read attributes of instances
	}
	// Whatever fails before the move must fail after it, and no other.
	return "try([" + strings.ReplaceAll(g.pick(choices...), "@", h.code) + `], "fails")`
}

func (g *generator) output(code string) {
	g.writef("output %q {\n  sensitive = true\n  value = %s\n}", g.newName(), code)
}
