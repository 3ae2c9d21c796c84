package analysis

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var (
	numberFunctions = strings.Fields("abs ceil floor log max min parseint pow range signum sum tonumber")
	// numberArguments holds the position from which a function takes numbers.
	numberArguments = map[string]int{"cidrhost": 1, "cidrsubnet": 1, "cidrsubnets": 1, "element": 1, "slice": 1, "substr": 1, "chunklist": 1}
	// digitsLost give a result that holds nothing of their arguments' digits.
	digitsLost = strings.Fields("base64encode can contains filemd5 index keys length strcontains uuidv5")
)

// NumericUse returns an expression or an argument that takes a number from the
// string e, or from a part of it, here or in a local module. The string lies in e
// at a path. It returns none if there is no such use.
func (s *Set) NumericUse(e syntax.Expr, path flow.Path) syntax.Expr {
	return s.numbers.Of(flow.Value{Expr: e, Scope: s.Flow.Scope, Path: path})
}

func (s *Set) numberRule(v flow.Value) syntax.Expr {
	on := v.Onward()
	function, args := on.Operation.Call()
	from, takesNumbers := numberArguments[function]
	switch n := on.Operation.Node.(type) {
	case *hclsyntax.BinaryOpExpr:
		if v.Path.IsEmpty() && n.Op.Impl.Params()[0].Type == cty.Number {
			return on.Operation
		}
		return syntax.Expr{}
	case *hclsyntax.UnaryOpExpr:
		return on.Operation
	}
	switch {
	case v.Path.MayBeKey() && (slices.Contains(numberFunctions, function) || takesNumbers && slices.Index(args, v.Outer()) >= from || formatsAsNumber(function, args, v.Outer())):
		return on.Operation
	case slices.Contains(digitsLost, function), IsDigest(on.Operation):
		return syntax.Expr{}
	case on.Argument != nil && takesNumber(v):
		return on.Argument.Value
	}
	return first(&s.numbers, on.Next)
}

// takesNumber reports whether the argument that a value is given to converts it to a number.
func takesNumber(v flow.Value) bool {
	address := module.AddressOf(v.Arg.Block.Top())
	if v.Arg.Name == "count" && v.Arg.Block.Parent == nil && address.Exists() {
		return true
	}
	if callee := v.Scope.Callee(address); callee != nil {
		variable := callee.Module.Lookup(addr.Variable(v.Arg.Name))
		return variable != nil && variableType(variable).at(v.Path.Keys()).Kind == Number
	}
	return schema.Lookup(address, flow.SettingPath(v.Arg)...).Kind == schema.Number
}

// formatsAsNumber reports whether a call of format has a verb for numbers in the place of one of its arguments.
func formatsAsNumber(name string, args []syntax.Expr, e syntax.Expr) bool {
	if name != "format" && name != "formatlist" {
		return false
	}
	layout, _ := args[0].StringLiteral()
	next := 1
	for _, verb := range formatVerb.FindAllStringSubmatch(strings.ReplaceAll(layout, "%%", ""), -1) {
		if verb[1] != "" {
			next, _ = strconv.Atoi(verb[1]) // the pattern admits only digits
		}
		if next < len(args) && args[next] == e && strings.ContainsAny(verb[2], "bdeEfgGoxX") {
			return true
		}
		next++
	}
	return false
}

// formatVerb captures the number of a verb's argument, if it has one, and its letter.
var formatVerb = regexp.MustCompile(`%[#+\-\d. ]*(?:\[(\d{1,4})\])?([a-zA-Z])`)
