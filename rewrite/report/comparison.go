package report

import (
	"bufio"
	"io"

	"github.com/tfmend/tfmend/rewrite/plan"
)

// comparisonVersion rises when a field of verify's JSON goes or changes its meaning.
const comparisonVersion = 1

// Comparison is the result of verify.
type Comparison struct {
	Differences []plan.Difference
	Warnings    []Warning
}

// Warning is something that a comparison cannot show.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Comparison writes the differences between two plans.
func (p Printer) Comparison(c Comparison) error {
	return p.print(func(s *screen) {
		if len(c.Differences) == 0 {
			s.line(s.paint(bold, "The plans are the same, apart from moves, new markers and allowed updates."))
		} else {
			s.line(s.paint(bold, "The plans differ in "+count(len(c.Differences), "place:", "places:")))
		}
		for _, d := range c.Differences {
			s.line("  ", Printable(d.String()))
		}
		for _, w := range c.Warnings {
			s.line(s.paint(yellow, "warning:"), " ", w.Message)
		}
	})
}

type jsonComparison struct {
	Version     int              `json:"version"`
	Same        bool             `json:"same"`
	Differences []jsonDifference `json:"differences"`
	Warnings    []Warning        `json:"warnings"`
}

type jsonDifference struct {
	Address    string      `json:"address"`
	Before     plan.Action `json:"before"`
	After      plan.Action `json:"after"`
	Attributes []string    `json:"attributes"`
}

// WriteJSON writes the format that docs/verify.md describes.
func (c Comparison) WriteJSON(w io.Writer) error {
	differences := convert(c.Differences, func(d plan.Difference) jsonDifference {
		return jsonDifference{d.Address, d.Was, d.Action, append([]string{}, d.Attributes...)}
	})
	out := bufio.NewWriter(w)
	if err := encode(out, jsonComparison{comparisonVersion, len(differences) == 0, differences, append([]Warning{}, c.Warnings...)}); err != nil {
		return err
	}
	return out.Flush()
}
