package analysis

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Constants works out the strings that the source spells in full, such as the paths of templates.
type Constants struct {
	set  *Set
	fold flow.Fold[flow.Value, []string]
}

// maxChoices bounds the strings of one value, whose number can double at each condition.
const maxChoices = 16

// Of returns every string that an expression may give, or nil if they are not known.
func (c *Constants) Of(e syntax.Expr) []string { return c.fold.Of(c.set.Flow.Value(e)) }

func (c *Constants) rule(v flow.Value) (texts []string) {
	source := v.Source()
	_, isTemplate := v.Inner().Node.(*hclsyntax.TemplateExpr)
	function, args := v.Call()
	switch text, isLiteral := v.StringLiteral(); {
	case source.Kind == flow.Passed:
		return c.anyOf(source.Parts())
	case source.Kind == flow.Variable:
		return c.anyOf(allGiven(source))
	case !v.Path.IsEmpty():
	case isLiteral:
		return []string{text}
	case source.Address.IsBuiltIn("path") && source.Address.Name == "module":
		return []string{v.Scope.Module.Dir}
	case source.Address.IsBuiltIn("path"):
		return rootDirs(v.Scope)
	case function == "format" && len(args) > 0:
		return c.formatted(v.Operands())
	case function == "join" && len(args) == 2:
		return c.joined(v.Operands()[0], args[1])
	case isTemplate:
		texts = []string{""}
		for _, part := range source.Parts() {
			texts = joinEach(texts, c.fold.Of(part))
		}
	}
	return texts
}

func (c *Constants) anyOf(values []flow.Value) (texts []string) {
	for _, v := range values {
		more := c.fold.Of(v)
		if texts = append(texts, more...); more == nil || len(texts) > maxChoices {
			return nil
		}
	}
	return texts
}

// formatted knows only the verbs that put a string in as it is.
func (c *Constants) formatted(args []flow.Value) []string {
	format, isLiteral := args[0].StringLiteral()
	pieces := strings.Split(strings.ReplaceAll(format, "%v", "%s"), "%s")
	if !isLiteral || len(pieces) != len(args) || strings.Contains(strings.Join(pieces, ""), "%") {
		return nil
	}
	texts := pieces[:1]
	for i, arg := range args[1:] {
		texts = joinEach(joinEach(texts, c.fold.Of(arg)), pieces[i+1:i+2])
	}
	return texts
}

func (c *Constants) joined(separator flow.Value, list syntax.Expr) (texts []string) {
	elements, _ := list.List()
	for i, element := range separator.Scope.Values(elements) {
		if i == 0 {
			texts = c.fold.Of(element)
		} else {
			texts = joinEach(joinEach(texts, c.fold.Of(separator)), c.fold.Of(element))
		}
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

func rootDirs(in *flow.Scope) (dirs []string) {
	for _, root := range in.Deployments.Roots(in.Module.Dir) {
		dirs = append(dirs, root.ModuleDir) // Terragrunt runs in a copy of it
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Files returns every file that a path may name, or nil if they are not known.
func (c *Constants) Files(path syntax.Expr) []string { return c.filesAt(c.set.Flow.Value(path)) }

func (c *Constants) filesAt(path flow.Value) (files []string) {
	for _, text := range c.fold.Of(path) {
		switch {
		case strings.HasPrefix(text, "~"):
			return nil
		case filepath.IsAbs(text):
			files = append(files, filepath.Clean(text))
		default: // a relative path starts at the root module
			for _, root := range rootDirs(path.Scope) {
				files = append(files, filepath.Join(root, text))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// templateHolds reports whether a value is a call of templatefile on a file in sight whose text passes a test.
func (c *Constants) templateHolds(call flow.Value, test func(text string) bool) bool {
	function, args := call.Call()
	return function == "templatefile" && len(args) > 0 && slices.ContainsFunc(c.filesAt(call.Operands()[0]), func(file string) bool {
		text, err := c.set.Deployments.ReadAsset(file)
		return err == nil && test(text)
	})
}

// moreAfterName matches a template that goes on after it has interpolated a name.
var moreAfterName = regexp.MustCompile(`(?s)^\$\{\s*[\w.-]+\s*\}.`)

// rendersText reports whether a value is a call of templatefile that is sure to give a string.
// A template that is one interpolation gives whatever that does.
func (c *Constants) rendersText(call flow.Value) bool {
	function, args := call.Call()
	if function != "templatefile" || len(args) == 0 {
		return false
	}
	files := c.filesAt(call.Operands()[0])
	return files != nil && !slices.ContainsFunc(files, func(file string) bool {
		text, err := c.set.Deployments.ReadAsset(file)
		text = strings.Trim(text, "\ufeff \t\r\n")
		return err != nil || strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") && !moreAfterName.MatchString(text)
	})
}
