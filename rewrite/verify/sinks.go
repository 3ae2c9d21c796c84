package verify

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/target"
)

// configuration is the value graph of one deployment, with its code as it was before the fix.
type configuration struct {
	scopes map[addr.CallPath][]*flow.Scope // a unit's own files are a second scope at the root
	calls  map[*flow.Scope]addr.CallPath
}

func (j judge) configurationOf(t *target.Target, made *plan.Plan) configuration {
	c := configuration{map[addr.CallPath][]*flow.Scope{}, map[*flow.Scope]addr.CallPath{}}
	for _, dir := range slices.Compact([]string{t.ModuleDir, t.OwnDir()}) {
		if dir == "" {
			continue
		}
		root := j.proposer.AnalyseResult(rewrite.Result{Dir: dir}).Flow.Scope
		for _, m := range made.Modules() {
			if scope := descend(root, m.Path); scope != nil {
				c.scopes[m.Path], c.calls[scope] = append(c.scopes[m.Path], scope), m.Path
			}
		}
	}
	return c
}

func descend(scope *flow.Scope, call addr.CallPath) *flow.Scope {
	for _, name := range call.Names() {
		if scope != nil {
			scope = scope.Callee(addr.Module(name))
		}
	}
	return scope
}

// sinksOf returns the arguments and the root's outputs that the value of an object reaches.
// It ends at an ignored argument, for which a plan shows the state's value, there and wherever it is read.
func (c configuration) sinksOf(object addr.Absolute) (sinks []plan.Sink) {
	var start []flow.Value
	for _, scope := range c.scopes[object.Call] {
		start = append(start, scope.Readers(object.Address, flow.Path{})...)
	}
	for v := range flow.Walk(start, func(v flow.Value) []flow.Value {
		on := v.Onward()
		if isIgnored(v.Scope, on.Argument) {
			return nil
		}
		return slices.Concat(on.Next, on.Rendered)
	}) {
		on := v.Onward()
		call, isHere := c.calls[v.Scope]
		if on.Argument == nil || !isHere || on.Argument.IsStatic() {
			continue
		}
		owner, name := v.Scope.Module.Owner(on.Argument.Block.Top()), flow.SettingName(on.Argument)
		if owner != nil && !isIgnored(v.Scope, on.Argument) && (owner.Address.Kind != addr.KindOutput || name == "value") {
			sinks = append(sinks, plan.Sink{Of: addr.Absolute{Call: call, Address: owner.Address}, Argument: name})
		}
	}
	return sinks
}

// isIgnored reports whether ignore_changes holds any part of an argument, which may be nil.
func isIgnored(in *flow.Scope, arg *syntax.Arg) bool {
	if arg == nil {
		return false
	}
	d, name := in.Module.Owner(arg.Block.Top()), flow.SettingName(arg)
	return d != nil && (d.Ignores(name) || slices.ContainsFunc(d.Entries("ignore_changes"), func(entry syntax.Expr) bool { return module.IgnoredPath(entry)[0].Name == name }))
}
