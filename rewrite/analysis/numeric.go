package analysis

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

var (
	numberFunctions = strings.Fields("abs ceil floor log max min parseint pow range signum sum tonumber")
	// numberArguments holds the position from which a function takes numbers.
	numberArguments = map[string]int{"cidrhost": 1, "cidrsubnet": 1, "cidrsubnets": 1, "element": 1, "slice": 1, "substr": 1, "chunklist": 1}
	// numberSettings are arguments that take a number in the common providers.
	numberSettings = strings.Fields("byte_length from_port length max min port priority result_count to_port")
	// digitsLost give a result that holds nothing of their arguments' digits.
	digitsLost = strings.Fields("base64encode can contains filemd5 index keys length strcontains uuidv5")
)

// NumericUse returns an expression or an argument that takes a number from the
// string e, or from a part of it, here or in a local module. The string lies in e
// under the given attributes. It returns none if there is no such use.
func (f *Flow) NumericUse(e syntax.Expr, under ...string) syntax.Expr {
	return f.numeric.get(numericQuestion{e.Node, strings.Join(under, ".")}, syntax.Expr{}, func() syntax.Expr {
		return f.numericUse(e, under)
	})
}

type numericQuestion struct {
	node  hclsyntax.Expression
	under string
}

// maxUnder bounds the objects around a value that are told apart.
const maxUnder = 4

func (f *Flow) numericUse(e syntax.Expr, under []string) syntax.Expr {
	parent := e.Parent()
	switch n := parent.Node.(type) {
	case nil:
		return f.numericUseOfArg(e.Arg, under)
	case *hclsyntax.BinaryOpExpr:
		if under == nil && n.Op.Impl.Params()[0].Type == cty.Number {
			return parent
		}
		return syntax.Expr{}
	case *hclsyntax.UnaryOpExpr:
		return parent
	case *hclsyntax.ConditionalExpr:
		if n.Condition == e.Node {
			return syntax.Expr{}
		}
	case *hclsyntax.IndexExpr:
		if n.Key == e.Node {
			return syntax.Expr{}
		}
	case *hclsyntax.RelativeTraversalExpr:
		return f.numericUseAfter(parent, syntax.Steps(n.Traversal), under)
	case *hclsyntax.ObjectConsExpr:
		return f.numericUseOfField(parent, e, under)
	case *hclsyntax.ForExpr:
		if n.CollExpr == e.Node {
			return f.numericUseInLoop(parent, n.ValVar, under)
		}
	case *hclsyntax.FunctionCallExpr:
		name, args := parent.Call()
		from, takesNumbers := numberArguments[name]
		if under == nil && (slices.Contains(numberFunctions, name) || takesNumbers && slices.Index(args, e) >= from || formatsAsNumber(name, args, e)) {
			return parent
		}
		if slices.Contains(digitsLost, name) || IsDigest(parent) {
			return syntax.Expr{}
		}
	}
	return f.NumericUse(parent, under...)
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

// numericUseAfter goes on from e, which takes steps into the value, unless they lead elsewhere.
func (f *Flow) numericUseAfter(e syntax.Expr, steps []syntax.Step, under []string) syntax.Expr {
	for _, step := range steps {
		switch {
		case len(under) > 0 && step.Name == under[0]:
			under = under[1:]
		case !step.Bracket && len(under) > 0:
			return syntax.Expr{}
		}
	}
	if len(under) == 0 {
		under = nil
	}
	return f.NumericUse(e, under...)
}

func (f *Flow) numericUseOfField(object, value syntax.Expr, under []string) syntax.Expr {
	if name := object.NameOf(value); name != "" && len(under) < maxUnder {
		under = append([]string{name}, under...)
	}
	return f.NumericUse(object, under...)
}

func (f *Flow) numericUseInLoop(loop syntax.Expr, variable string, under []string) syntax.Expr {
	for e := range loop.All() {
		if n, ok := e.Node.(*hclsyntax.ScopeTraversalExpr); ok && n.Traversal.RootName() == variable {
			if use := f.numericUseAfter(e, syntax.Steps(n.Traversal[1:]), under); use.Exists() {
				return use
			}
		}
	}
	return syntax.Expr{}
}
