package syntax

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tfmend/tfmend/rewrite/diag"
)

// JSON is a JSON value with its place. Unlike a decoded map, it keeps the
// order of keys and keys that repeat, as HCL does.
type JSON struct {
	Kind       byte // '{', '[', '"', or 0 for a number, a bool or null
	Start, End int
	Text       string // a string's content
	Key        *JSON  // set on the members of an object
	Parent     *JSON
	Members    []*JSON
}

// Member returns the last member with the given key, or nil.
func (j *JSON) Member(key string) (found *JSON) {
	for _, member := range j.Members {
		if member.Key != nil && member.Key.Text == key {
			found = member
		}
	}
	return found
}

// Root returns the whole document of a parsed JSON file.
func (f *File) Root() *JSON { return f.root }

// jsonReader finds the values in text that is known to be valid.
type jsonReader struct {
	src     []byte
	at      int
	tooDeep bool
}

func (f *File) readJSON() (*JSON, *diag.Diagnostic) {
	if err := f.encodingErrorIn(f.Src); err != nil {
		return nil, err
	}
	start := f.ContentStart()
	var fault *json.SyntaxError
	if errors.As(json.Unmarshal(f.Src[start:], new(json.RawMessage)), &fault) {
		message := "invalid JSON: " + fault.Error() + ". Mend the file and run again."
		if strings.Contains(message, "max depth") {
			message = tooDeep
		}
		return nil, f.fault(f.Line(max(0, start+int(fault.Offset)-1)), message)
	}
	r := jsonReader{src: f.Src, at: start}
	root := r.value(1)
	if r.tooDeep {
		return nil, f.fault(0, tooDeep)
	}
	return root, nil
}

func (r *jsonReader) peek() byte {
	for strings.IndexByte(" \t\r\n,:", r.src[r.at]) >= 0 {
		r.at++
	}
	return r.src[r.at]
}

func (r *jsonReader) value(depth int) *JSON {
	first := r.peek()
	j := &JSON{Kind: first, Start: r.at}
	r.at++
	switch first {
	case '{', '[':
		r.tooDeep = r.tooDeep || depth > maxDepth
		for r.peek() != '}' && r.peek() != ']' {
			var key *JSON
			if first == '{' {
				key = r.value(depth)
			}
			member := r.value(depth + 1)
			member.Key, member.Parent = key, j
			j.Members = append(j.Members, member)
		}
		r.at++
	case '"':
		for ; r.src[r.at] != '"'; r.at++ {
			if r.src[r.at] == '\\' {
				r.at++
			}
		}
		r.at++
		quoted := r.src[j.Start:r.at]
		j.Text = string(quoted[1 : len(quoted)-1])
		if bytes.IndexByte(quoted, '\\') >= 0 {
			_ = json.Unmarshal(quoted, &j.Text) // the whole text has passed
		}
	default:
		j.Kind = 0
		for r.at < len(r.src) && strings.IndexByte(" \t\r\n,]}", r.src[r.at]) < 0 {
			r.at++
		}
	}
	j.End = r.at
	return j
}
