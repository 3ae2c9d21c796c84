package flow

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// passing says how a function hands an argument on.
type passing int

const (
	computes     passing = iota // its result is something new
	keepsKeys                   // the result, or each of its elements, stands in the argument as it does in the result
	changesKeys                 // it has the argument's elements, under other keys
	takesElement                // it is an element of the argument
	takesKeys                   // it is computed from the argument's keys alone
)

// passings holds the functions that hand values on with their own marks, by the position of the argument.
// The last entry stands for all further arguments.
var passings = map[string][]passing{
	"try": {keepsKeys}, "merge": {keepsKeys}, "tomap": {keepsKeys}, "tolist": {keepsKeys}, "sensitive": {keepsKeys}, "nonsensitive": {keepsKeys},
	"concat": {changesKeys}, "values": {changesKeys}, "reverse": {changesKeys}, "slice": {changesKeys, computes},
	"length": {takesKeys}, "keys": {takesKeys}, "one": {takesElement}, "element": {takesElement, computes}, "lookup": {takesElement, computes, keepsKeys},
}

// passingOf returns how a call hands on one of its arguments, and for takesElement the element's key.
func passingOf(call syntax.Expr, position int) (passing, Key) {
	name, args := call.Call()
	byPosition := passings[name]
	if byPosition == nil || call.Inner().Node.(*hclsyntax.FunctionCallExpr).ExpandFinal {
		return computes, Key{}
	}
	key := Key{Kind: AnyKey}
	if name == "lookup" && len(args) > 1 {
		key = keyOf(args[1])
	}
	return byPosition[min(position, len(byPosition)-1)], key
}
