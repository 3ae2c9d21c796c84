package script

import (
	"bytes"
	"slices"
	"strings"
)

var (
	dirOperand = onFirstUse(`(?i)(?:\b(?:cd|pushd|set-location|push-location)(?: +(?:/d|-path|--))? +|\bmake\)? -C +|` +
		`\b(?:chdir|cwd|working[-_]?dir(?:ectory)?|terraformdir|dir)["']?(?: *[:=(] *| +(?:[./~])))` +
		`((?:\$\([^)]*\)+|\$\{\{[^}]*\}\}|[^\s;&|),])+)`)
	variablePart = onFirstUse(`\$\([^)]*\)+|\$\{[^}]*\}+|\$[\w@:]+|%[~\w]+%?|\{\{[^}]*\}\}`)
)

// DirsEntered returns the directories in which a script says to run commands, as far
// as they are written out. A variable at the start stands for some directory that is not known.
func DirsEntered(src []byte) (dirs []string) {
	for line := range bytes.Lines(src) {
		if IsComment(line) {
			continue
		}
		for _, match := range dirOperand().FindAllSubmatchIndex(line, -1) {
			start := match[2]
			if strings.IndexByte("./~", line[start-1]) >= 0 { // it only showed that a path follows the space
				start--
			}
			if dir := literalDir(string(line[start:match[3]])); dir != "" && !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func literalDir(operand string) string {
	const variable = "\x00"
	dir := strings.NewReplacer(`"`, "", `'`, "", `\`, "/").Replace(variablePart().ReplaceAllString(operand, variable))
	if rest, is := strings.CutPrefix(dir, variable); is {
		dir = strings.TrimLeft(rest, "/")
	}
	if literal, _, goesOn := strings.Cut(dir, variable); goesOn {
		dir = literal[:strings.LastIndexByte(literal, '/')+1]
	}
	if dir == "-" || dir == "." {
		return ""
	}
	return dir
}
