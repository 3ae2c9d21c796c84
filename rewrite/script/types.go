package script

import (
	"regexp"
	"strings"
	"sync"
)

func onFirstUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// What stands before a word in a comment, a link or a sentence.
	beforeProse = onFirstUse(`(?i)^\s*(?:/?\*+ |rem |:: |<!--|"""|\W*(?:description|title|summary)["']?\s*[:=])|\s(?:#|//) |://\S*$|` +
		"(?:^|[\\s\"'])(?:an?|the|this|each|every|of|from|with|using|uses) `?$")
	// The rest of a block's header: such code declares a resource of its own.
	afterDeclaredType = onFirstUse(`^\\*"\s+\\*"[^"]+"\s*\{`)
	selectsByType     = onFirstUse(`(?i)grep|awk|sed |select|findstr|match|type\b|contains|startswith`)
)

// namesType reports whether a line of code has a type with no name after it, as a
// script does that picks resources by their type. The type may have DataPrefix.
func namesType(line, resourceType string) bool {
	word, isData := strings.CutPrefix(resourceType, DataPrefix)
	for at := 0; ; {
		n := strings.Index(line[at:], word)
		if n < 0 {
			return false
		}
		before := line[max(0, at+n-reach) : at+n]
		at += n + len(word)
		after := line[at:]
		name := strings.TrimPrefix(after, ".")
		switch {
		case !endsWord(before), strings.IndexFunc(name, isInName) == 0, name != after && opensName(name):
		case afterDeclaredType().MatchString(after), beforeProse().MatchString(before):
		case strings.HasSuffix(before, DataPrefix):
			if isData {
				return true
			}
		// The type of a data source, such as template_file, is also a common name for a variable.
		case !isData || selectsByType().MatchString(before) && strings.IndexAny(before[len(before)-1:], `"'/^|( `) == 0 && namesState(line):
			return true
		}
	}
}

// namesState reports whether a line shows that it is about an engine's state or plan.
func namesState(line string) bool {
	return namesEngine([]byte(line)) || strings.Contains(line, "state") || strings.Contains(line, ".type") || strings.Contains(line, `"type"`)
}

// opensName reports whether a variable or a wildcard stands at the start of a name.
func opensName(name string) bool { return strings.IndexAny(name, "$%{*") == 0 }
