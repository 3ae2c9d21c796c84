package plan

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Sink is an argument that a value may end up in, or the value of a root's output.
type Sink struct {
	Of       addr.Absolute
	Argument string
}

// Shows reports whether two plans that agree have compared what a data source gave in the first: each
// instance's result, which any of some attributes holds, stands whole in one of the sinks.
func Shows(before, after *Plan, source addr.Absolute, results []string, sinks []Sink) bool {
	var seen []string
	for _, sink := range sinks {
		seen = append(seen, comparedAt(sink, before, after)...)
	}
	isHidden := func(text string) bool {
		return !slices.ContainsFunc(encodings(text), func(form string) bool {
			return slices.ContainsFunc(seen, func(whole string) bool { return whole == form || form != "" && strings.Contains(whole, form) })
		})
	}
	for _, instance := range before.read[source] {
		if !slices.ContainsFunc(results, func(name string) bool {
			texts := instance.members[name].texts()
			return texts != nil && !slices.ContainsFunc(texts, isHidden)
		}) {
			return false
		}
	}
	return before.read[source] != nil && !before.does(source, Read)
}

// comparedAt returns the known texts that both plans have in a sink.
func comparedAt(sink Sink, before, after *Plan) (texts []string) {
	for _, c := range before.changes {
		switch {
		case c.id != sink.Of || c.inCheck:
		case c.isOutput():
			texts = append(texts, c.planned.texts()...)
		default:
			texts = append(texts, c.planned.members[sink.Argument].texts()...)
		}
	}
	// A data source that is read in the plan has no change, so Compare has not seen it.
	for _, instance := range before.read[sink.Of] {
		argument := instance.members[sink.Argument]
		if slices.ContainsFunc(after.read[sink.Of], func(other value) bool { return other.members[sink.Argument].equal(argument) }) {
			texts = append(texts, argument.texts()...)
		}
	}
	return texts
}

// texts returns the known strings, numbers and bools in a value.
func (v value) texts() (texts []string) {
	if v.isScalar() {
		return []string{v.text}
	}
	for _, member := range v.members {
		texts = append(texts, member.texts()...)
	}
	return texts
}

// encodings returns the forms of a text that change whenever it does, as functions and providers write them.
func encodings(text string) []string {
	raw, inBase64 := []byte(text), base64.StdEncoding.EncodeToString
	quoted, _ := json.Marshal(text) // every string has a JSON form
	digest := sha256.Sum256(raw)
	return []string{
		text, string(quoted[1 : len(quoted)-1]), inBase64(raw), inBase64(digest[:]),
		fmt.Sprintf("%x", digest), fmt.Sprintf("%x", sha512.Sum512(raw)), fmt.Sprintf("%x", sha1.Sum(raw)), fmt.Sprintf("%x", md5.Sum(raw)),
	}
}
