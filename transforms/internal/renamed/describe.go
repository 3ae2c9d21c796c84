package renamed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// description holds what a block says: for each argument or kind of nested block, the values in it by their path.
type description map[string]map[string]value

// value is the same for two expressions that differ only in layout, and in the names of what was renamed.
type value struct {
	code      string
	text      string // the literal text in it, without what is interpolated
	isLiteral bool
}

// names spells references alike in both versions.
type names struct {
	moves   *module.Moves
	renamed map[addr.Address]addr.Address
	open    map[addr.Address]bool // it left or came, and has no partner yet
}

func (v *versions) newNames() *names {
	n := &names{v.now.Moves(), map[addr.Address]addr.Address{}, map[addr.Address]bool{}}
	for _, sides := range [][]side{v.left, v.came} {
		for _, s := range sides {
			n.open[s.Address] = true
		}
	}
	return n
}

func (n *names) settle(pair Pair) {
	n.renamed[pair.Old.Address] = pair.New.Address
	delete(n.open, pair.Old.Address)
	delete(n.open, pair.New.Address)
}

func (n *names) describeOld(d *module.Decl) description {
	return describe(d, nil, func(address addr.Address) addr.Address {
		if to, isRenamed := n.renamed[address]; isRenamed || n.open[address] {
			return orAnyLike(address, to)
		}
		return n.moves.Destination(address)
	})
}

func (n *names) describeNew(d, call *module.Decl) description {
	return describe(d, call, func(address addr.Address) addr.Address {
		if n.open[address] {
			return orAnyLike(address, addr.Address{})
		}
		return address
	})
}

// orAnyLike returns known, or else one address for all of a type.
func orAnyLike(address, known addr.Address) addr.Address {
	if known.Exists() {
		return known
	}
	if address.Name = "_"; address.Type == move.OldType {
		address.Type = move.NewType
	}
	return address
}

type describer struct {
	description
	call    *module.Decl // that gives the variables their values, or nil
	respell func(addr.Address) addr.Address
}

func describe(d, call *module.Decl, respell func(addr.Address) addr.Address) description {
	w := describer{description{}, call, respell}
	for _, b := range d.All {
		for _, arg := range b.Args {
			name := newSpelling(arg.Name)
			delete(w.description, name) // an override replaces it
			w.expression(name, "", arg.Value)
		}
		w.nested(b, "", "")
	}
	// These say when and in what order the engine acts, and not what the object is.
	delete(w.description, "depends_on")
	delete(w.description, "lifecycle")
	if d.Address.Type == move.OldType || d.Address.Type == move.NewType {
		delete(w.description, "provider")
	}
	return w.description
}

func newSpelling(name string) string {
	if name == move.Renames[0].From {
		return move.Renames[0].To
	}
	return name
}

func (w describer) nested(parent *syntax.Block, top, path string) {
	seen := map[string]int{}
	for _, b := range parent.Blocks {
		name, at := top, fmt.Sprintf("%s/%s%q%d", path, b.Kind, b.Labels, seen[b.Kind])
		seen[b.Kind]++
		if top == "" {
			name = newSpelling(b.Kind)
		}
		if top == "" && b.Kind == "dynamic" && len(b.Labels) == 1 {
			name = b.Labels[0]
		}
		if len(b.Args)+len(b.Blocks) == 0 {
			w.add(name, at, value{})
		}
		for _, arg := range b.Args {
			w.expression(name, at+"/"+arg.Name, arg.Value)
		}
		w.nested(b, name, at)
	}
}

func (w describer) expression(name, path string, e syntax.Expr) {
	e = e.Inner()
	if ref, isRef := module.PathRef(e); isRef && w.call != nil && ref.Address.Kind == addr.KindVariable && len(ref.Rest) == 0 && w.call.Get(ref.Address.Name).Exists() {
		e, w.call = w.call.Get(ref.Address.Name).Inner(), nil
	}
	if function, args := e.Call(); function == "tostring" && len(args) == 1 {
		e = args[0].Inner()
	}
	if items, _ := e.Object(); len(items) > 0 && e.ComputedKeys() == nil {
		for _, item := range items {
			w.expression(name, path+"/"+item.Name, item.Value)
		}
		return
	}
	w.add(name, path, w.valueOf(e))
}

func (w describer) add(name, path string, v value) {
	if w.description[name] == nil {
		w.description[name] = map[string]value{}
	}
	w.description[name][path] = v
}

func (w describer) valueOf(e syntax.Expr) value {
	if literal, isLiteral := e.Literal(); isLiteral && !literal.IsNull() {
		if text, err := convert.Convert(literal, cty.String); err == nil { // providers take 3 and "3" alike
			return value{fmt.Sprintf("%q", text.AsString()), text.AsString(), true}
		}
	}
	var replacements []string
	for ref := range module.References(e) {
		if to := w.respell(ref.Address); to != ref.Address {
			replacements = append(replacements, tokens(ref.Address.String()), tokens(to.String()))
		}
	}
	code := strings.NewReplacer(replacements...).Replace(tokens(e.Text() + "\n"))
	return value{strings.ReplaceAll(code, oldAttribute, newAttribute), literalText(e), false}
}

var oldAttribute, newAttribute = tokens("." + move.Renames[0].From), tokens("." + move.Renames[0].To)

// tokens has a separator on both sides of each token, so that a search finds only whole names.
func tokens(code string) string {
	return "\x00" + strings.TrimRight(syntax.Canonical(code), "\x00") + "\x00"
}

var formatVerb = regexp.MustCompile(`%[^a-z]*[a-z]`)

// literalText returns the fixed parts of a template, or of a call of format that takes no literal.
func literalText(e syntax.Expr) (text string) {
	if function, args := e.Call(); function == "format" && len(args) > 0 && !slices.ContainsFunc(args[1:], isLiteral) {
		text, _ = args[0].StringLiteral()
		return formatVerb.ReplaceAllString(text, "")
	}
	if _, isTemplate := e.Node.(*hclsyntax.TemplateExpr); isTemplate {
		for _, part := range e.Children() {
			fixed, _ := part.StringLiteral()
			text += fixed
		}
	}
	return text
}

func isLiteral(e syntax.Expr) bool {
	_, is := e.Literal()
	return is
}
