package script

import (
	"bytes"
	"slices"
	"strings"
)

// FirstTarget returns the first line of a script that passes -target to an engine, or 0.
func FirstTarget(path string, src []byte) int {
	const flag = "-target"
	if IsProse(path) {
		return 0
	}
	for at := 0; ; at += len(flag) {
		n := bytes.Index(src[at:], []byte(flag))
		if n < 0 {
			return 0
		}
		at += n
		before, after := src[max(0, at-reach):at], bytes.TrimPrefix(src[at+len(flag):], []byte("-file"))
		line := before[bytes.LastIndexByte(before, '\n')+1:]
		line, hasTwoDashes := bytes.CutSuffix(line, []byte("-"))
		isFlag := (len(line) == 0 || strings.IndexByte(" \t\"'=[(,", line[len(line)-1]) >= 0) && bytes.IndexAny(after[:min(1, len(after))], "= \t\"'") == 0
		// Many programs have --target, so that form counts only right after an engine's name.
		if isFlag && !IsComment(line) && (namesEngine(line) || !hasTwoDashes && namesEngine(src)) {
			return 1 + bytes.Count(src[:at], []byte("\n"))
		}
	}
}

func namesEngine(text []byte) bool {
	return slices.ContainsFunc([]string{"terraform", "Terraform", "TERRAFORM", "tofu", "TOFU", "terragrunt", "atlantis", "TF_", " plan ", " apply "},
		func(word string) bool { return bytes.Contains(text, []byte(word)) })
}
