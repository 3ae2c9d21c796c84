package templatefile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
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

// The bounds on following locals and conditionals, which can form cycles and double at each step.
const (
	maxDepth   = 8
	maxChoices = 16
)

func (r *renderer) cannotSee(format string, args ...any) {
	r.unseen = cmp.Or(r.unseen, fmt.Sprintf(format, args...))
}

// read adds the templates that an expression may give.
func (r *renderer) read(e syntax.Expr, depth int) {
	e = e.Inner()
	name, args := e.Call()
	_, isString := e.Node.(*hclsyntax.TemplateExpr)
	switch kind, choices := r.KindOf(e), choicesOf(r.Pass.Module, e); {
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

// choicesOf returns the expressions of which one is the value of a local or a conditional.
func choicesOf(m *module.Module, e syntax.Expr) []syntax.Expr {
	if choice, ok := e.Node.(*hclsyntax.ConditionalExpr); ok {
		return []syntax.Expr{e.At(choice.TrueResult), e.At(choice.FalseResult)}
	}
	ref, ok := module.PathRef(e)
	if !ok || ref.Address.Kind != addr.KindLocal {
		return nil
	}
	value := m.LocalValue(ref.Address.Name)
	for _, step := range ref.Rest {
		if step.Name == "" {
			return nil
		}
		value = value.Field(step.Name)
	}
	if !value.Exists() {
		return nil
	}
	return []syntax.Expr{value}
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
	files := r.filesAt(path)
	if files == nil {
		r.cannotSee("tfmend cannot tell which file holds the template")
	}
	for _, file := range files {
		shown := r.Pass.Deployments.Show(file)
		text, err := r.Pass.ReadFile(file)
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

// filesAt returns every file that a path may name, or nil if they are not known.
// A relative path starts at the root module.
func (r *renderer) filesAt(path syntax.Expr) (files []string) {
	for _, text := range r.constants(path, 0) {
		switch {
		case strings.HasPrefix(text, "~"):
			return nil
		case filepath.IsAbs(text):
			files = append(files, filepath.Clean(text))
		default:
			for _, root := range r.roots() {
				files = append(files, filepath.Join(root, text))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (r *renderer) roots() (dirs []string) {
	for _, root := range r.Pass.Deployments.Roots(r.Pass.Module.Dir) {
		dirs = append(dirs, root.ModuleDir) // Terragrunt runs in a copy of it
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// constants returns every string that an expression may give, or nil if they are not known.
func (r *renderer) constants(e syntax.Expr, depth int) (texts []string) {
	e = e.Inner()
	ref, _ := module.PathRef(e)
	_, isString := e.Node.(*hclsyntax.TemplateExpr)
	switch value, isLiteral := e.Literal(); {
	case depth > maxDepth:
		return nil
	case isLiteral && value.Type() == cty.String:
		return []string{value.AsString()}
	case ref.Address.IsBuiltIn("path") && ref.Address.Name == "module":
		return []string{r.Pass.Module.Dir}
	case ref.Address.IsBuiltIn("path"):
		return r.roots()
	case isString:
		texts = []string{""}
		for _, part := range e.Children() {
			texts = joinEach(texts, r.constants(part, depth+1))
		}
		return texts
	}
	for _, choice := range choicesOf(r.Pass.Module, e) {
		more := r.constants(choice, depth+1)
		if more == nil {
			return nil
		}
		texts = append(texts, more...)
	}
	return texts
}

func joinEach(starts, ends []string) (joined []string) {
	if len(starts)*len(ends) > maxChoices {
		return nil
	}
	for _, start := range starts {
		for _, end := range ends {
			joined = append(joined, start+end)
		}
	}
	return joined
}
