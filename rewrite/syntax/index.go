package syntax

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Entry is what the index knows of a top-level block, or of one local. Its lists
// may hold more than a parse would find, such as a loop's variable, but never less.
type Entry struct {
	Owner addr.Address // zero for a block that has no address
	Uses  []addr.Address
	Calls []string // functions, without their namespace
}

// Argument is an Entry for a single argument, at any depth.
type Argument struct {
	Entry
	In   string // the kind of the nested block that holds it, or ""
	Name string
}

// Arguments scans a section's bytes. It parses only a section without a plain header, such as a JSON file.
func (s *Section) Arguments() []Argument {
	if s.Head == nil {
		return s.parseArguments()
	}
	return s.scanArguments()
}

// Index sums up the Arguments by their owners, once.
func (s *Section) Index() []Entry {
	return s.index.Get(func() (entries []Entry) {
		for _, arg := range s.Arguments() {
			if len(entries) == 0 || entries[len(entries)-1].Owner != arg.Owner {
				entries = append(entries, Entry{Owner: arg.Owner})
			}
			e := &entries[len(entries)-1]
			e.Uses, e.Calls = append(e.Uses, arg.Uses...), append(e.Calls, arg.Calls...)
		}
		return entries
	})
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

func (s *Section) scanArguments() (args []Argument) {
	x := scanner{src: s.Text(), names: &names{}}
	x.block(nil, func(in, name []byte) {
		arg := Argument{In: string(in), Name: string(name)}
		*x.names = names{Entry{Owner: ownerOf(s.Head[0], s.Head[1:], arg.Name)}, isStatic(cmp.Or(arg.In, s.Head[0]), arg.Name, in == nil)}
		x.value()
		arg.Entry = x.names.Entry
		args = append(args, arg)
	})
	return args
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
	Entry
	inQuotesToo bool // the engines read a string here as a reference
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
		n.Calls = append(n.Calls, string(first))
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
		n.Uses = append(n.Uses, address)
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

func (s *Section) parseArguments() (args []Argument) {
	blocks, _ := s.Blocks() // a section that does not parse holds nothing
	for _, b := range blocks {
		for arg := range b.AllArgs() {
			entry := Argument{Entry: namesIn(arg.Value), Name: arg.Name}
			entry.Owner = ownerOf(b.Kind, b.Labels, arg.Name)
			if arg.Block != b {
				entry.In = arg.Block.Kind
			}
			args = append(args, entry)
		}
	}
	return args
}

func namesIn(value Expr) Entry {
	var found names
	for e := range value.All() {
		switch n := e.Node.(type) {
		case *hclsyntax.FunctionCallExpr:
			found.Calls = append(found.Calls, n.Name[strings.LastIndexByte(n.Name, ':')+1:])
		case *hclsyntax.ScopeTraversalExpr:
			found.notePath(Steps(n.Traversal))
		}
	}
	return found.Entry
}
