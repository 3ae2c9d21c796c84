package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// Table counts the findings by grade, for each transform in each group.
func (p Printer) Table(results []rewrite.Result, by Grouping) error {
	return p.print(func(s *screen) {
		findings := locate(results)
		if len(findings) > 0 {
			rows := [][]string{{strings.ToUpper(by.name), "TRANSFORM", "SAFE", "REVIEW", "MANUAL", "TOTAL"}}
			add := func(name string, findings []finding) {
				for _, g := range groupBy(findings, transformOf) {
					rows = append(rows, append([]string{Printable(name), Printable(g.Key)}, tallyOf(g.Items).cells()...))
				}
			}
			groups := by.groups(findings)
			for _, g := range groups {
				add(cmp.Or(g.Key, "(no owner)"), g.Items)
			}
			if len(groups) > 1 {
				add("(all)", findings)
			}
			s.table(rows)
		}
		s.warnings(results)
		s.gap()
		s.line(s.paint(bold, verdict(results, findings)))
	})
}

// table sets two columns of names to the left, and the numbers after them to the right.
func (s *screen) table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], width(cell))
		}
	}
	with := bold
	for _, row := range rows {
		line := padRight(row[0], widths[0]) + "  " + padRight(row[1], widths[1])
		for i := 2; i < len(row); i++ {
			line += fmt.Sprintf("  %*s", widths[i], row[i])
		}
		s.code(s.paint(with, line))
		with = plain
	}
}

// Stat counts the changed lines of each file, as git diff --stat does.
func (p Printer) Stat(results []rewrite.Result) error {
	const maxBar = 40
	type stat struct {
		path           string
		added, removed int
	}
	var stats []stat
	var widest, most, added, removed int
	for _, c := range changes(results) {
		file := stat{path: Printable(slashed(c.Path))}
		file.added, file.removed = patch.Compare(c.Before, c.After).Counts()
		stats = append(stats, file)
		widest, most = max(widest, width(file.path)), max(most, file.added+file.removed)
		added, removed = added+file.added, removed+file.removed
	}
	if len(stats) == 0 {
		return nil
	}
	bar := func(sign string, lines int) string {
		if most > maxBar && lines > 0 {
			lines = max(1, lines*maxBar/most)
		}
		return strings.Repeat(sign, lines)
	}
	return p.print(func(s *screen) {
		for _, file := range stats {
			s.code(" ", padRight(file.path, widest), fmt.Sprintf(" | %*d ", len(strconv.Itoa(most)), file.added+file.removed),
				s.paint(green, bar("+", file.added)), s.paint(red, bar("-", file.removed)))
		}
		s.line(" ", count(len(stats), "file", "files"), " changed, ",
			count(added, "insertion", "insertions"), "(+), ", count(removed, "deletion", "deletions"), "(-)")
	})
}
