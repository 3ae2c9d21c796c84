package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/refactor/setting"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var (
	innerKinds = []string{"rename", "set", "default", "remove", "to_argument", "to_presence", "to_block", "flatten", "refuse"}
	stepKinds  = append(slices.Clip(innerKinds), "extract", "retype")
)

func (r *reader) steps(b *syntax.Block) (steps []Step) {
	for _, nested := range b.Blocks {
		switch {
		case !slices.Contains(stepKinds, nested.Kind):
		case nested.Kind == "retype":
			steps = append(steps, r.retype(nested))
		case len(nested.Labels) != 1:
			r.fail(nested.Header, `%s takes the path of one argument or block, such as %[1]s "versioning.enabled".`, nested.Kind)
		default:
			steps = append(steps, r.step(nested, r.stepPath(nested)))
		}
	}
	return steps
}

func (r *reader) step(b *syntax.Block, path setting.Path) Step {
	step, name := Step{Path: path}, path.String()
	switch b.Kind {
	case "rename":
		rename := r.rename(b, path)
		step.Operation, step.Title = rename, "renames "+name+" to "+rename.To.String()
	case "set", "default":
		r.allowOnly(b, map[string][]string{"set": {"value", "beside"}, "default": {"value", "beside", "numbered"}}[b.Kind], nil)
		r.require(b, "value")
		value := setting.Formula{Expr: b.Get("value")}
		if !path.IsStatic() {
			value = r.formula(b.Get("value"), "")
		}
		set := setting.Set{Path: path, Value: value, OnlyIfAbsent: b.Kind == "default", Beside: r.beside(b), Numbered: r.flag(b.Get("numbered"), false)}
		if _, isText := value.StringLiteral(); set.Numbered && (!isText || len(path) != 2) {
			r.fail(b.Header, `numbered takes a text as the value of an argument in a nested block, such as "rule.id".`)
		}
		step.Operation, step.Title = set, "sets "+name
	case "to_block":
		operation := r.toBlock(b, path)
		step.Operation, step.Title = operation, "writes "+name+" as "+operation.To+" blocks"
	case "refuse":
		r.allowOnly(b, []string{"message", "beside", "if_computed"}, nil)
		r.require(b, "message")
		step.Operation = setting.Refuse{Path: path, Beside: r.beside(b), IfComputed: r.flag(b.Get("if_computed"), false), Message: r.text(b.Get("message"))}
	case "remove":
		r.allowOnly(b, []string{"beside", "only"}, nil)
		step.Operation, step.Title = setting.Remove{Path: path, Beside: r.beside(b), Only: r.side(b, path)}, "removes "+name
	case "to_argument":
		r.allowOnly(b, []string{"as"}, nil)
		operation := setting.ToArgument{Path: path}
		if as := b.Get("as"); as.Exists() {
			operation.Shape = []setting.Shape{setting.Object, setting.List}[r.oneOf(as, string(setting.Object), string(setting.List))]
		}
		step.Operation, step.Title = operation, "writes "+name+" as an argument"
	case "to_presence":
		r.allowOnly(b, nil, nil)
		if len(path) < 2 {
			r.fail(b.Header, `to_presence takes an argument of a nested block, such as "metric.enabled".`)
		}
		step.Operation, step.Title = setting.ToPresence{Path: path}, "lets the presence of its block stand for "+name
	case "flatten":
		r.allowOnly(b, nil, nil)
		step.Operation, step.Title = setting.Flatten{Path: path}, "moves the content of "+name+" out of it"
	case "extract":
		extract := r.extract(b, path)
		step.Operation, step.Title, step.Inner = extract, "moves "+name+" to a new "+extract.Type, r.steps(b)
	}
	return step
}

// stepPath reads the label of a step, which may go through every key of a map.
func (r *reader) stepPath(b *syntax.Block) setting.Path {
	path := r.pathThrough(b.Labels[0], b.Header, true)
	if slices.Contains(path, syntax.AnyName) && !slices.Contains([]string{"rename", "remove", "refuse"}, b.Kind) {
		r.fail(b.Header, "%s takes no * in its path. Only rename, remove and refuse do.", b.Kind)
	}
	return path
}

// side returns which of a module's input and output a step is about. A path through every key is that of an input.
func (r *reader) side(b *syntax.Block, path setting.Path) (side setting.Side) {
	if only := b.Get("only"); only.Exists() {
		side = []setting.Side{setting.Input, setting.Output}[r.oneOf(only, string(setting.Input), string(setting.Output))]
	}
	if !slices.Contains(path, syntax.AnyName) {
		return side
	}
	if side == setting.Output {
		r.fail(b.Header, "A path with * is that of an input. Remove only.")
	}
	return setting.Input
}

func (r *reader) path(text string, at hcl.Range) setting.Path { return r.pathThrough(text, at, false) }

// pathThrough reads a dotted path. A backslash before a dot makes the dot part of a name, as the key of a map may need.
func (r *reader) pathThrough(text string, at hcl.Range, takesAnyName bool) setting.Path {
	const dot = "\x00"
	names := strings.Split(strings.ReplaceAll(text, `\.`, dot), ".")
	for i, name := range names {
		names[i] = strings.ReplaceAll(name, dot, ".")
		if takesAnyName && name == syntax.AnyName && i > 0 && i+1 < len(names) {
			continue
		}
		if name == "" || strings.ContainsAny(name, "[]*\"\\\n") || i == 0 && !hclsyntax.ValidIdentifier(names[i]) {
			r.fail(at, `%q is no path. Write names with dots between them and no indexes, such as "root_block_device.encrypted".`, text)
			break
		}
	}
	return names
}

func (r *reader) typeName(e syntax.Expr) string {
	known := len(r.mistakes)
	name := r.text(e)
	if e.Exists() && !hclsyntax.ValidIdentifier(name) && len(r.mistakes) == known {
		r.fail(e.Range(), `%s must be one name, such as "aws_s3_object".`, e.Arg.Name)
	}
	return name
}

func (r *reader) rename(b *syntax.Block, path setting.Path) setting.Rename {
	r.allowOnly(b, []string{"to", "value", "read", "via", "beside", "only"}, nil)
	r.require(b, "to")
	rename := setting.Rename{From: path, Value: r.formula(b.Get("value"), setting.Old), Read: r.formula(b.Get("read"), setting.New)}
	rename.Beside, rename.Only = r.beside(b), r.side(b, path)
	known := len(r.mistakes)
	if to := r.text(b.Get("to")); b.Arg("to") != nil && len(r.mistakes) == known {
		// It starts at the same depth as the old name, where a map's key may be any text.
		depth := len(path) - 1
		rename.To = r.path(strings.Repeat("x.", depth)+to, b.Get("to").Range())[depth:]
		// Inside extract or beside retype a step runs once, so there it may convert a value under its old name.
		runsOnce := b.Parent.Kind == "extract" || len(b.Parent.Nested("retype")) > 0
		if rename.To[0] == path[depth] && (!runsOnce || len(rename.To) > 1) {
			r.fail(b.Get("to").Range(), "The new name starts with the old one, so the rule would apply again at every run. Give it another name.")
		} else if depth > 0 && len(rename.To) > 1 && rename.To[0] == path[0] {
			r.fail(b.Get("to").Range(), "to starts in the block that holds the old name. Leave out %q.", path[:depth].String()+".")
		}
	}
	if rename.Read.Exists() && rename.Read.Uses() == nil {
		r.fail(rename.Read.Range(), "read must use new, which stands for the new attribute.")
	}
	if via := b.Get("via"); via.Exists() {
		resourceType, name, _ := strings.Cut(r.text(via), ".")
		if rename.Via = (setting.Attribute{Type: resourceType, Name: name}); !hclsyntax.ValidIdentifier(name) || !rename.Value.Exists() {
			r.fail(via.Range(), `via takes a type and an attribute, and goes with a value, such as via = "azurerm_storage_account.name" and value = old.id.`)
		}
	}
	return rename
}

func (r *reader) beside(b *syntax.Block) setting.Sibling {
	if b.Arg("beside") != nil && (b.Kind == "rename" || b.Kind == "remove") && b.Parent.Kind != "extract" {
		r.fail(b.Arg("beside").NameRange, "A %s takes beside only inside extract, as a read does not show which block it is of.", b.Kind)
	}
	return setting.Sibling(r.typeName(b.Get("beside")))
}

func (r *reader) toBlock(b *syntax.Block, path setting.Path) setting.ToBlock {
	r.allowOnly(b, []string{"to", "content", "each"}, nil)
	r.require(b, "to", "content")
	r.items(b.Get("content"), "{ name = old }")
	operation := setting.ToBlock{From: path, To: r.typeName(b.Get("to")), Content: r.formula(b.Get("content"), setting.Old), Each: r.flag(b.Get("each"), false)}
	for _, use := range operation.Content.Uses() {
		if _, steps := use.Path(); operation.Each && (len(steps) < 2 || steps[1].Name != "key" && steps[1].Name != "value") {
			r.fail(use.Range(), "With each, write old.key or old.value.")
		}
	}
	return operation
}

// formula checks the bare names in an expression. Only own may stand for the user's code.
func (r *reader) formula(e syntax.Expr, own string) setting.Formula {
	formula := setting.Formula{Expr: e}
	for inner := range e.All() {
		if call, isCall := inner.Node.(*hclsyntax.FunctionCallExpr); isCall && !strings.Contains(call.Name, "::") && !slices.Contains(functions, call.Name) {
			r.fail(inner.Range(), "Unknown function %q.%s", call.Name, cmp.Or(suggest.Hint(call.Name, functions), " Write core:: before one that is newer than tfmend."))
		}
		name, isName := inner.Node.(*hclsyntax.ScopeTraversalExpr)
		if !isName {
			continue
		}
		root := name.Traversal.RootName()
		if _, isBound := inner.Binding(); isBound || root == own {
			continue
		}
		if root == setting.Old || root == setting.New {
			r.fail(inner.Range(), "%s has no meaning here. The value of a rename takes old, and its read takes new.", root)
		} else if len(name.Traversal) == 1 {
			r.fail(inner.Range(), "Unknown name %q.%s", root, cmp.Or(suggest.Hint(root, []string{own, "true", "false", "null"}), " Put text in quotes."))
		}
	}
	return formula
}

func (r *reader) extract(b *syntax.Block, path setting.Path) setting.Extract {
	r.allowOnly(b, []string{"to", "link", "copy", "unwrap", "after"}, append(slices.Clip(innerKinds), "roster"))
	r.require(b, "to", "link")
	extract := setting.Extract{Path: path, Type: r.typeName(b.Get("to")), Unwrap: r.flag(b.Get("unwrap"), false)}
	extract.Link = r.links(b.Get("link"))
	for _, name := range r.oneOrMore(b.Get("after")) {
		extract.After = append(extract.After, r.typeName(name))
	}
	for _, roster := range b.Nested("roster") {
		r.allowOnly(roster, []string{"to", "link", "list"}, nil)
		r.require(roster, "to", "link", "list")
		extract.Roster = &setting.Roster{Type: r.typeName(roster.Get("to")), Link: r.links(roster.Get("link")), List: r.links(roster.Get("list"))}
	}
	for _, name := range r.oneOrMore(b.Get("copy")) {
		extract.Copy = append(extract.Copy, r.typeName(name))
	}
	return extract
}

func (r *reader) links(e syntax.Expr) (links []setting.Link) {
	for _, item := range r.items(e, `{ bucket = "id" }`) {
		if !hclsyntax.ValidIdentifier(item.Name) {
			r.fail(item.Key.Range(), "In %s, %q must be the name of one argument.", e.Arg.Name, item.Name)
		}
		links = append(links, setting.Link{Argument: item.Name, Attribute: r.typeName(item.Value)})
	}
	return links
}

func (r *reader) retype(b *syntax.Block) Step {
	if len(b.Labels) > 0 {
		r.fail(b.Header, `retype takes no label. Write retype { to = "TYPE" }.`)
	}
	r.allowOnly(b, []string{"to", "can_move"}, nil)
	r.require(b, "to")
	retype := Retype{To: r.typeName(b.Get("to")), CanMove: r.flag(b.Get("can_move"), true)}
	return Step{Operation: retype, Title: "changes the type to " + retype.To}
}

// checkSubjects rejects a step that some of the matched blocks cannot take.
func (r *reader) checkSubjects(rule *Rule) {
	if retypes := rule.block.Nested("retype"); len(retypes) > 1 {
		r.fail(retypes[1].Header, "A rule can change the type only once. Keep one retype.")
	}
	isOnlyOfCalls := !slices.ContainsFunc(rule.Match, func(p Pattern) bool { return p.Block != "module" })
	for _, outer := range rule.block.Blocks {
		for _, step := range append([]*syntax.Block{outer}, outer.Blocks...) {
			if !isOnlyOfCalls && (step.Arg("only") != nil || len(step.Labels) == 1 && strings.Contains(step.Labels[0], ".*.")) {
				r.fail(step.Header, `only, and * in a path, are for module calls. Leave it out, or match "module.*".`)
			}
		}
	}
	for _, pattern := range rule.Match {
		for _, retype := range rule.block.Nested("retype") {
			if pattern.Block == "module" || pattern.Block == "provider" {
				r.fail(retype.Header, "A %s block has no type to change. Match resources or data sources.", pattern.Block)
			}
		}
		for _, extract := range rule.block.Nested("extract") {
			if pattern.Block != "resource" {
				r.fail(extract.Header, "extract works on resources, and the rule matches a %s block. Narrow its match.", pattern.Block)
			}
		}
	}
}
