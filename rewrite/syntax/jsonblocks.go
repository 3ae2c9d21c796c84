package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/diag"
)

// jsonLabels says whether a key stands for a block, and with how many labels.
// JSON cannot tell; blocks that a provider defines are read as arguments.
func jsonLabels(parent, key string) (labels int, isBlock bool) {
	switch parent + ">" + key {
	case ">resource", ">data", ">ephemeral", ">action", "check>data":
		return 2, true
	case ">variable", ">output", ">module", ">provider", ">check", ">run", ">mock_provider",
		"resource>provisioner", "removed>provisioner", "terraform>backend", "mock_provider>mock_resource",
		"resource>dynamic", "data>dynamic", "content>dynamic":
		return 1, true
	case ">locals", ">terraform", ">language", "lifecycle>action_trigger", ">moved", ">removed", ">import", ">variables", ">override_resource",
		"resource>lifecycle", "data>lifecycle", "resource>connection", "provisioner>connection", "dynamic>content",
		"lifecycle>precondition", "lifecycle>postcondition", "output>precondition", "check>assert",
		"terraform>required_providers", "terraform>cloud", "mock_provider>override_resource",
		"run>assert", "run>module", "run>variables", "run>plan_options", "run>override_resource", "variable>validation",
		">override_data", "run>override_data", "mock_provider>override_data", ">override_module", "run>override_module":
		return 0, true
	}
	return 0, false
}

// jsonBuilder gives a JSON document the shape of the native syntax.
type jsonBuilder struct {
	file *File
	err  *diag.Diagnostic
}

func (f *File) parseJSON() ([]*Block, *diag.Diagnostic) {
	root, err := f.readJSON()
	if err != nil {
		return nil, err
	}
	f.root = root
	b := jsonBuilder{file: f}
	top := &Block{File: f}
	for _, object := range objects(root) {
		b.fill(top, object)
	}
	return top.Blocks, b.err
}

// objects unpacks an array, which HCL accepts wherever it accepts an object.
func objects(j *JSON) (found []*JSON) {
	candidates := []*JSON{j}
	if j.Kind == '[' {
		candidates = j.Members
	}
	for _, candidate := range candidates {
		if candidate.Kind == '{' {
			found = append(found, candidate)
		}
	}
	return found
}

func (b *jsonBuilder) place(j *JSON) hcl.Range { return b.file.Range(j.Start, j.End) }

func (b *jsonBuilder) fill(block *Block, body *JSON) {
	for _, member := range body.Members {
		name := member.Key.Text
		if labels, isBlock := jsonLabels(block.Kind, name); isBlock {
			b.descend(block, member, []*JSON{member.Key}, labels)
		} else if name != "//" {
			// Only an expression's strings are templates; an output's description may hold anything.
			literal := name == "description" && block.Kind == "output" || block.Kind == "variable"
			block.addArg(name, b.place(member.Key), b.file.Range(member.Key.Start, member.End), b.expr(member, literal))
		}
	}
}

func (b *jsonBuilder) descend(parent *Block, value *JSON, keys []*JSON, labelsLeft int) {
	for _, object := range objects(value) {
		if labelsLeft > 0 {
			for _, member := range object.Members {
				b.descend(parent, member, append(keys[:len(keys):len(keys)], member.Key), labelsLeft-1)
			}
			continue
		}
		block := &Block{
			File: b.file, Parent: parent, Kind: keys[0].Text, JSON: object,
			Range: b.place(object), Body: b.place(object), KindRange: b.place(keys[0]), Header: b.place(keys[len(keys)-1]),
		}
		for _, label := range keys[1:] {
			block.Labels = append(block.Labels, label.Text)
			block.LabelRanges = append(block.LabelRanges, b.place(label))
		}
		if parent.Kind == "" { // the document is no block, and which arguments are static depends on that
			block.Parent = nil
		}
		b.fill(block, object)
		parent.Blocks = append(parent.Blocks, block)
	}
}

func (b *jsonBuilder) expr(j *JSON, literal bool) hclsyntax.Expression {
	switch j.Kind {
	case '{':
		object := &hclsyntax.ObjectConsExpr{SrcRange: b.place(j)}
		for _, member := range j.Members {
			key := &hclsyntax.ObjectConsKeyExpr{Wrapped: b.expr(member.Key, literal)}
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: b.expr(member, literal)})
		}
		return object
	case '[':
		list := &hclsyntax.TupleConsExpr{SrcRange: b.place(j)}
		for _, member := range j.Members {
			list.Exprs = append(list.Exprs, b.expr(member, literal))
		}
		return list
	case '"':
		if !literal && (strings.Contains(j.Text, "${") || strings.Contains(j.Text, "%{")) {
			return b.template(j)
		}
		text := &hclsyntax.LiteralValueExpr{Val: cty.StringVal(j.Text), SrcRange: b.place(j)}
		return &hclsyntax.TemplateExpr{Parts: []hclsyntax.Expression{text}, SrcRange: b.place(j)}
	}
	value := cty.NullVal(cty.DynamicPseudoType)
	if text := b.file.Text(b.place(j)); text == "true" || text == "false" {
		value = cty.BoolVal(text == "true")
	} else if number, err := cty.ParseNumberVal(text); err == nil {
		value = number
	}
	return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: b.place(j)}
}

func (b *jsonBuilder) template(j *JSON) hclsyntax.Expression {
	f := b.file
	s := scanner{src: []byte(j.Text)}
	s.template(false, nil, 0)
	fault := s.fault
	if fault == "" {
		start := f.decode(j.Text, j.Start)
		node, diags := parseHiding(s.src, 0, len(s.src), start.Byte, s.longText, func(src []byte) (hclsyntax.Expression, hcl.Diagnostics) {
			return hclsyntax.ParseTemplate(src, f.Path, start)
		})
		if s.longText != nil {
			f.longText = append(f.longText, stretch{j.Start, j.End, inJSON})
		}
		switch n := node.(type) {
		case *hclsyntax.TemplateWrapExpr:
			n.SrcRange = b.place(j)
		case *hclsyntax.TemplateExpr:
			n.SrcRange = b.place(j)
		}
		if !diags.HasErrors() {
			return node
		}
		fault = f.syntaxError(diags).Message
	}
	if b.err == nil {
		b.err = f.fault(f.Line(j.Start), fault)
	}
	return b.expr(j, true)
}
