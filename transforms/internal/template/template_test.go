package template

import (
	"fmt"
	"strings"
	"testing"
)

func TestProblems(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", ""},
		{"\ufeffa\r\n$$ %% $${a} %%{a} $$$${a} $(date) 100%.\n${~ a ~}\n%{ if b ~} c %{~ endif }", ""},
		{`${format("%s-%d", a, 1)} ${substr(a, 0, 3)} ${substr(a, 1, -1)} ${{ a = 1 }.a}`, ""},
		{"\n$$${a}", "fault 2: has $$${"},
		{"100%${a}", "fault 1: has %${"},
		{"$%{ if a }b%{ endif }", "fault 1: has $%{"},
		{"a\nb $\n  ${~ a}", "fault 2: ends in $ or %"},
		{"%\rb${a}", "fault 1: has $ or % before a lone carriage return"},
		{"\n\n${VERSION:-1}", "fault 3: is not a valid template"},
		{"a\n${list(a)[0]}", "fault 2: calls list()"},
		{`${map("a", a).a}`, "fault 1: calls map()"},
		{`${templatefile("b", {})}`, "fault 1: calls templatefile()"},
		{`%{ for x in toset(["b", "a"]) }${x}%{ endfor }`, "fault 1: calls toset()"},
		{"${uuid()}", "fault 1: calls uuid()"},
		{"${{ (a) = 1 }.a}", "fault 1: has a key in parentheses"},
		{"${substr(a, 1, 0)}", "fault 1: calls substr()"},
		{"${substr(a, 1, n)}", "doubt 1: calls substr()"},
		{"${slice([a, 1], 1, 2)[0]}", "doubt 1: calls slice()"},
		{`${"% ${a}"}`, "doubt 1: has a string with"},
		{`${replace(a, "b", "$")}`, "doubt 1: has a string with"},
	} {
		read, got := Read(c.text), ""
		for _, p := range read.Faults {
			got += fmt.Sprintf("fault %d: %s\n", p.Line, p.Message)
		}
		for _, p := range read.Doubts {
			got += fmt.Sprintf("doubt %d: %s\n", p.Line, p.Message)
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestUses(t *testing.T) {
	roles := map[Role]string{AsValue: "value", AsText: "text", AsCondition: "condition", AsNumber: "number"}
	for text, want := range map[string]string{
		"$${a}":                                "",
		"${a}":                                 "a:value",
		"${a}\n":                               "a:text",
		`-${upper(a)}${jsonencode(b)}`:         "a:text b:value",
		`%{ if a == "true" }${b}%{ endif }`:    "a:value b:text?",
		`%{ if a && !b }x%{ endif }`:           "a:condition b:condition",
		`-${a + 1}${b > 2 ? c : "none"}`:       "a:number b:number c:text?",
		`-${true ? a : b}`:                     "a:value? b:value?",
		`-${jsonencode("${a}")}`:               "a:value",
		`%{ for a in [b] }${a}${c}%{ endfor }`: "b:value? c:text?",
	} {
		var got []string
		for _, use := range Read(text).Uses {
			got = append(got, use.Name+":"+roles[use.Role]+map[bool]string{true: "?"}[use.Optional])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestKeepsType(t *testing.T) {
	for text, want := range map[string]bool{"${a}": false, "${a + 1}": true, "${a + 1}\n": false, "${upper(a)}": false, "${length(a)}": true} {
		if got := Read(text).KeepsType; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestDeepNestingIsNotParsed(t *testing.T) {
	if !Read("${" + strings.Repeat("(", 100_000)).TooLarge {
		t.Error("the template was parsed")
	}
}
