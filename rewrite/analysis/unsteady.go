package analysis

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// This file knows the sources of change other than a call of a clock.

// freshAtEachRead matches the data sources that run a program, fetch a page or issue a credential.
var freshAtEachRead = regexp.MustCompile(`^(external|http|null_data_source|google_client_config|aws_lambda_invocation)$|_(token|auth|credentials|sas|jwt|signed_url)$`)

// rotating is replaced when its time is up, which may be in any plan.
const rotating = "time_rotating"

func (v *Volatility) changesByItself(address addr.Address) bool {
	return address.IsResourceOf(rotating) || v.countsReads && address.Kind == addr.KindData && freshAtEachRead.MatchString(address.Type)
}

// rendersClock reports whether an expression renders a template file that calls a clock.
func (v *Volatility) rendersClock(e syntax.Expr) bool {
	name, args := e.Call()
	if name != "templatefile" || len(args) == 0 {
		return false
	}
	path := args[0].Inner()
	if _, isTemplate := path.Node.(*hclsyntax.TemplateExpr); isTemplate && len(path.Children()) == 2 && path.Children()[0].Text() == "path.module" {
		path = path.Children()[1]
	}
	relative, _ := path.StringLiteral()
	text, _ := v.set.Deployments.ReadAsset(filepath.Join(v.m.Dir, relative)) // a template that is out of sight shows no clock
	return slices.ContainsFunc(clocks, func(clock string) bool { return strings.Contains(text, clock+"(") })
}

// hasSourceBelow reports whether the text of a module, or of one below it, holds a source of change.
func (v *Volatility) hasSourceBelow() bool {
	return v.sourceBelow.Get(func() bool {
		holds, _ := v.set.Deployments.AnyBelow(v.m, func(m *module.Module) bool { return v.in(m).hasSource() })
		return holds
	})
}

func (v *Volatility) hasSource() bool {
	return v.source.Get(func() bool {
		return slices.ContainsFunc(clocks, v.m.MayCall) || len(v.m.FilesWith(rotating)) > 0 || v.rendersAnyClock() ||
			v.countsReads && slices.ContainsFunc(v.m.Sections("data"), func(s *syntax.Section) bool {
				return len(s.Head) < 2 || freshAtEachRead.MatchString(s.Head[1])
			})
	})
}

func (v *Volatility) rendersAnyClock() bool {
	for _, b := range v.m.BlocksCalling("templatefile") {
		for arg := range b.AllArgs() {
			if slices.ContainsFunc(slices.Collect(arg.Value.All()), v.rendersClock) {
				return true
			}
		}
	}
	return false
}

// callerPutsOffReads reports whether a call above waits for something that may change, which defers every data source here.
func (v *Volatility) callerPutsOffReads() bool {
	return v.mayChange.get(addr.Address{}, false, func() bool {
		return slices.ContainsFunc(v.set.Deployments.Calls(v.m.Dir), func(call deployment.Call) bool {
			caller := v.in(call.Caller)
			return caller.MayChange(call.Get("depends_on")) || caller.callerPutsOffReads()
		})
	})
}
