package templatefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/template"
)

// source is a template that tfmend has read.
type source struct {
	*template.Template
	path string // of its file; "" if it is inline
	// An inline template's lines count from firstLine of the file shown, if it is a heredoc.
	shown     string
	firstLine int
	isQuoted  bool
}

func (s source) place(line int) string {
	if s.isQuoted {
		line = 1
	}
	return fmt.Sprintf("%s:%d", s.shown, s.firstLine+line-1)
}

// maxDepth bounds the locals and conditionals that are followed, which can form cycles and double at each step.
const maxDepth = 8

func (r *renderer) cannotSee(format string, args ...any) {
	r.unseen = cmp.Or(r.unseen, fmt.Sprintf(format, args...))
}

// read adds the templates that an expression may give.
func (r *renderer) read(e syntax.Expr, depth int) {
	e = e.Inner()
	name, args := e.Call()
	_, isString := e.Node.(*hclsyntax.TemplateExpr)
	switch kind, choices := r.Pass.Types.Of(e).Kind, r.Pass.Flow.Choices(e); {
	case !e.Exists(), e.IsNull() && depth == 0, depth == 0 && (kind == analysis.Number || kind == analysis.Bool):
	case isString && e.HasLongText():
		r.cannotSee("the string is too long for tfmend to read as a template")
		r.readInline(e) // the white space may be off, but a fault is a fault
		r.findFileReads(e)
	case isString:
		r.readInline(e)
	case name == "file" && len(args) == 1:
		r.readFiles(args[0])
	case choices != nil && depth < maxDepth:
		for _, choice := range choices {
			r.read(choice, depth+1)
		}
	default:
		r.findFileReads(e)
		r.cannotSee("tfmend cannot read the template, which comes from %s", describe(e))
	}
}

func describe(values ...syntax.Expr) string {
	var names []string
	for _, e := range values {
		name := "an expression"
		if ref, ok := module.PathRef(e); ok {
			name = ref.Address.String()
		} else if function, _ := e.Call(); function != "" {
			name = function + "()"
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

// findFileReads notes the files that go into a template that cannot be read.
func (r *renderer) findFileReads(e syntax.Expr) {
	for inner := range r.Pass.Flow.Expand(e) {
		if name, args := inner.Call(); (name == "file" || name == "templatefile") && len(args) > 0 {
			r.paths = append(r.paths, args[0])
		}
	}
}

func (r *renderer) readFiles(path syntax.Expr) {
	r.paths = append(r.paths, path)
	files := r.Pass.Constants.Files(path)
	if files == nil {
		r.cannotSee("tfmend cannot tell which file holds the template")
	}
	for _, file := range files {
		shown := r.Pass.Deployments.Show(file)
		text, err := r.Pass.Deployments.ReadAsset(file)
		if err != nil {
			r.cannotSee("tfmend cannot read %s (%v)", shown, err)
			continue
		}
		r.add(source{Template: template.Read(text), path: file, shown: shown, firstLine: 1})
	}
}

func (r *renderer) add(s source) {
	if s.TooLarge {
		r.cannotSee("the template in %s is too large for tfmend to read", s.shown)
	}
	r.sources = append(r.sources, s)
}
