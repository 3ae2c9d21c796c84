package refactor

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// OldSyntaxMender is the name of the transform that mends all rejected code, which a raised floor may need.
const OldSyntaxMender = "old-syntax"

// rejectedAround returns the code that a feature's engines reject in the modules that are
// loaded with the module of a pass, apart from those that this run mends whole.
func rejectedAround(p *rewrite.Pass, feature deployment.Feature) (left []analysis.Rejected) {
	isMended := map[string]bool{}
	for _, rejected := range rejectedFor(feature, p.OldSyntax.RejectedAround()) {
		if !constraint.Requires(feature.Terraform, analysis.SecretOutput.RejectedFrom()) {
			// The mender itself raises such low floors, and cannot wait for its own result.
			isMended[rejected.Dir] = p.RunsIn(OldSyntaxMender, rejected.Dir) && MendRejected(rejected) != nil
		} else if _, known := isMended[rejected.Dir]; !known {
			isMended[rejected.Dir] = p.Runs(OldSyntaxMender) && p.OldSyntax.RejectedIn(p.ModuleAfter(OldSyntaxMender, rejected.Dir)) == nil
		}
		if !isMended[rejected.Dir] {
			left = append(left, rejected)
		}
	}
	// What no fix mends comes first, since that is what the user must see.
	if at := slices.IndexFunc(left, func(r analysis.Rejected) bool { return MendRejected(r) == nil }); at > 0 {
		left[0], left[at] = left[at], left[0]
	}
	return left
}

// rejectedFor keeps the code that the first engine with a feature does not load.
func rejectedFor(feature deployment.Feature, all []analysis.Rejected) []analysis.Rejected {
	return slices.DeleteFunc(slices.Clone(all), func(r analysis.Rejected) bool {
		return !constraint.Requires(feature.Terraform, r.Kind.RejectedFrom())
	})
}

// meanings holds what each quoted type stood for. terraform fmt writes list(string), which is narrower.
var meanings = map[string]string{"string": "string", "list": "list(any)", "map": "map(any)"}

// MendRejected returns the edit that gives rejected code its meaning back, or nil if none is known.
func MendRejected(r analysis.Rejected) edit.Edit {
	switch r.Kind {
	case analysis.QuotedType:
		if meaning := meanings[strings.Trim(r.Expr.Text(), `"`)]; meaning != "" {
			return edit.Replace(r.Expr.Range(), meaning)
		}
	case analysis.CollectionCall:
		return mendCall(r.Expr)
	case analysis.FlatmapEntry:
		return edit.RemoveElement(r.Expr)
	case analysis.DottedKey:
		if path, key := analysis.KeyInEntry(r.Expr); key != "" {
			return edit.Set(r.Expr, path.With(key, addr.Key).String())
		}
	case analysis.MapAsBlock:
		if b := r.Block; len(b.Blocks)+len(b.Labels) == 0 && b.Arg("for") == nil && len(b.Parent.Nested(b.Kind)) == 1 && b.Parent.Arg(b.Kind) == nil {
			return edit.Replace(b.KindRange, b.Kind+" =")
		}
	case analysis.OldWorkspace:
		_, steps := r.Expr.Path()
		return edit.Rename(r.Expr.File(), steps[1], "workspace")
	case analysis.SecretOutput:
		if setting := r.Block.Get("sensitive"); setting.Exists() {
			return edit.Replace(setting.Range(), "true")
		}
		return edit.AddArg(r.Block, edit.Arg{Name: "sensitive", Code: "true"})
	}
	return nil
}

// HowToMend says what to do about rejected code for which no edit is known.
func HowToMend(r analysis.Rejected) string {
	return map[analysis.RejectedKind]string{
		analysis.QuotedType:         "write the type without quotes",
		analysis.CollectionCall:     "write tolist([…]), or tomap({…}) or zipmap(…)",
		analysis.RemovedProvisioner: "do its work with remote-exec or with user data",
		analysis.DottedKey:          `write the key in brackets, as in tags["example.org/role"]`,
		analysis.MapAsBlock:         "write it as one argument, with = before the brace",
		analysis.BlockAsMap:         "take out the = before the brace",
		analysis.OldTemplate:        "write tolist([…]) or tomap({…}) in the template",
		analysis.ReservedName:       "rename the variable, here and in its callers",
		analysis.DestroyReference:   "keep the value in the resource, as in triggers, and read it through self",
		analysis.Duplicate:          "give each example a directory of its own, or remove one of the blocks",
	}[r.Kind]
}

func mendCall(call syntax.Expr) edit.Edit {
	name, args := call.Call()
	expands := call.Node.(*hclsyntax.FunctionCallExpr).ExpandFinal
	switch {
	case expands && name == "list" && len(args) == 1:
		return edit.CallWithoutExpansion(call, "tolist")
	case expands:
		return nil
	case name == "list":
		return edit.CallToList(call, "tolist")
	case len(args)%2 == 0:
		return edit.CallToObject(call, "tomap")
	}
	return nil
}
