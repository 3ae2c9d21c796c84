package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// writeGitHub writes workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(out *bufio.Writer, results []rewrite.Result, options Options) error {
	path := fromRoot(options.Root)
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	annotate := func(level, title, file, position, message string) {
		properties := "title=" + property.Replace(Printable(title))
		if file != "" {
			properties += ",file=" + property.Replace(Printable(path(file))) + position
		}
		writeLine(out, "::", level, " ", properties, "::", data.Replace(message))
	}
	for _, f := range faults(results) {
		position := ""
		if f.Line > 0 {
			position = fmt.Sprintf(",line=%d", f.Line)
		}
		annotate(f.severity("error", "warning"), toolName, f.Path, position, Printable(f.Message))
	}
	for _, f := range locate(results) {
		position := fmt.Sprintf(",line=%d,endLine=%d", f.start.line, f.end.line)
		if f.start.line == f.end.line { // GitHub takes columns on one line only
			position += fmt.Sprintf(",col=%d,endColumn=%d", f.start.column, f.end.column)
		}
		annotate(f.severity("notice", "warning"), toolName+" "+f.label(), f.Place.Path, position, strings.Join(f.description(Printable), "\n"))
	}
	return nil
}
