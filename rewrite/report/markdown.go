package report

import (
	"bufio"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// GitHub refuses a comment of more than 65,536 characters. These count bytes, which are never fewer.
const (
	maxComment     = 64000 // leaves room for headings, and for a line that a workflow adds
	maxCommentList = 16000 // so that one long list does not crowd out the others
	maxCommentLine = 1000
)

// comment is a pull-request comment that stays within the limit.
type comment struct{ strings.Builder }

func writeMarkdown(out *bufio.Writer, results []rewrite.Result, options Options) error {
	path, findings := fromRoot(options.Root), locate(results)
	entry := func(file string, line int, text string) string {
		if file == "" {
			return "- " + markdownText(text) + "\n"
		}
		return "- " + codeSpan(Printable(where(path(file), line))) + " " + markdownText(text) + "\n"
	}
	ofFindings := func(grade rewrite.Grade) (entries []string) {
		for _, fam := range families(ofGrade(findings, grade)) {
			entries = append(entries, fam.markdown(entry)...)
		}
		return entries
	}
	ofFault := func(f fault) string { return entry(f.Path, f.Line, f.Message) }

	var c comment
	c.WriteString("## " + toolName + "\n\n" + verdict(results, findings) + "\n")
	c.list("\n| Transform | Safe | Review | Manual | Total |\n|---|--:|--:|--:|--:|\n", "",
		convert(groupBy(findings, transformOf), func(g named) string {
			return "| " + strings.ReplaceAll(markdownText(g.Key), "|", `\|`) + " | " + strings.Join(tallyOf(g.Items).cells(), " | ") + " |\n"
		}))
	c.list("", "", convert(consequences(findings), func(sentence string) string { return "\n" + markdownText(sentence) + "\n" }))
	c.list("\n### Review: the next plan may differ\n\n", "", ofFindings(rewrite.GradeReview))
	c.list("\n### Manual: tfmend cannot fix these\n\n", "", ofFindings(rewrite.GradeManual))
	c.list("\n### Errors\n\n", "", convert(problems(results), ofFault))
	c.list("\n### Warnings\n\n", "", convert(warnings(results), ofFault))
	c.list(fold("Safe findings"), foldEnd, ofFindings(rewrite.GradeSafe))
	c.list(fold("Not edited: other files that name an old address"), foldEnd, convert(mentions(results), func(m rewrite.Mention) string {
		return entry(m.Path, m.Line, m.Move.From.String()+" becomes "+m.Move.To.String())
	}))
	if err := c.diffs(reviewFirst(changes(results), findings), path); err != nil {
		return err
	}
	_, err := out.WriteString(c.String())
	return err
}

// markdown returns an entry for each finding. The first also says what they have in common.
func (fam family) markdown(entry func(file string, line int, text string) string) (entries []string) {
	word := func(d detail) string { return markdownText(string(d.label) + d.String()) }
	first := fam.findings[0]
	if len(fam.findings) == 1 {
		text := entry(first.Place.Path, first.start.line, first.headline()+" ("+first.Transform+")")
		for _, note := range first.Notes {
			text += "  - " + markdownText(note) + "\n"
		}
		return []string{text}
	}
	for _, f := range fam.findings {
		own, places := fam.own(f)
		text := "  " + entry(f.Place.Path, f.start.line, f.Address.String()+" ("+f.Transform+") "+seeAlso(places))
		for _, d := range essentials(f, own) {
			text += "    - " + word(d) + "\n"
		}
		entries = append(entries, text)
	}
	// One item holds all that they share, so that the places do not seem to belong to the last part alone.
	shared := convert(essentials(first, fam.common), word)
	entries[0] = "- " + strings.Join(shared, "<br>") + "\n" + entries[0]
	return entries
}

// list writes the entries that fit, and counts the rest.
func (c *comment) list(opening, closing string, entries []string) {
	if len(entries) == 0 {
		return
	}
	c.WriteString(opening)
	limit, omitted := min(maxComment, c.Len()+maxCommentList), 0
	for _, entry := range entries {
		if omitted > 0 || c.Len()+len(entry) > limit { // a place must not follow another cause than its own
			omitted++
		} else {
			c.WriteString(entry)
		}
	}
	if omitted > 0 {
		fmt.Fprintf(&c.Builder, "\nAnd %d more; `tfmend check` lists every finding.\n", omitted)
	}
	c.WriteString(closing)
}

// reviewFirst puts the diffs that need review first, since the last ones may not fit.
func reviewFirst(all []rewrite.Change, findings []finding) []rewrite.Change {
	needsReview, rank := map[rewrite.ItemID]bool{}, map[string]int{}
	for _, f := range ofGrade(findings, rewrite.GradeReview) {
		needsReview[f.ID] = true
	}
	for _, change := range all {
		for _, r := range change.Replacements {
			if slices.ContainsFunc(r.Findings, func(id rewrite.ItemID) bool { return needsReview[id] }) {
				rank[change.Path] = -1
			}
		}
	}
	slices.SortStableFunc(all, func(a, b rewrite.Change) int { return rank[a.Path] - rank[b.Path] })
	return all
}

// diffs writes each file's diff whole or not at all.
func (c *comment) diffs(all []rewrite.Change, path func(string) string) error {
	omitted := 0
	for _, change := range all {
		var hunks strings.Builder
		d := patch.Compare(change.Before, change.After)
		if err := (Printer{Out: &hunks}).print(func(s *screen) { s.hunks(d) }); err != nil {
			return err
		}
		added, removed := d.Counts()
		fence := backticks(hunks.String(), 3)
		title := fmt.Sprintf("<code>%s</code> +%d -%d", html.EscapeString(Printable(path(change.Path))), added, removed)
		if block := fold(title) + fence + "diff\n" + hunks.String() + fence + "\n" + foldEnd; c.Len()+len(block) <= maxComment {
			c.WriteString(block)
		} else {
			omitted++
		}
	}
	if omitted > 0 {
		fmt.Fprintf(&c.Builder, "\n%s not fit; `tfmend diff` prints them all.\n", count(omitted, "diff does", "diffs do"))
	}
	return nil
}

const foldEnd = "\n</details>\n"

func fold(title string) string { return "\n<details><summary>" + title + "</summary>\n\n" }

// markdownText puts each word that is not plain prose into a code span. That is
// the one place where GitHub sees no markup, HTML, link, @mention or #reference.
func markdownText(text string) string {
	words := markdownWord.FindAllString(clip(Printable(text), maxCommentLine), -1)
	for i, word := range words {
		core := strings.TrimRight(word, ".,:;")
		if !isProse(core) && !isCodeSpan.MatchString(word) {
			words[i] = codeSpan(core) + word[len(core):]
		}
	}
	return strings.Join(words, " ")
}

// A code span that a message already has counts as one word, and stays as it is.
const spanPattern = "\\(?`[^`]+`[.,:;)]*"

var (
	markdownWord = regexp.MustCompile(spanPattern + `\S*|\S+`)
	isCodeSpan   = regexp.MustCompile("^" + spanPattern + "$")
)

func isProse(word string) bool {
	isVersion := strings.Trim(word, "0123456789.()") == ""
	return isVersion || !strings.HasPrefix(word, "-") && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`-'"(),=`, r)
	})
}

func codeSpan(text string) string {
	ticks := backticks(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// backticks returns a run that is longer than any in text.
func backticks(text string, least int) string {
	run := 0
	for i := range len(text) {
		if text[i] == '`' {
			run++
			least = max(least, run+1)
		} else {
			run = 0
		}
	}
	return strings.Repeat("`", least)
}
