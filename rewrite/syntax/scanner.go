package syntax

import "bytes"

// The limits keep the parser linear and its stack finite.
const (
	// MaxFileSize is the size of the largest file that is read.
	MaxFileSize = 8 << 20
	maxDepth    = 1000
	// The parser joins a template's pieces one by one, copying both the text
	// and the list of pieces each time. This bounds the bytes that it copies.
	maxTemplateCopying = 1 << 31
	bytesPerPiece      = 16

	tooLarge     = "the file is larger than the limit of 8 MiB. Split it, or exclude its directory."
	tooDeep      = "brackets and operators nest deeper than the limit of 1,000 levels. Split the expression into locals."
	tooManyParts = "this string has thousands of nearly empty lines, or is long and has a line break or an escape that is not valid in quotes. The parser would take too long on it. Move it to a file and read it with file() or templatefile()."
	openComment  = "this /* comment is never closed. Close it with */."

	endOfLine = '\n'
)

// scanner follows the lexer's modes over raw bytes, a hundred times faster
// than the lexer, to find where blocks end and to enforce the limits.
type scanner struct {
	src         []byte
	at          int
	unbalanced  bool
	bodies      int // the braces that were opened outside all others
	fault       string
	faultAt     int
	longText    []stretch // in the templates that are too long for the parser
	uncommented []byte    // if set, a copy of src in which comments become zeros
	names       *names    // if set, it hears of each word and string in code

	inValue  bool // a brace that closes nothing ends the value of a block on one line
	nesting  int
	isQuoted bool // the value is a string, or has one right inside its brackets
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWord(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= 0x80
}

func (s *scanner) running() bool { return s.at < len(s.src) && s.fault == "" }

func (s *scanner) next(text string) bool {
	return len(s.src)-s.at >= len(text) && string(s.src[s.at:s.at+len(text)]) == text
}

// skip consumes text if it comes next.
func (s *scanner) skip(text string) bool {
	if !s.next(text) {
		return false
	}
	s.at += len(text)
	return true
}

func (s *scanner) refuse(at int, fault string) {
	if s.fault == "" {
		s.fault, s.faultAt = fault, min(at, len(s.src))
	}
}

func (s *scanner) lineEnd() int {
	if n := bytes.IndexByte(s.src[s.at:], '\n'); n >= 0 {
		return s.at + n
	}
	return len(s.src)
}

func (s *scanner) word() []byte {
	start, at := s.at, s.at
	for at < len(s.src) && (isWord(s.src[at]) || s.src[at] == '-') {
		at++
	}
	s.at = at
	return s.src[start:at]
}

// number keeps an exponent from being read as the start of a name.
func (s *scanner) number() {
	for s.at < len(s.src) && (isDigit(s.src[s.at]) || s.src[s.at] == '.') {
		s.at++
		for _, exponent := range []string{"e", "E", "e-", "E-"} {
			if end := s.at + len(exponent); end < len(s.src) && isDigit(s.src[end]) && s.skip(exponent) {
				break
			}
		}
	}
}

func (s *scanner) skipComment() bool {
	start := s.at
	switch {
	case s.next("#"), s.next("//"):
		s.at = s.lineEnd()
	case s.next("/*"):
		n := bytes.Index(s.src[s.at+2:], []byte("*/"))
		if n < 0 {
			s.refuse(s.at, openComment)
			return true
		}
		s.at += n + 4
	default:
		return false
	}
	if s.uncommented != nil {
		clear(s.uncommented[start:s.at])
	}
	return true
}

func (s *scanner) skipBlank() {
	for s.running() {
		if c := s.src[s.at]; c == ' ' || c == '\t' || c == '\n' || s.next("\r\n") {
			s.at++
		} else if c != '#' && c != '/' || !s.skipComment() {
			return
		}
	}
}

// keyword returns the next word without consuming it.
func (s *scanner) keyword() []byte {
	ahead := scanner{src: s.src, at: s.at}
	ahead.skip("~")
	ahead.skipBlank()
	return ahead.word()
}

// code scans up to and including closer. Operators count as levels, because
// each one deepens the tree as a bracket does.
func (s *scanner) code(closer byte, depth int) { s.items(closer, depth, false) }

// value scans an argument's value, and returns its code.
func (s *scanner) value() []byte {
	start := s.at
	s.inValue = true
	s.code(endOfLine, 0)
	return s.src[start:s.at]
}

func (s *scanner) items(closer byte, depth int, linesSeparate bool) {
	s.nesting++
	defer func() { s.nesting-- }()
	operators := 0
	for s.running() {
		if depth+operators > maxDepth {
			s.refuse(s.at, tooDeep)
			return
		}
		start, c := s.at, s.src[s.at]
		switch {
		case c == ' ':
			s.at++
			continue
		case isDigit(c):
			s.number()
			continue
		case isWord(c):
			if s.word(); s.names != nil {
				s.names.noteWord(s.src, start)
			}
			continue
		case c == '}' && closer == endOfLine && s.inValue:
			return
		case (c == '#' || c == '/') && s.skipComment():
			continue
		case c == '<' && s.heredoc(depth+operators):
			continue
		}
		s.at++
		switch c {
		case closer:
			return
		case ',':
			operators = 0
		case '\n':
			if linesSeparate {
				operators = 0
			}
		case '"':
			s.isQuoted = s.isQuoted || s.nesting <= 2
			if s.template(true, nil, depth+operators); s.names != nil {
				s.names.noteString(s.src[start:s.at])
			}
		case '(':
			s.code(')', depth+operators+1)
		case '[':
			s.code(']', depth+operators+1)
			operators++
		case '{':
			if closer == endOfLine {
				s.bodies++
			}
			s.items('}', depth+operators+1, string(s.keyword()) != "for")
		case ')', ']':
			s.unbalanced = true
		case '}':
			s.unbalanced = true
			if closer != endOfLine {
				s.at-- // the lexer counts braces alone, so this one closes an outer brace
				return
			}
		case '&', '|', '=':
			if s.running() && s.src[s.at] == c {
				s.at++
				operators++
			}
		case '?', '!', '-', '+', '*', '/', '%', '<', '>':
			operators++
		}
	}
	s.unbalanced = s.unbalanced || closer != endOfLine
}

// heredoc scans a heredoc if one starts here.
func (s *scanner) heredoc(depth int) bool {
	if !s.next("<<") {
		return false
	}
	start := s.at
	s.at += len("<<")
	marker := bytes.TrimPrefix(s.word(), []byte("-"))
	if len(marker) == 0 || isDigit(marker[0]) || marker[0] == '-' || !s.next("\n") && !s.next("\r\n") {
		s.at = start
		return false
	}
	s.template(false, marker, depth)
	return true
}

// template scans a quoted string, a heredoc that marker ends, or else all that is left.
func (s *scanner) template(quoted bool, marker []byte, depth int) {
	start, pieces, directives, closed := s.at, int64(1), 0, false
	var stretches []stretch
	form := formOf(quoted, marker)
	textStart, textEnd := s.at, len(s.src)
	if marker != nil {
		textStart = s.lineEnd() + 1
	}
	for !closed && s.running() {
		c := s.src[s.at]
		s.at++
		switch c {
		case '"':
			if quoted {
				textEnd, closed = s.at-1, true
			}
		case '\\':
			if quoted && s.running() {
				s.at++
			}
		case '\n':
			pieces++
			if end := s.lineEnd(); marker != nil && bytes.Equal(bytes.TrimSpace(s.src[s.at:end]), marker) {
				textEnd, s.at, closed = s.at-1, end, true
			}
		case '$', '%':
			pieces += 2
			if s.next("${") && c == '$' || s.next("%{") && c == '%' {
				s.at += 2
			} else if s.next("{") {
				stretches = append(stretches, stretch{textStart, s.at - 1, form})
				s.at++
				if c == '%' {
					directives = max(0, directives+directiveDepth(s.keyword()))
				}
				s.code('}', depth+directives+1)
				textStart = s.at
			}
		}
	}
	if pieces*(int64(s.at-start)+bytesPerPiece*pieces) > maxTemplateCopying {
		s.hide(start, append(stretches, stretch{textStart, max(textStart, textEnd), form}))
	}
	s.unbalanced = s.unbalanced || !closed
}

// hide keeps the plain text of a long template from the parser.
func (s *scanner) hide(start int, stretches []stretch) {
	hidden, joins := hideable(s.src, stretches)
	if joins*bytesPerPiece*(joins+2*int64(len(stretches))) > maxTemplateCopying {
		s.refuse(start, tooManyParts)
	}
	s.longText = append(s.longText, hidden...)
}

func directiveDepth(keyword []byte) int {
	switch string(keyword) {
	case "if", "for":
		return 1
	case "endif", "endfor":
		return -1
	}
	return 0
}

// SkipBlank returns the offset of the first byte from at on that is neither
// white space nor part of a comment.
func SkipBlank(src []byte, at int) int {
	s := scanner{src: src, at: at}
	s.skipBlank()
	return s.at
}
