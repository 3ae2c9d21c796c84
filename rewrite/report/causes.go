package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/internal/group"
)

// detail is one thing to say about a finding.
type detail struct {
	label label
	rewrite.Reason
}

type label string

const (
	problemLabel label = ""
	fixLabel     label = "fix: "
	reasonLabel  label = "why: "
	noteLabel    label = "note: "
)

func (f finding) details() []detail {
	all := []detail{{problemLabel, rewrite.Reason{Text: f.Parts.Problem}}, {fixLabel, rewrite.Reason{Text: f.Parts.Fix}}}
	for _, reason := range f.Parts.Reasons {
		all = append(all, detail{reasonLabel, reason})
	}
	for _, note := range f.Parts.Notes {
		all = append(all, detail{noteLabel, rewrite.Reason{Text: note}})
	}
	return slices.DeleteFunc(all, func(d detail) bool { return d.Text == "" })
}

// causes returns the texts that say why a finding has its grade.
func (f finding) causes() []string {
	if len(f.Parts.Reasons) == 0 {
		return []string{f.Parts.Problem}
	}
	return convert(f.Parts.Reasons, func(r rewrite.Reason) string { return r.Text })
}

// causesOf returns the commonest first.
func causesOf(findings []finding) []named {
	all := group.By(findings, func(f finding) []string { return slices.Compact(f.causes()) })
	slices.SortStableFunc(all, func(a, b named) int { return len(b.Items) - len(a.Items) })
	return all
}

// family is findings of one grade and transform that have the same shared causes.
type family struct {
	findings []finding
	common   []detail // what holds for them all
}

// own returns what the family does not say about one of its findings. A common reason that lies elsewhere for each gives only its place.
func (fam family) own(f finding) (details []detail, places []string) {
	for _, d := range f.details() {
		switch {
		case slices.Contains(fam.common, d):
		case slices.Contains(fam.common, detail{d.label, rewrite.Reason{Text: d.Text}}):
			places = append(places, d.At)
		default:
			details = append(details, d)
		}
	}
	return details, slices.Compact(places)
}

// families groups findings of one grade, each where its first finding stands.
func families(findings []finding) (all []family) {
	isShared := map[string]bool{}
	for _, c := range causesOf(findings) {
		isShared[c.Key] = len(c.Items) > 1
	}
	type key struct{ transform, causes string }
	at := map[key]int{}
	for _, f := range findings {
		shared := slices.DeleteFunc(f.causes(), func(text string) bool { return !isShared[text] })
		k := key{f.Transform, strings.Join(slices.Compact(shared), "\n")}
		if _, known := at[k]; !known || len(shared) == 0 {
			at[k], all = len(all), append(all, family{})
		}
		all[at[k]].findings = append(all[at[k]].findings, f)
	}
	for i := range all {
		all[i].common = commonDetails(all[i].findings)
	}
	return all
}

func commonDetails(findings []finding) []detail {
	common := findings[0].details()
	for _, f := range findings[1:] {
		own := f.details()
		for i, d := range common {
			switch {
			case slices.Contains(own, d):
			case slices.ContainsFunc(own, func(o detail) bool { return o.label == d.label && o.Text == d.Text }):
				common[i].At = ""
			default:
				common[i].Text = ""
			}
		}
		common = slices.Compact(slices.DeleteFunc(common, func(d detail) bool { return d.Text == "" }))
	}
	return common
}

// teller gives only the start of a long text that it has told before. It holds the last full text with each
// start, so that a reader who looks up for the start finds the right text first.
type teller map[string]string

func (told teller) shorten(text string) string {
	const enough = 60
	start := clipWords(text, enough)
	if told[start] == text && len(text) > 2*enough {
		return start + " (as above)"
	}
	told[start] = text
	return text
}

func (told teller) tell(d detail) string {
	return string(d.label) + rewrite.Reason{Text: told.shorten(d.Text), At: d.At}.String()
}

// clipWords is clip at the end of a word, if one ends in time.
func clipWords(text string, limit int) string {
	clipped := clip(text, limit)
	if clipped == text {
		return text
	}
	return cmp.Or(clipped[:strings.LastIndexByte(clipped, ' ')+1], strings.TrimSuffix(clipped, "…")) + "…"
}
