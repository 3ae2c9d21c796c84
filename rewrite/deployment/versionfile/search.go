package versionfile

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
)

// lead is what may stand between an engine's name and its version. Any other word,
// as in terraform-docs or TF_VAR_x, shows that the version is something else's.
const lead = `(?i)^(?:\.version>|[-_./:=?@,"'()\[\]{ \t\x{a0}]|versions?|ver|cli|core|bin(?:ary)?|default|value|install|use|env|switch|` +
	`images?|tag|register|toolchains?|channel|releases?|download|pin(?:ned)?|opentofu|terraform)*`

var (
	leadOnly = onFirstUse(lead)
	// The engines' releases are 0.6 to 0.15, and 1.x.
	versionAtStart = onFirstUse(`^(?:[<>=~^!]* *[vV]?(?:1[._](?:\d+|[x*])|0[._](?:1[0-5]|[6-9])\b)(?:[._]\d+|\.[x*])?(?:,? *[<>!]=? *\d[\d.]*)*|(?:latest|min):[^\s"']+)`)
	listGap        = onFirstUse(`^["']?[, ] *["']?`)
	// ${{ matrix.version }}, $VERSION, $(version), << parameters.version >> or *anchor, and what starts its default.
	variableAtStart = onFirstUse(`^(?:\$[{(]*|<<|[*%]) *((?:[\w-]+\.|env:)*)([A-Za-z_][\w-]*)(:[-=]| *\|\| *["']?)?`)
	// What stands before a name that is the subject of its line, as in `name: TF_VERSION` or `[tools.terraform]`.
	beforeSubject   = onFirstUse(`(?i)^\W*(?:(?:name|key)["']?\s*[:=]\s*["']?(?:\w+_|hashicorp/)?|\[[\w.-]*)$`)
	afterFloor      = onFirstUse(`^(?:\+| (?:or|and) (?:higher|newer|later|above|greater|up)\b)`)
	beforeFloor     = onFirstUse(`(?i)(?:\b|_)min(?:imum|imal)?[-_ ]?(?:required[-_ ]?)?$`)
	versionFileName = onFirstUse(`(?i)^\.?(?:open)?(terraform|tf|tofu)[-_.]?version(?:\.txt)?$`)
	ciFile          = onFirstUse(`^/\.(github|gitea|forgejo)/|/(\.gitlab|\.circleci|\.buildkite|\.woodpecker|\.azure-?(devops|pipelines)|\.?ci|\.?pipelines?|\.spacelift)/|` +
		`(gitlab-ci|pipelines?|cloudbuild|buildspec|\.travis|\.drone|\.woodpecker|/action)[^/]*$`)
)

// onFirstUse spares a run that searches no file the compilation.
func onFirstUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// IsCI reports whether a file is a CI system's, and so may run any module of its repository.
// It takes the slash-separated path from the top of the repository, with a leading slash.
func IsCI(name string) bool {
	return strings.HasPrefix(path.Base(name), "Jenkinsfile") || (path.Ext(name) == ".yml" || path.Ext(name) == ".yaml") && ciFile().MatchString(name)
}

var engineWords = []string{"terraform", "Terraform", "TERRAFORM", "tofu", "Tofu", "TOFU", "tf", "Tf", "TF", "/terragrunt:"}

// window bounds what is read around a name, in a file of very long lines.
const window = 200

// Search returns what looks like an engine's version in a text of any format: a
// version that follows an engine's name, stands below it, or is given to a variable that does.
func Search(fileName string, src []byte) []Entry {
	src = bytes.TrimPrefix(src, []byte("\ufeff"))
	s := search{src: src, followed: map[variable]bool{}}
	for _, word := range engineWords {
		isOpenTofu := strings.EqualFold(word, "tofu")
		for at := range textsearch.All(src, word) {
			if s.startsName(at, word) {
				s.readAfter(at, at+len(word), isOpenTofu)
			}
		}
	}
	if match := versionFileName().FindStringSubmatch(fileName); match != nil {
		s.readVersions(0, strings.EqualFold(match[1], "tofu"))
	}
	// A state or a plan records the version that wrote it.
	if s.found == nil || textsearch.Contains(src, `"format_version"`) || textsearch.Contains(src, `"lineage"`) {
		return nil
	}
	slices.SortStableFunc(s.found, func(a, b hit) int { return cmp.Compare(a.at, b.at) })
	var entries []Entry
	line, counted := 1, 0
	for _, h := range slices.Compact(s.found) {
		line, counted = line+bytes.Count(src[counted:h.at], []byte("\n")), h.at
		entries = append(entries, Entry{IsOpenTofu: h.isOpenTofu, Version: h.version, Line: line})
	}
	return entries
}

type search struct {
	src      []byte
	found    []hit
	followed map[variable]bool
}

type hit struct {
	at         int
	version    string
	isOpenTofu bool
}

type variable struct {
	name       string
	isOpenTofu bool
}

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c | ' ') }

// before returns a line up to an offset, and after the rest of it.
func (s *search) before(at int) []byte {
	text := s.src[max(0, at-window):at]
	return text[bytes.LastIndexByte(text, '\n')+1:]
}

func (s *search) after(at int) []byte {
	text, _, _ := bytes.Cut(s.src[at:min(len(s.src), at+window)], []byte("\n"))
	return text
}

// startsName tells an engine's name from the end of another word, and from the suffix .tf.
func (s *search) startsName(at int, word string) bool {
	if at == 0 || word[0] == '/' {
		return true
	}
	last := s.src[at-1]
	if len(word) == len("tf") && last == '.' {
		return false
	}
	return !isLetter(last) || isLower(last) && !isLower(word[0]) || bytes.EqualFold(s.src[max(0, at-len("open")):at], []byte("open"))
}

func isInComment(before []byte) bool {
	code := bytes.TrimLeft(before, " \t@")
	return slices.ContainsFunc([]string{"#", "//", "/*", "* ", "<!--", "REM ", "rem ", ":: "}, func(mark string) bool { return bytes.HasPrefix(code, []byte(mark)) }) ||
		bytes.Contains(code, []byte(" # ")) || bytes.Contains(code, []byte(" // "))
}

// readAfter reads what follows the name that lies between two offsets.
func (s *search) readAfter(start, end int, isOpenTofu bool) {
	before, rest := s.before(start), s.after(end)
	if isInComment(before) {
		return
	}
	gap := leadOnly().Find(rest)
	value := bytes.TrimSpace(rest[len(gap):])
	switch {
	case bytes.HasSuffix(before, []byte("features/")), bytes.HasSuffix(before, []byte("feature/")): // the tag is that of a dev container's feature, and its option the engine's
		options, _, _ := bytes.Cut(s.src[end:min(len(s.src), end+2*window)], []byte("}"))
		if at := bytes.Index(options, []byte(`"version"`)); at >= 0 && (bytes.HasPrefix(rest, []byte(":")) || bytes.HasPrefix(rest, []byte("-asdf"))) {
			s.readLine(end+at, isOpenTofu)
		}
	case bytes.Contains(before, []byte("uses:")) && !bytes.Contains(before, []byte("docker:")), bytes.HasSuffix(before, []byte("circleci/")):
		if bytes.HasSuffix(before, []byte("setup-")) && bytes.HasPrefix(rest, []byte("@")) { // the tag is that of an action
			s.readBelow(start, isOpenTofu, func(depth, _ int) bool { return depth > 0 })
		}
	case len(value) == 0 || value[0] == '#':
		if beforeSubject().Match(before) {
			s.readBelow(start, isOpenTofu, func(depth, _ int) bool { return depth == 0 })
		} else if bytes.ContainsAny(gap, ":=[{") {
			s.readBelow(start, isOpenTofu, func(depth, first int) bool { return depth > 0 && depth == first })
		}
	case bytes.HasSuffix(gap, []byte("@")) && bytes.HasPrefix(value, []byte("sha256:")) && bytes.HasSuffix(before, []byte("/")):
		s.found = append(s.found, hit{end, "@sha256", isOpenTofu})
	case isSentence(s.src[start:end], gap):
	case !isLetter(value[0]) || bytes.IndexByte([]byte("vVlm"), value[0]) >= 0:
		if !mayHoldValue(value) || beforeFloor().Match(before) {
			return
		}
		s.readVersions(end+len(gap), isOpenTofu)
		s.readVariable(end+len(gap), isOpenTofu, bytes.Contains(bytes.ToLower(gap), []byte("ver")))
	}
}

// mayHoldValue spares most lines the regular expressions.
func mayHoldValue(text []byte) bool { return bytes.ContainsAny(text, "01$<*%") }

// isSentence reports whether a name and a version stand as they do in a message: "needs Terraform 1.3".
func isSentence(name, gap []byte) bool {
	words := string(bytes.TrimSpace(gap))
	return !isLower(name[0]) && isLower(name[len(name)-1]) && len(gap) > 0 && gap[0] == ' ' && (words == "" || words == "version")
}

func (s *search) readLine(at int, isOpenTofu bool) {
	at += len(leadOnly().Find(s.after(at)))
	s.readVersions(at, isOpenTofu)
	s.readVariable(at, isOpenTofu, false)
}

// readVersions reads one version, or a list of them.
func (s *search) readVersions(at int, isOpenTofu bool) {
	for {
		version := versionAtStart().Find(s.after(at))
		if version == nil || afterFloor().Match(s.after(at+len(version))) {
			return
		}
		s.found = append(s.found, hit{at, strings.ReplaceAll(string(version), "_", "."), isOpenTofu})
		at += len(version)
		gap := listGap().Find(s.after(at))
		if gap == nil {
			return
		}
		at += len(gap)
	}
}

// readVariable reads the values that the text gives to a variable.
func (s *search) readVariable(at int, isOpenTofu, isVersion bool) {
	match := variableAtStart().FindSubmatch(s.after(at))
	if match == nil {
		return
	}
	owner, v := string(match[1]), variable{string(match[2]), isOpenTofu}
	if len(match[3]) > 0 {
		s.readVersions(at+len(match[0]), isOpenTofu)
	}
	if isVersion && (owner == "vars." || owner == "secrets.") { // it is set in the CI system itself
		s.found = append(s.found, hit{at, "${{ " + owner + v.name + " }}", isOpenTofu})
	}
	if s.followed[v] {
		return
	}
	s.followed[v] = true
	for start := range textsearch.All(s.src, v.name) {
		end := start + len(v.name)
		if (start == 0 || strings.IndexByte(" \t\n\"'&$,{", s.src[start-1]) >= 0) && end < len(s.src) && strings.IndexByte(" \t\r\n\"':=?", s.src[end]) >= 0 {
			s.readAfter(start, end, isOpenTofu)
		}
	}
}

// mostLinesBelow is enough for a matrix, or for an input with its description.
const mostLinesBelow = 20

// readBelow reads the lines of the block that a line opens or is part of. It gives wanted
// how much deeper than that line each is indented, and how much deeper the first was.
func (s *search) readBelow(at int, isOpenTofu bool, wanted func(depth, first int) bool) {
	own, _ := indentOf(s.after(at - len(s.before(at))))
	first := -1
	for range mostLinesBelow {
		length := bytes.IndexByte(s.src[at:], '\n')
		if length < 0 {
			return
		}
		at += length + 1
		line := s.after(at)
		if code := bytes.TrimSpace(line); len(code) == 0 || code[0] == '#' {
			continue
		}
		indent, isItem := indentOf(line)
		depth := indent - own
		if first < 0 {
			first = depth
		}
		if depth < 0 || depth == 0 && (isItem || first > 0 || line[0] == '[') {
			return
		}
		if wanted(depth, first) {
			s.readLine(at, isOpenTofu)
		}
	}
}

// indentOf counts the dash of a list's item as indentation.
func indentOf(line []byte) (indent int, isItem bool) {
	indent = len(line) - len(bytes.TrimLeft(line, " \t-"))
	return indent, bytes.IndexByte(line[:indent], '-') >= 0
}
