package report

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// Table counts the findings by grade, for each transform in each directory
// depth levels below top. Pass the path that was checked, or "." if there were several.
func (p Printer) Table(results []rewrite.Result, top string, depth int) error {
	return p.print(func(s *screen) {
		findings := locate(results)
		if len(findings) > 0 {
			rows := [][]string{{"DIRECTORY", "TRANSFORM", "SAFE", "REVIEW", "MANUAL", "TOTAL"}}
			add := func(dir string, findings []finding) {
				for _, g := range groupBy(findings, transformOf) {
					rows = append(rows, append([]string{Printable(dir), Printable(g.Key)}, tallyOf(g.Items).cells()...))
				}
			}
			dirs := groupBy(findings, func(f finding) string { return ancestorAt(depth, top, f.module.Dir) })
			for _, dir := range dirs {
				add(dir.Key, dir.Items)
			}
			if len(dirs) > 1 {
				add("(all)", findings)
			}
			s.table(rows)
		}
		s.warnings(results)
		s.gap()
		s.line(s.paint(bold, verdict(results, findings)))
	})
}

// ancestorAt returns the directory depth levels below top that holds dir, or dir itself if there is none.
func ancestorAt(depth int, top, dir string) string {
	relative, err := filepath.Rel(top, dir)
	if err != nil || !filepath.IsLocal(relative) {
		return slashed(dir)
	}
	names := strings.Split(relative, string(filepath.Separator))
	return slashed(filepath.Join(top, filepath.Join(names[:min(depth, len(names))]...)))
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
