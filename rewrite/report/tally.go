package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/internal/group"
)

// tally counts findings by grade.
type tally [rewrite.GradeManual + 1]int

func (t tally) total() int { return t[0] + t[1] + t[2] }

// String returns text such as "2 safe, 1 manual".
func (t tally) String() string {
	var parts []string
	for grade, n := range t {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, rewrite.Grade(grade)))
		}
	}
	return strings.Join(parts, ", ")
}

func (t tally) cells() []string {
	return []string{strconv.Itoa(t[0]), strconv.Itoa(t[1]), strconv.Itoa(t[2]), strconv.Itoa(t.total())}
}

func tallyOf(findings []finding) (t tally) {
	for _, f := range findings {
		t[f.Grade]++
	}
	return t
}

// named is the findings that share a name or a text.
type named = group.Of[string, finding]

// groupBy returns the groups in order of name.
func groupBy(findings []finding, name func(finding) string) []named {
	groups := group.By(findings, func(f finding) []string { return []string{name(f)} })
	slices.SortFunc(groups, func(a, b named) int { return strings.Compare(a.Key, b.Key) })
	return groups
}

func transformOf(f finding) string { return f.Transform }

func ofGrade(findings []finding, grade rewrite.Grade) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return f.Grade != grade })
}

func applied(findings []finding) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return !f.Applied })
}

// verdict is the sentence that counts the findings. It calls a tree clean only if every file was read.
func verdict(results []rewrite.Result, findings []finding) string {
	sentence := "No findings."
	if slices.ContainsFunc(results, func(r rewrite.Result) bool { return r.HasNotice }) {
		sentence = "There is nothing to fix here, for the reasons in the warnings."
	}
	if len(findings) > 0 {
		sentence = count(len(findings), "finding", "findings") + ": " + tallyOf(findings).String() + "."
	}
	failed := 0
	for _, r := range results {
		failed += min(1, len(r.Problems))
	}
	if failed > 0 {
		sentence += " " + count(failed, "module has an error and is left as it is.", "modules have errors and are left as they are.")
	}
	return sentence
}

// consequences returns what the user must know once the fixes are applied: the engine version that they need, then their advice.
func consequences(findings []finding) []string {
	advice := convert(group.By(applied(findings), func(f finding) []string { return f.Advice }), func(g named) string { return g.Key })
	if sentence := neededEngines(findings); sentence != "" {
		return append([]string{sentence}, advice...)
	}
	return advice
}

// neededEngines returns the sentence that names the oldest engines that run the result, or "" if any does.
func neededEngines(findings []finding) string {
	var needs rewrite.Engines
	for _, f := range applied(findings) {
		needs = rewrite.Engines{Terraform: newer(needs.Terraform, f.Needs.Terraform), OpenTofu: newer(needs.OpenTofu, f.Needs.OpenTofu)}
	}
	var engines []string
	if needs.Terraform != "" {
		engines = append(engines, "Terraform "+needs.Terraform)
	}
	if needs.OpenTofu != "" {
		engines = append(engines, "OpenTofu "+needs.OpenTofu)
	}
	if engines == nil {
		return ""
	}
	return "The result needs " + strings.Join(engines, " or ") + " or newer."
}

func newer(a, b string) string {
	if b == "" || a != "" && constraint.Requires(a, b) {
		return a
	}
	return b
}

func mentions(results []rewrite.Result) (all []rewrite.Mention) {
	for _, r := range results {
		all = append(all, r.Mentions...)
	}
	return all
}

func count(n int, one, many string) string { return strconv.Itoa(n) + " " + plural(n, one, many) }

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
