// Package script finds resource addresses in text that no engine reads: scripts,
// CI files, tests and docs. It reads no file, and knows no module.
package script

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
)

// Mention is an address in such a text.
type Mention struct {
	Path string
	Line int
	addr.Absolute
	Start int // the byte at which the resource's type starts, after any module path
	Role  Role
	// OtherOperand is the second address of a `state mv`, if that is of the same type.
	OtherOperand *Mention
	NameIsOpen   bool   // a variable or a wildcard goes on with the name
	PathIsOpen   bool   // a variable or another string gives some of the module path
	IsType       bool   // the type stands alone, and so for every resource of it
	IsGenerated  bool   // it is in a module's generated list of resources
	Runs         bool   // it is in code, and not in prose or a comment
	Text         string // of the line, for a type that stands alone

	// Dir is the directory that the command names with -chdir, as it is written.
	// ChangesDir says that the command may run in some other directory than the file's.
	Dir        string
	ChangesDir bool
}

// Covers reports whether a line that names a type alone also names another, and so matches a resource of either.
func (m Mention) Covers(resourceType string) bool { return strings.Contains(m.Text, resourceType) }

// Equal reports whether two readings of a file found the same mention.
func (m Mention) Equal(other Mention) bool {
	m.OtherOperand, other.OtherOperand = nil, nil
	return m == other
}

var (
	proseSuffixes  = strings.Fields(".adoc .asciidoc .htm .html .ipynb .markdown .md .mdx .org .rst .txt")
	recordSuffixes = strings.Fields(".backup .diff .dot .drawio .log .patch .snap .svg .tfstate")
)

// IsRecord reports whether a file only records the past, as a state or a log does.
func IsRecord(path string) bool { return slices.Contains(recordSuffixes, filepath.Ext(path)) }

// IsVendoredGo reports whether a file is a copy of a Go library, which names none of the user's resources.
func IsVendoredGo(path string) bool {
	return strings.HasSuffix(path, ".go") && strings.Contains(filepath.ToSlash(path), "/vendor/")
}

// MayRun reports whether a file of this name may hold commands, or addresses for one.
func MayRun(path string) bool {
	name := filepath.Base(path)
	return isPlainText(path) || !IsProse(path) && !slices.Contains(inertNames, name)
}

func isPlainText(path string) bool { return strings.EqualFold(filepath.Ext(path), ".txt") }

var inertNames = strings.Fields(".editorconfig .gitattributes .gitignore .gitkeep CODEOWNERS LICENSE NOTICE")

// listedAddress matches a line that is only an address, as in the file of -target-file or -exclude-file.
var listedAddress = onFirstUse(`^\x{feff}?\s*(?:--?\w+[= ])?["']?(?:[\pL\pN_-]+(?:\[[^\]]*\])?\.)+[\pL\pN_-]+(?:\[[^\]]*\])?["']?\s*$`)

// runs reports whether a line is code, or input for a command.
func runs(path string, line []byte) bool {
	if IsProse(path) {
		return isPlainText(path) && listedAddress().Match(line)
	}
	return !IsComment(line)
}

// IsProse reports whether a file is written for people.
func IsProse(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return slices.Contains(proseSuffixes, filepath.Ext(name)) || slices.Contains([]string{"changelog", "changes", "readme"}, name)
}

// IsComment reports whether a line of a script or of HCL is a comment.
func IsComment(line []byte) bool {
	line = bytes.TrimLeft(line, " \t@\ufeff")
	return bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//"))
}

var (
	modulePath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[^\pL\pN_-])((?:module\.[\pL_][\pL\pN_-]*(?:\[[^\]]*\])?\.)+)$`)
	})
	moduleName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`module\.([^.\[]+)(?:\[[^\]]*\])?\.`) })
	chdirFlag  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-chdir=["']?([^\s"']+)`) })
	dirChange  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(cd|pushd|chdir|cwd|set-location|working[-_]?dir(ectory)?|terraformdir|dir:|terragrunt)\b|\$\(MAKE\) -C`)
	})
	// terraform-docs lists a resource in a row of a table, or in a line of a list.
	generatedDoc = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\|.*\| *resource *\||- .*\(resource\))\s*$`) })
)

// unescape drops the backslashes with which Markdown escapes underscores, and
// regular expressions and shells dots and brackets. It also returns where they stood in the result.
func unescape(line []byte) (text string, dropped []int) {
	plain := make([]byte, 0, len(line))
	for i, c := range line {
		if c == '\\' && i+1 < len(line) && strings.IndexByte("_.[]", line[i+1]) >= 0 {
			dropped = append(dropped, len(plain))
		} else {
			plain = append(plain, c)
		}
	}
	return string(plain), dropped
}

// reach is how far before an address its module path and its -chdir are looked for.
const reach = 400

// DataPrefix stands before the type of a data source.
const DataPrefix = "data."

// modulePrefix stands in the place of a type for module calls.
const modulePrefix = "module"

// Prefix returns what Find takes to find an address: all that stands before its name.
func Prefix(address addr.Address) string {
	return strings.TrimSuffix(address.String(), "."+address.Name)
}

// Find returns the addresses of one resource type in a text, and the lines of code
// that have the type alone. It takes any Prefix for a type.
func Find(path string, src []byte, resourceType string) (found []Mention) {
	tail := resourceType[max(0, strings.LastIndexByte(resourceType, '_')):] // what no escape can break
	if word := strings.TrimPrefix(resourceType, DataPrefix); !textsearch.Contains(src, word) && !textsearch.Contains(src, `\`+tail) {
		return nil
	}
	changesDir := sync.OnceValue(func() bool { return dirChange().Match(src) })
	firstApply := sync.OnceValue(func() int { return endOfFullApply(src) })
	number, end := 0, 0
	for line := range bytes.Lines(src) {
		number, end = number+1, end+len(line)
		if !bytes.Contains(line, []byte(tail)) {
			continue
		}
		text, dropped := unescape(line)
		if resourceType != modulePrefix && !IsProse(path) && !IsComment(line) && namesType(text, resourceType) {
			found = append(found, Mention{Path: path, Line: number, Start: end - len(line), IsType: true, NameIsOpen: true, Runs: true, Text: text})
		}
		for _, m := range inLine(text, resourceType) {
			backslashes, _ := slices.BinarySearch(dropped, m.Start)
			m.Path, m.Line, m.Start = path, number, end-len(line)+m.Start+backslashes
			m.Runs = runs(path, line)
			m.ChangesDir = m.Runs && (IsProse(path) || changesDir()) // a list does not say who reads it
			m.IsGenerated = IsProse(path) && generatedDoc().MatchString(text)
			before := src[max(0, m.Start-reach):m.Start]
			m.PathIsOpen = m.Runs && opensPath(before)
			if m.Runs && !m.NameIsOpen && !m.PathIsOpen && bytes.HasPrefix(src[m.Start:], []byte(m.Address.String())) {
				m.Role = roleAfter(before)
			}
			if m.Role == StateOperand && !m.ChangesDir && filepath.Ext(path) == ".sh" && m.Start > firstApply() {
				m.Role = Argument
			}
			found = append(found, m)
		}
	}
	pairOperands(src, found)
	return found
}

// openEnd matches text that an address goes on from: a dot, a variable or a
// string that is added to, with any quotes between, or the -module flag of taint.
var openEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[.})]|\$\w+|%\w+%|\+\s*|\s-module[= ].*)(?:\\*["']|\\\r?\n)*$`)
})

// opensPath reports whether the address after a text may be in another module than its literal path says.
func opensPath(before []byte) bool {
	text, _ := unescape(before)
	if match := modulePath().FindStringSubmatch(text); match != nil {
		text = strings.TrimSuffix(text, match[1])
	}
	return openEnd().MatchString(text)
}

func inLine(line, resourceType string) (found []Mention) {
	for at := 0; ; {
		n := strings.Index(line[at:], resourceType+".")
		if n < 0 {
			return found
		}
		before := line[max(0, at+n-reach) : at+n]
		start := at + n
		at = start + len(resourceType) + len(".")
		after := strings.TrimLeftFunc(line[at:], isInName)
		m := Mention{Start: start, NameIsOpen: strings.IndexAny(after, "$%{") == 0 || strings.HasPrefix(line[at:], "*")}
		m.Address = addr.Resource(resourceType, line[at:len(line)-len(after)])
		if dataType, isData := strings.CutPrefix(resourceType, DataPrefix); isData {
			m.Address = addr.Data(dataType, m.Name)
		} else if resourceType == modulePrefix {
			m.Address = addr.Module(m.Name)
		}
		if !endsWord(before) || strings.HasSuffix(before, DataPrefix) || m.Name == "" && !m.NameIsOpen {
			continue
		}
		if match := modulePath().FindStringSubmatch(before); match != nil {
			for _, call := range moduleName().FindAllStringSubmatch(match[1], -1) {
				m.Call = m.Call.Child(call[1])
			}
		}
		command := before[strings.LastIndexAny(before, ";&|")+1:]
		if flags := chdirFlag().FindAllStringSubmatch(command, -1); flags != nil {
			m.Dir = flags[len(flags)-1][1]
		}
		found = append(found, m)
	}
}

func isInName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }

// endsWord reports whether a new word starts after a text. One does after an
// escape such as \n, and after the dash in a shell's ${NAME:-default}.
func endsWord(text string) bool {
	last, size := utf8.DecodeLastRuneInString(text)
	return !isInName(last) || strings.HasSuffix(text[:len(text)-size], `\`) || strings.HasSuffix(text, ":-")
}
