// Package templatefile writes the code that gives what a template_file data source rendered.
package templatefile

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/template"
	"github.com/tfmend/tfmend/transforms/internal/tolocal"
)

// Schema describes template_file.
var Schema = tolocal.Schema{
	Type:       "template_file",
	Arguments:  []string{"template", "vars"},
	Attributes: []string{"filename", "id", "rendered", "template", "vars"},
	Result:     "rendered",
	IsText:     true,
	Digest:     "id",
}

var templateString = deployment.Feature{Terraform: "1.9", OpenTofu: "1.7"}

// renderer works on one block of one data source.
type renderer struct {
	*tolocal.Layer
	text syntax.Expr // the template argument
	vars tolocal.Map

	sources []source // every template that the argument may give
	// unseen says what part of the template tfmend could not read, or is "".
	unseen string
	paths  []syntax.Expr // of the files that the argument reads

	gaps        []syntax.Expr // the values in an inline template that could hold more of it
	unmarksVars bool          // the function gets plain variables, and its result is marked instead
	isInlined   bool          // the result is a plain string, whose gaps are only text
}

// Build reads a data source's template, and grades what it finds.
func Build(l *tolocal.Layer) tolocal.Builder {
	r := &renderer{Layer: l, text: l.Get("template"), vars: l.Map("vars")}
	r.read(r.text, 0)
	r.checkFiles()
	r.checkSources()
	r.checkNames()
	return func(attribute string) string {
		switch attribute {
		case "rendered":
			return r.rendered()
		case "vars":
			return r.varsAttribute()
		case "template":
			return r.templateAttribute()
		}
		return "tostring(null)" // filename
	}
}

func (r *renderer) inputs() []syntax.Expr { return append(r.vars.Values(), r.text) }

func (r *renderer) checkSources() {
	for _, s := range r.sources {
		for _, fault := range s.Faults {
			r.Raise(rewrite.GradeManual, r.At, s.place(fault.Line)+" "+fault.Message+"; change the template so that both give the same text, and run again")
		}
		for _, doubt := range s.Doubts {
			r.RaiseUntilPlanned(r.At, s.place(doubt.Line)+" "+doubt.Message+". Run with --verify to compare the two")
		}
	}
	if r.unseen != "" {
		r.RaiseUntilPlanned(r.At, r.unseen+". Run with --verify to find out whether the result is the same")
	}
}

func (r *renderer) rendered() string {
	if !r.text.Exists() || r.text.IsNull() {
		r.keepWaits(nil)
		return `""`
	}
	r.isInlined = true
	code, inputs, isPlain := r.plainString()
	if !isPlain {
		r.isInlined = false
		r.unmarksVars = r.mixesMarks()
		code, inputs = r.call(), r.inputs()
	}
	r.keepWaits(inputs)
	if slices.ContainsFunc(r.sources, func(s source) bool { return s.KeepsType }) {
		code = "tostring(" + code + ")"
	}
	before, after := r.Unmark(inputs...)
	if r.unmarksVars && before != "nonsensitive(sensitive(" {
		code = "sensitive(" + code + ")"
	}
	return before + code + after
}

func (r *renderer) call() string {
	if path := r.pathCode(r.text); path != "" {
		return "templatefile(" + path + ", " + r.varsArgument() + ")"
	}
	if kind := r.Pass.Types.Of(r.text).Kind; kind == analysis.Number || kind == analysis.Bool {
		return "tostring(" + r.Code(r.text.Inner()) + ")"
	}
	refactor.RaiseFloor(r.Pass, r.Finding, templateString)
	if r.gaps != nil && r.unseen == "" {
		r.RaiseUntilPlanned(r.At, "tfmend cannot read the part of the template that comes from "+describe(r.gaps...)+". Run with --verify to find out whether the result is the same")
	}
	reference := r.Code(r.text.Inner())
	if _, isReference := module.PathRef(r.text); !isReference || r.Pass.Types.Of(r.text).Kind != analysis.String { // Terraform takes only a reference to a string
		reference = r.Instance("template")
	}
	return "templatestring(" + reference + ", " + r.varsArgument() + ")"
}

// pathCode returns the path in file(…), or in a choice between such calls; else "".
func (r *renderer) pathCode(e syntax.Expr) string {
	e = e.Inner()
	if name, args := e.Call(); name == "file" && len(args) == 1 {
		return r.Code(args[0])
	}
	if choice, ok := e.Node.(*hclsyntax.ConditionalExpr); ok {
		if yes, no := r.pathCode(e.At(choice.TrueResult)), r.pathCode(e.At(choice.FalseResult)); yes != "" && no != "" {
			return fmt.Sprintf("%s ? %s : %s", r.Code(e.At(choice.Condition)), yes, no)
		}
	}
	return ""
}

func (r *renderer) templateAttribute() string {
	text, isLiteral := r.text.StringLiteral()
	if !r.text.Exists() || r.text.IsNull() || isLiteral && text == "" {
		return "tostring(null)"
	}
	if r.Pass.Types.Of(r.text).Kind != analysis.String {
		return "tostring(" + r.Code(r.text.Inner()) + ")"
	}
	return r.Value(r.text)
}

// keepWaits takes the inputs that the local still has. Of the variables, only one that the template always uses leaves it unknown.
func (r *renderer) keepWaits(kept []syntax.Expr) {
	result := tolocal.Part{Inputs: []syntax.Expr{r.text}}
	for _, entry := range r.vars.Entries {
		isUsed := !slices.ContainsFunc(r.sources, func(s source) bool {
			return !slices.ContainsFunc(s.Uses, func(use template.Use) bool { return use.Name == entry.Name && !use.Optional })
		})
		if isUsed {
			result.Inputs = append(result.Inputs, entry.Value)
		}
	}
	if !r.vars.IsLiteral {
		result.Inputs = append(result.Inputs, r.vars.Value)
	}
	r.KeepWaits(kept, result)
}
