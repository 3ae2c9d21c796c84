package report

import (
	"io"

	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/verify"
)

// comparisonVersion rises when a field of verify's JSON goes or changes its meaning.
const comparisonVersion = 1

// Comparison writes the differences between two plans.
func (p Printer) Comparison(c verify.Comparison) error {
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
	Warnings    []jsonWarning    `json:"warnings"`
}

type jsonWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type jsonDifference struct {
	Address    string      `json:"address"`
	Before     plan.Action `json:"before"`
	After      plan.Action `json:"after"`
	Attributes []string    `json:"attributes"`
	Exposes    bool        `json:"exposes,omitempty"`
}

// ComparisonJSON writes the format that docs/verify.md describes.
func ComparisonJSON(w io.Writer, c verify.Comparison) error {
	differences := convert(c.Differences, func(d plan.Difference) jsonDifference {
		return jsonDifference{d.Address, d.Was, d.Action, append([]string{}, d.Attributes...), d.Exposes}
	})
	warnings := convert(c.Warnings, func(w verify.Warning) jsonWarning { return jsonWarning(w) })
	return encode(w, jsonComparison{comparisonVersion, len(differences) == 0, differences, warnings})
}
