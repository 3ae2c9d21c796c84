package template

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// The provider's functions that give what the engines' do.
var (
	// convertArguments have only parameters of type string or number.
	convertArguments = strings.Fields(`
		base64decode base64encode base64sha256 base64sha512 basename chomp cidrhost cidrnetmask cidrsubnet csvdecode
		dirname formatdate indent jsondecode lower md5 replace sha1 sha256 sha512 split substr timeadd title
		tostring trimspace upper urlencode`)
	seeTypes = strings.Fields(`
		abs ceil chunklist coalesce coalescelist compact concat contains distinct element floor format formatlist index
		join jsonencode keys length lookup matchkeys max merge min reverse signum sort tobool tolist tomap tonumber
		transpose values zipmap`)
	readFiles = strings.Fields(`file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 filesha1 filesha256 filesha512`)
)

var returnString = strings.Fields(`
	base64decode base64encode chomp file format indent join jsonencode lower replace title tostring trimspace upper`)

func (t *Template) checkCall(call *hclsyntax.FunctionCallExpr) {
	name, at := call.Name, call.NameRange
	switch name {
	case "list", "map", "sethaselement":
		t.fault(at, "calls %s(), which only the provider still has", name)
	case "templatefile":
		t.fault(at, "calls templatefile(), which Terraform allows only under the provider")
	case "toset", "setintersection", "setproduct", "setunion":
		t.fault(at, "calls %s(), and the provider puts a set's elements in another order", name)
	case "timestamp", "uuid", "bcrypt":
		t.fault(at, "calls %s(), which the provider evaluates in the plan and the function only in the apply", name)
	case "substr":
		t.checkSubstr(call)
	default:
		if slices.Contains(readFiles, name) {
			t.ReadsFiles = true
		} else if !slices.Contains(convertArguments, name) && !slices.Contains(seeTypes, name) {
			t.doubt(at, "calls %s(), which is not known to give the same result under the provider", name)
		}
	}
}

func (t *Template) checkSubstr(call *hclsyntax.FunctionCallExpr) {
	const difference = "for which the provider returns the rest of the string"
	var length hclsyntax.Expression
	if len(call.Args) == 3 {
		length = call.Args[2]
	}
	if negative, ok := length.(*hclsyntax.UnaryOpExpr); ok {
		length = negative.Val
	}
	switch literal, ok := length.(*hclsyntax.LiteralValueExpr); {
	case !ok || literal.Val.Type() != cty.Number:
		t.doubt(call.NameRange, "calls substr() with a length that may be 0, "+difference)
	case literal.Val.AsBigFloat().Sign() == 0:
		t.fault(call.NameRange, "calls substr() with the length 0, "+difference)
	}
}
