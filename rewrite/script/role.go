package script

import (
	"bytes"
	"regexp"
	"sync"
)

// Role says what a command does with an address.
type Role int

// The roles.
const (
	NoArgument   Role = iota // or one of a command that is not known
	Argument                 // of -target, -replace or -exclude, which follow moved blocks, or of a command after a full apply
	StateOperand             // of taint, untaint or state, which know only the address that the state has
	MoveOperand              // of state mv, which takes two addresses of one type
)

const (
	// gap parts two words of a command: in a shell, over a continued line, or in a list of strings.
	gap = `(?:[ \t"',]|\\+["']|\\\r?\n|,\s+)`
	// word is an earlier argument.
	word       = `[^\s|;&<>#` + "`" + `]+`
	modulePart = `(?:module\.[^.\[\s]+(?:\[[^\]]*\])?\.)*$`
)

var (
	// In YAML, a flag's value may be the next item of a list.
	afterFlag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[^\w-])--?(?:target|replace|exclude)(?:=|` + gap + `|\r?\n[ \t]*- )` + gap + `*` + modulePart)
	})
	afterCommand = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[\s"'])(?:taint|untaint|state` + gap + `+(list|show|rm|mv))(?:` + gap + `+` + word + `)*?` + gap + `+` + modulePart)
	})
	betweenOperands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + word + gap + `+` + modulePart) })
)

// roleAfter returns the role of an address that follows a text.
func roleAfter(before []byte) Role {
	command := afterCommand().FindSubmatch(before)
	switch {
	case command != nil && string(command[1]) == "mv":
		return MoveOperand
	case command != nil:
		return StateOperand
	case afterFlag().Match(before):
		return Argument
	}
	return NoArgument
}

// fullApply matches an apply that a shell script always runs, with no flag that could leave a move out.
var fullApply = onFirstUse(`(?m)^(?:terraform|tofu) apply(?: +-(?:auto-approve|no-color|input=false))* *\r?$`)

// endOfFullApply returns the offset from which a script has applied every move, or its length.
func endOfFullApply(src []byte) int {
	at := fullApply().FindIndex(src)
	if at == nil || branches().Match(src[:at[0]]) || bytes.Contains(src, []byte("workspace")) || bytes.Contains(src, []byte("TF_")) {
		return len(src)
	}
	return at[1]
}

var branches = onFirstUse(`(?m)^\s*(?:if|case|for|while)\b|\{\s*$|<<`)

// pairOperands tells the two addresses of each `state mv` of each other.
func pairOperands(src []byte, mentions []Mention) {
	for i := 1; i < len(mentions); i++ {
		first, second := mentions[i-1], mentions[i]
		if first.Role == MoveOperand && second.Role == MoveOperand && betweenOperands().Match(src[first.Start:second.Start]) {
			mentions[i-1].OtherOperand, mentions[i].OtherOperand = &second, &first
		}
	}
}
