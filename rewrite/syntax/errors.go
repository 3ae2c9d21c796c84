package syntax

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/diag"
)

func (f *File) fault(line int, message string) *diag.Diagnostic {
	return &diag.Diagnostic{Path: f.Path, Line: line, Message: message}
}

const saveAsUTF8 = ", and the engines read only UTF-8. Save it as UTF-8."

// wideEncoding names the encoding of text with more than a byte to a letter.
func wideEncoding(src []byte) string {
	switch head := string(src[:min(len(src), 4)]); {
	case head == "\xff\xfe\x00\x00", head == "\x00\x00\xfe\xff":
		return "UTF-32"
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"):
		return "UTF-16"
	case strings.Count(head, "\x00") == 3:
		return "UTF-32"
	case strings.Count(head, "\x00") == 2:
		return "UTF-16"
	}
	return ""
}

// Undecodable reports whether a search for UTF-8 text could miss what src says.
func Undecodable(src []byte) bool { return wideEncoding(src) != "" || !utf8.Valid(src) }

// EncodingError says why no search of the file can be trusted: it is cut off at
// the size limit, or it is not UTF-8. The engines allow stray bytes in comments.
func (f *File) EncodingError() *diag.Diagnostic {
	if len(f.Src) <= MaxFileSize && !Undecodable(f.Src) {
		return nil
	}
	return f.Check()
}

// encodingErrorIn takes Src, or a copy of it with parts blanked out.
func (f *File) encodingErrorIn(text []byte) *diag.Diagnostic {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			return f.fault(f.Line(at), fmt.Sprintf(
				"byte 0x%02X is not UTF-8: the file may be in Latin-1 or Windows-1252%s", f.Src[at], saveAsUTF8))
		}
		at += size
	}
	return nil
}

// legacyFaults are the parser's complaints about what Terraform 0.11 allowed.
var legacyFaults = map[string]string{
	"Invalid argument name":                "quoted argument names",
	"Attribute redefined":                  "an argument to be set twice",
	"Invalid legacy index syntax":          "indexes such as .0.0",
	"Invalid multi-line string":            "strings over several lines",
	"Invalid single-argument block":        "several arguments on a block's line",
	"Unexpected comma after argument":      "commas between arguments",
	"Argument definition required":         "nested blocks on one line",
	"Argument or block definition require": "dotted argument names",
	"Invalid block definition":             "a brace on the next line",
	"Missing item separator":               "lists without commas",
	"Missing key/value separator":          "blocks inside maps",
}

func (f *File) syntaxError(diags hcl.Diagnostics) *diag.Diagnostic {
	first := diags[0]
	err := &diag.Diagnostic{Path: f.Path}
	if first.Subject != nil {
		err.Line = first.Subject.Start.Line
	}
	detail, _, _ := strings.Cut(strings.ReplaceAll(first.Detail, f.Path+":", "line "), "\n")
	next := "Mend the file and run again."
	for summary, feature := range legacyFaults {
		if strings.HasPrefix(first.Summary, summary) && (summary == "Invalid argument name" || f.looksLegacy()) {
			next = "This looks like Terraform 0.11 syntax, which allowed " + feature + ": run `terraform 0.12upgrade` with Terraform 0.12 first."
		}
	}
	err.Message = fmt.Sprintf("%s. %s %s", first.Summary, detail, next)
	return err
}

// looksLegacy looks for what 0.11 required and later code has no use for.
func (f *File) looksLegacy() bool {
	for line := range bytes.Lines(f.Src) {
		_, value, _ := strings.Cut(string(line), "=")
		value = strings.Trim(value, " \t\r\n[],")
		lone := strings.HasPrefix(value, `"${`) && strings.HasSuffix(value, `}"`) && strings.Count(value, "${") == 1
		if lone || value == `"string"` || value == `"list"` || value == `"map"` {
			return true
		}
	}
	return false
}

// IsLimit reports whether a file was refused for its size or depth.
func IsLimit(d diag.Diagnostic) bool { return d.Message == tooLarge || d.Message == tooDeep }

// Refusal returns the limit that the file is beyond, or nil. It parses nothing.
func (f *File) Refusal() *diag.Diagnostic {
	if sections := f.Sections(); len(sections) == 1 {
		return sections[0].refusal
	}
	return nil
}
