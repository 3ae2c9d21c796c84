package edit

import (
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Quoted returns a text as a string literal, in which nothing is interpolated.
func Quoted(text string) string { return LiteralCode(cty.StringVal(text)) }

// LiteralCode returns a known value as native code.
func LiteralCode(value cty.Value) string { return string(hclwrite.TokensForValue(value).Bytes()) }
