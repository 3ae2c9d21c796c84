package schema

import (
	"encoding/json"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
)

// Deprecation is something that a provider's schema marks as deprecated.
type Deprecation struct {
	Path    []string `json:"path,omitempty"` // none for the type itself
	Message string   `json:"message,omitempty"`
}

// DeprecationsKey returns the start of the line with the deprecations of what has a key.
func DeprecationsKey(key string) string { return "deprecated " + key }

var deprecations memo.Map[string, []Deprecation]

// Deprecations returns what is deprecated in the type with a key. What lies in a deprecated block is not listed.
func Deprecations(key string) []Deprecation {
	return deprecations.Get(key, func() (found []Deprecation) {
		decode(DeprecationsKey(key), &found)
		return found
	})
}

// Version returns the version of a provider that the table was made from, or "".
func Version(provider string) string {
	var versions map[string]string
	decode("versions", &versions)
	return versions[provider]
}

func decode[T any](key string, into *T) {
	prefix := key + "\t"
	if text, isThere := strings.CutPrefix(firstLineFrom(prefix), prefix); isThere {
		_ = json.Unmarshal([]byte(text), into) // a test reads every line
	}
}
