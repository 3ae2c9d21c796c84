// Package shell spells the commands that tfmend suggests, so that a POSIX shell takes each word as it is.
package shell

import "strings"

// Word quotes a word, unless it needs no quotes.
func Word(word string) string {
	if word != "" && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_-./,=") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Line joins the words of a command.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Word(word)
	}
	return strings.Join(quoted, " ")
}
