package syntax

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Entry is what the index knows of one argument, at any depth in a top-level block. Its
// lists may hold more than a parse would find, such as a loop's variable, but never less.
type Entry struct {
	Owner addr.Address // the block's, or the local's own; zero in a block that has no address
	In    string       // the kind of the nested block that holds it, or ""
	Name  string
	Uses  []addr.Address
	Calls []string // functions, without their namespace
}

// Index returns the arguments of a section in one scan of its bytes. It
// parses only a section without a plain header, such as a JSON file.
func (s *Section) Index() []Entry {
	if s.Head == nil {
		return s.index.Get(s.parseEntries)
	}
	return s.index.Get(s.scanEntries)
}

// PlainString returns the value of one of the block's own arguments, if that is a string with nothing to decode.
func (s *Section) PlainString(name string) (value string, isPlain bool) {
	if s.Head == nil {
		return "", false
	}
	x := scanner{src: s.Text()}
	x.block(nil, func(in, argument []byte) {
		if code := x.value(); in == nil && string(argument) == name {
			value, isPlain = plainString(code)
			x.at = len(x.src)
		}
	})
	return value, isPlain
}

func plainString(code []byte) (_ string, isPlain bool) {
	rest, isQuoted := bytes.CutPrefix(bytes.TrimSpace(code), []byte(`"`))
	value, rest, isClosed := bytes.Cut(rest, []byte(`"`))
	return string(value), isQuoted && isClosed && !bytes.ContainsAny(value, `\$%`) && SkipBlank(rest, 0) == len(rest)
}

// MayBe reports whether the section may hold a block of a kind.
func (s *Section) MayBe(kind string) bool {
	if s.Head == nil {
		return Needle{Word: kind}.MayBeIn(s.Text())
	}
	return s.Head[0] == kind
}

// Address returns the address in the section's header, if it has one that is written plainly.
func (s *Section) Address() addr.Address {
	if s.Head == nil {
		return addr.Address{}
	}
	return addr.OfBlock(s.Head[0], s.Head[1:])
}

func ownerOf(kind string, labels []string, argument string) addr.Address {
	if kind == "locals" {
		return addr.Local(argument)
	}
	return addr.OfBlock(kind, labels)
}

func (s *Section) scanEntries() (entries []Entry) {
	x := scanner{src: s.Text(), names: &names{}}
	x.block(nil, func(in, name []byte) {
		e := Entry{In: string(in), Name: string(name)}
		e.Owner = ownerOf(s.Head[0], s.Head[1:], e.Name)
		x.names.inQuotesToo = isStatic(cmp.Or(e.In, s.Head[0]), e.Name, in == nil)
		x.value()
		e.Uses, e.Calls = x.names.take()
		entries = append(entries, e)
	})
	return entries
}

// block reads a header and a body, and calls readValue at each argument's value.
// What is neither an argument nor a block counts as a value with no name.
func (s *scanner) block(in []byte, readValue func(in, name []byte)) (isBlock bool) {
	for s.skipBlank(); !s.skip("{"); s.skipBlank() {
		if s.skip(`"`) {
			s.template(true, nil, 0)
		} else if len(s.word()) == 0 {
			return false
		}
	}
	for s.skipBlank(); s.running() && !s.skip("}"); s.skipBlank() {
		start := s.at
		name := s.word()
		if s.skipBlank(); s.skip("=") {
			readValue(in, name)
		} else if !s.block(name, readValue) {
			end := s.at
			for s.at = start; s.running() && s.at <= end && !s.next("}"); {
				readValue(in, nil)
			}
		}
	}
	return true
}

// names collects the references and calls that a scanner passes.
type names struct {
	inQuotesToo bool // the engines read a string here as a reference
	uses        []addr.Address
	calls       []string
}

// take returns what has been collected since it was last called.
func (n *names) take() (uses []addr.Address, calls []string) {
	uses, calls = slices.Clip(n.uses), slices.Clip(n.calls)
	n.uses, n.calls = n.uses[len(uses):], n.calls[len(calls):]
	return uses, calls
}

// noteWord looks at what follows the word at an offset.
func (n *names) noteWord(src []byte, at int) {
	if at > 0 && src[at-1] == '.' {
		return
	}
	ahead := scanner{src: src, at: at}
	first := ahead.word()
	switch ahead.skipBlank(); {
	case ahead.next("("):
		n.calls = append(n.calls, string(first))
	case ahead.next("."), string(first) == addr.Self.Type:
		steps := append(make([]Step, 0, maxSteps), Step{Name: string(first)})
		for ; len(steps) < maxSteps && ahead.skip("."); ahead.skipBlank() {
			ahead.skipBlank()
			steps = append(steps, Step{Name: string(ahead.word())})
		}
		n.notePath(steps)
	}
}

func (n *names) notePath(steps []Step) {
	if address, _, _ := AddressIn(steps); address.Exists() {
		n.uses = append(n.uses, address)
	}
}

func (n *names) noteString(quoted []byte) {
	if n.inQuotesToo {
		code, _ := strconv.Unquote(string(quoted)) // what cannot be unquoted is no reference
		n.inQuotesToo = false
		(&scanner{src: []byte(code), names: n}).code(')', 0)
		n.inQuotesToo = true
	}
}

func (s *Section) parseEntries() (entries []Entry) {
	blocks, _ := s.Blocks() // a section that does not parse holds nothing
	for _, b := range blocks {
		for arg := range b.AllArgs() {
			entry := Entry{Owner: ownerOf(b.Kind, b.Labels, arg.Name), Name: arg.Name}
			if arg.Block != b {
				entry.In = arg.Block.Kind
			}
			entry.Uses, entry.Calls = namesIn(arg.Value)
			entries = append(entries, entry)
		}
	}
	return entries
}

func namesIn(value Expr) (uses []addr.Address, calls []string) {
	var found names
	for e := range value.All() {
		switch n := e.Node.(type) {
		case *hclsyntax.FunctionCallExpr:
			found.calls = append(found.calls, n.Name[strings.LastIndexByte(n.Name, ':')+1:])
		case *hclsyntax.ScopeTraversalExpr:
			found.notePath(Steps(n.Traversal))
		}
	}
	return found.take()
}
