package instances

import (
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

// ask calls question with the resources t.a and t.b, which have the given meta-arguments.
func ask[T any](t *testing.T, a, b string, question func(p *rewrite.Pass, a, b *module.Decl) T) (answer T) {
	t.Helper()
	block := transformtest.Block
	input := block(`resource "t" "a"`, a) + block(`resource "t" "b"`, b) + block(`variable "off"`, "default = 0") + block(`variable "on"`) +
		block("locals", "one = 1", "switch = var.on ? local.one : 0", "loop = local.loop ? local.loop : 1")
	transformtest.Apply(t, testtree.Parse(input).Enter(t), rewrite.Options{}, rewrite.Transform{Run: func(p *rewrite.Pass) []rewrite.Finding {
		answer = question(p, p.Module.Lookup(addr.Resource("t", "a")), p.Module.Lookup(addr.Resource("t", "b")))
		return nil
	}})
	return answer
}

func TestPresence(t *testing.T) {
	type answers struct {
		presence  Presence
		atMostOne bool
	}
	for code, want := range map[string]answers{
		"":                     {Some, true},
		"count = 2":            {Some, false},
		"count = 0":            {None, true},
		"count = local.switch": {Optional, true},
		"count = true ? 1 : 0": {Some, true},
		"count = var.off":      {Optional, false},
		"count = var.on":       {Unknown, false},
		"count = local.loop":   {Unknown, false},
		"for_each = toset([])": {None, false},
		"for_each = { for k in var.on : k => k if var.off }": {Optional, false},
		"for_each = { for k in var.on : k => k if k }":       {Unknown, false},
		"lifecycle { enabled = false }":                      {None, true},
	} {
		t.Run(code, func(t *testing.T) {
			if got := ask(t, code, "", func(p *rewrite.Pass, a, _ *module.Decl) answers { return answers{Of(p, a), AtMostOne(p, a)} }); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestPairs(t *testing.T) {
	type answers struct{ mirrors, isIndependent bool }
	for pair, want := range map[[2]string]answers{
		{"count = length(t.b)", "count = var.on"}:                             {true, false},
		{"count = local.switch", "count = var.on ? local.one : 0"}:            {true, false},
		{"for_each = toset(keys(var.on))", "for_each = var.on"}:               {true, false},
		{"for_each = { for k, b in t.b : k => b if k }", "for_each = var.on"}: {false, false},
		{"count = var.off", "count = local.switch"}:                           {false, true},
	} {
		t.Run(pair[0], func(t *testing.T) {
			got := ask(t, pair[0], pair[1], func(p *rewrite.Pass, a, b *module.Decl) answers {
				return answers{Mirrors(p, a, b), Independent(p, a, b)}
			})
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}
