package script

import (
	"regexp"
	"sync"
)

// Role says what a command does with an address.
type Role int

// The roles.
const (
	NoArgument  Role = iota // or one of a command that is not known
	Argument                // of -target, -replace, -exclude, taint, untaint or state
	MoveOperand             // of state mv, which takes two addresses of one type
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
	case command != nil, afterFlag().Match(before):
		return Argument
	}
	return NoArgument
}

// pairOperands tells the two addresses of each `state mv` of each other.
func pairOperands(src []byte, mentions []Mention) {
	for i := 1; i < len(mentions); i++ {
		first, second := mentions[i-1], mentions[i]
		if first.Role == MoveOperand && second.Role == MoveOperand && betweenOperands().Match(src[first.Start:second.Start]) {
			mentions[i-1].OtherOperand, mentions[i].OtherOperand = &second, &first
		}
	}
}
