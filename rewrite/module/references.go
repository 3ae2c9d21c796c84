package module

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Ref is a use of something that the module declares or the language provides.
type Ref struct {
	syntax.Expr               // the whole traversal
	Address     string        // var.x, local.x, module.x, data.t.n, t.n, each.value, self, …
	Subject     []syntax.Step // the steps that spell Address
	Rest        []syntax.Step
}

// Root returns the first word of the address.
func (r Ref) Root() string {
	root, _, _ := strings.Cut(r.Address, ".")
	return root
}

// Name returns the last word of the address.
func (r Ref) Name() string { return r.Address[strings.LastIndexByte(r.Address, '.')+1:] }

// IsResource reports whether the address is a managed resource's.
func (r Ref) IsResource() bool {
	switch r.Root() {
	case "var", "local", "module", "data", "ephemeral", "each", "count", "self", "path", "terraform", "tofu":
		return false
	}
	return true
}

// RefAt reads a traversal as a reference. A for variable is none.
func RefAt(e syntax.Expr) (Ref, bool) {
	traversal, ok := e.Node.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return Ref{}, false
	}
	if _, shadowed := e.Binding(); shadowed {
		return Ref{}, false
	}
	return refFrom(e, syntax.Steps(traversal.Traversal))
}

// PathRef reads an expression that is one reference, computed indexes included.
func PathRef(e syntax.Expr) (Ref, bool) {
	root, steps := e.Path()
	if _, ok := RefAt(root); !ok {
		return Ref{}, false
	}
	return refFrom(e.Inner(), steps)
}

func refFrom(e syntax.Expr, steps []syntax.Step) (Ref, bool) {
	length := 2
	switch steps[0].Name {
	case "self":
		length = 1
	case "data", "ephemeral":
		length = 3
	case "resource": // the explicit form of a managed resource's address
		steps = steps[1:]
	}
	if len(steps) < length {
		return Ref{}, false
	}
	ref := Ref{Expr: e, Address: steps[0].Name, Subject: steps[:length], Rest: steps[length:]}
	for _, step := range ref.Subject[1:] {
		if step.Bracket {
			return Ref{}, false
		}
		ref.Address += "." + step.Name
	}
	return ref, true
}

// References yields the references in an expression.
func References(e syntax.Expr) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for inner := range e.All() {
			if ref, ok := RefAt(inner); ok && !yield(ref) {
				return
			}
		}
	}
}

// namesNoValue reports whether an argument's traversals are no references:
// attribute names, provider names, types, and the addresses of old objects.
func namesNoValue(arg *syntax.Arg) bool {
	switch arg.Name {
	case "ignore_changes", "provider", "providers", "type", "iterator", "from":
		return arg.IsStatic()
	}
	return arg.Block.Kind == "moved" || arg.Block.Kind == "required_providers"
}

func blockReferences(b *syntax.Block) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for arg := range b.AllArgs() {
			if namesNoValue(arg) {
				continue
			}
			for ref := range References(arg.Value) {
				if !yield(ref) {
					return
				}
			}
		}
	}
}

type referenceIndex struct {
	uses     map[string][]Ref
	searched map[string]bool
	indexed  map[*syntax.Block]bool
}

// searchesBeforeParsingAll bounds the work on a module with thousands of names,
// where searching the text for each would be quadratic.
const searchesBeforeParsingAll = 32

// search returns the blocks that may hold a word. Callers keep what they learn
// from them, so a block that an earlier search returned may be left out.
func (m *Module) search(word string, searches *int, among func(word string) []*syntax.Section) (found []*syntax.Block) {
	if *searches++; *searches > searchesBeforeParsingAll+1 {
		for _, s := range m.derived.broken {
			if walk.Holds(s.Text(), word) && slices.Contains(among(word), s) {
				m.parse(s)
			}
		}
		return nil
	}
	text := word
	if *searches > searchesBeforeParsingAll {
		text = ""
	}
	for _, s := range among(text) {
		blocks, err := s.Blocks()
		found = append(found, blocks...)
		if err != nil && walk.Holds(s.Text(), word) {
			m.parse(s)
		} else if err != nil {
			m.derived.broken = append(m.derived.broken, s)
		}
	}
	return found
}

// Uses returns the references to a resource or a local, in the configuration
// and in the tests, ordered by place.
func (m *Module) Uses(address string) []Ref {
	index := &m.references
	word, name, _ := strings.Cut(address, ".")
	if word == "local" {
		word = name
	}
	if !index.searched[word] {
		index.searched[word] = true
		everywhere := func(word string) []*syntax.Section {
			return append(m.sectionsWith(word, false), m.sectionsWith(word, true)...)
		}
		for _, b := range m.search(word, &m.derived.useSearches, everywhere) {
			m.indexUses(b)
		}
	}
	uses := index.uses[address]
	slices.SortStableFunc(uses, func(a, b Ref) int {
		return cmp.Or(cmp.Compare(a.File().Path, b.File().Path), cmp.Compare(a.Arg.Range.Start.Byte, b.Arg.Range.Start.Byte))
	})
	return uses
}

func (m *Module) indexUses(b *syntax.Block) {
	index := &m.references
	if index.indexed[b] {
		return
	}
	index.indexed[b] = true
	file := m.File(b.File.Path)
	for ref := range blockReferences(b) {
		ours := true
		if file.Test {
			ref, ours = m.inTest(file, ref)
		}
		if ours {
			index.uses[ref.Address] = append(index.uses[ref.Address], ref)
		}
	}
}

// inTest reads a reference in a test file, which may be about another module
// than the one that runs it, and reports whether it is about m.
func (m *Module) inTest(file *File, ref Ref) (_ Ref, ok bool) {
	dir := file.home
	if run := ref.Arg.Block.Top(); run.Kind == "run" {
		for _, b := range run.Nested("module") {
			dir = m.workspace.localSource(file.home, b.Get("source"))
		}
	}
	for ok = true; ok && dir != "" && ref.Root() == "module" && ref.Arg.IsStatic(); {
		m.visit(func(neighbour func(string) *Module) { dir = neighbour(dir).calleeDir(ref.Address) })
		rest := ref.Rest
		if len(rest) > 0 && rest[0].Bracket {
			rest = rest[1:]
		}
		if ok = len(rest) > 0; ok {
			ref, ok = refFrom(ref.Expr, rest)
		}
	}
	return ref, ok && dir == m.Dir
}

// Local returns the definitions of a local, the one in force last.
func (m *Module) Local(name string) []*syntax.Arg {
	d := &m.derived
	if !d.soughtLocals[name] {
		d.soughtLocals[name] = true
		inLocals := func(word string) []*syntax.Section {
			return slices.DeleteFunc(slices.Clone(m.sectionsOf("locals")), func(s *syntax.Section) bool { return !walk.Holds(s.Text(), word) })
		}
		for _, b := range m.search(name, &d.localSearches, inLocals) {
			if b.Kind == "locals" && !d.seenLocals[b] {
				d.seenLocals[b] = true
				for _, arg := range b.Args {
					d.locals[arg.Name] = append(d.locals[arg.Name], arg)
				}
			}
		}
		position := func(a *syntax.Arg) int { return slices.Index(m.files, m.File(a.Block.File.Path)) }
		slices.SortStableFunc(d.locals[name], func(a, b *syntax.Arg) int { return position(a) - position(b) })
	}
	return d.locals[name]
}

// localValue returns the expression of a local; none if it is not defined.
func (m *Module) localValue(name string) syntax.Expr {
	if defined := m.Local(name); len(defined) > 0 {
		return defined[len(defined)-1].Value
	}
	return syntax.Expr{}
}

// Declares reports whether a reference names something that exists.
func (m *Module) Declares(ref Ref) bool {
	switch ref.Root() {
	case "each", "count", "path", "terraform", "tofu":
		return true
	case "local":
		return m.localValue(ref.Name()).Exists()
	}
	return m.Lookup(ref.Address) != nil
}
