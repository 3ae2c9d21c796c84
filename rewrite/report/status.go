package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/status"
	"github.com/tfmend/tfmend/rewrite/target"
)

func progressOf(d status.Deployment) string {
	switch {
	case d.Unknown != "":
		return "unknown"
	case d.Next.IsLeft():
		return "pending"
	}
	return "done"
}

// Status writes how far each deployment has come, and last the one step to take next.
func (p Printer) Status(report status.Report) error {
	return p.print(func(s *screen) {
		for _, d := range report.Deployments {
			s.deployment(d)
		}
		s.leftOut("", report.LeftOut)
		if report.Scripts != nil {
			s.gap()
			s.line(s.paint(bold, "Scripts that name an old address"))
		}
		for _, m := range report.Scripts {
			s.line("  ", Printable(fmt.Sprintf("%s: %s is now %s", where(m.Path, m.Line), m.Move.From, m.Move.To)))
		}
		for _, problem := range report.Problems {
			s.fault(fault{problem, true})
		}
		s.gap()
		switch {
		case report.Next.IsLeft():
			s.checklist(report.Checklist)
			s.next(report.Next)
		case len(report.Deployments) == 0:
			s.line(s.paint(bold, "No deployment was found."))
		case report.Problems != nil:
		case !report.IsComplete():
			s.line(s.paint(bold, "No step is left in the states that were read."), " See above for what they do not cover.")
		default:
			s.line(s.paint(bold, "The migration is complete: nothing needs the null or the template provider."))
		}
	})
}

// Next writes the step to take next. Its command is the last line.
func (p Printer) Next(step status.Step) error { return p.print(func(s *screen) { s.next(step) }) }

func (s *screen) next(step status.Step) {
	s.line(s.paint(bold, "Next:"), " ", Printable(step.Why))
	if step.Command != "" {
		s.code("  ", Printable(step.Command))
	}
}

// checklist numbers the steps, and says once what neighbours have in common. A lone step needs no list.
func (s *screen) checklist(steps []status.Step) {
	if len(steps) < 2 {
		return
	}
	s.line(s.paint(bold, "Checklist"))
	number := 0
	for i, step := range steps {
		if i == 0 || step.Why != steps[i-1].Why {
			number++
			s.wrapped(fmt.Sprintf("  %d. %s", number, Printable(step.Why)), "     ")
		}
		if step.Command != "" {
			s.code("       ", Printable(step.Command))
		}
	}
	s.gap()
}

func (s *screen) deployment(d status.Deployment) {
	progress := progressOf(d)
	line := s.paint(map[string]style{"unknown": red, "pending": yellow, "done": green}[progress], progress)
	if d.Unknown != "" {
		line += ": " + Printable(d.Unknown)
	}
	s.line(s.paint(bold, Printable(d.Name)+":"), " ", line)
	for _, note := range d.Notes {
		s.line("  ", Printable(note))
	}
	if d.Moves != nil {
		s.line("  ", count(len(d.Moves), "move is", "moves are"), " not applied: ", firstFew(convert(d.Moves, func(m status.Move) string { return m.From.String() })))
	}
	for _, need := range d.Needs {
		var holders []string
		for _, holder := range []struct {
			what   string
			places []string
		}{{"code", need.Code}, {"a declaration", need.Declared}, {"its state", convert(need.State, addr.Absolute.String)}} {
			if len(holder.places) > 0 {
				holders = append(holders, holder.what+" ("+firstFew(holder.places)+")")
			}
		}
		if need.LockFile != "" {
			holders = append(holders, "its lock file")
		}
		s.line("  the ", need.Provider, " provider is held by ", strings.Join(holders, ", "))
	}
}

func firstFew(items []string) string {
	const shown = 2
	text := Printable(strings.Join(items[:min(len(items), shown)], ", "))
	if len(items) > shown {
		text += fmt.Sprintf(" and %d more", len(items)-shown)
	}
	return text
}

// statusVersion rises when a field is removed or changes its meaning. docs/status.md describes each field.
const statusVersion = 1

type jsonStatus struct {
	Version     int              `json:"version"`
	Done        bool             `json:"done"`
	Complete    bool             `json:"complete"`
	Next        *jsonStep        `json:"next"`
	Checklist   []*jsonStep      `json:"checklist"`
	Deployments []jsonDeployment `json:"deployments"`
	LeftOut     []string         `json:"left_out"`
	Scripts     []jsonMention    `json:"scripts"`
	Problems    []jsonProblem    `json:"problems"`
}

type jsonStep struct {
	Why     string `json:"why"`
	Command string `json:"command"`
}

type jsonDeployment struct {
	Name      string     `json:"name"`
	Dir       string     `json:"dir"`
	Workspace string     `json:"workspace"`
	Status    string     `json:"status"`
	Reason    string     `json:"reason,omitempty"`
	Notes     []string   `json:"notes,omitempty"`
	Moves     []jsonMove `json:"moves"`
	Providers []jsonNeed `json:"providers"`
	Next      *jsonStep  `json:"next"`
}

type jsonNeed struct {
	Name     string   `json:"name"`
	Code     []string `json:"code"`
	Declared []string `json:"declared"`
	State    []string `json:"state"`
	LockFile string   `json:"lock_file,omitempty"`
}

// StatusJSON writes the format that docs/status.md describes.
func StatusJSON(w io.Writer, report status.Report) error {
	return encode(w, jsonStatus{
		Version: statusVersion, Done: !report.Next.IsLeft() && report.Problems == nil, Complete: report.IsComplete(), Next: newJSONStep(report.Next),
		Checklist:   convert(report.Checklist, newJSONStep),
		Deployments: convert(report.Deployments, newJSONDeployment),
		LeftOut:     convert(report.LeftOut, func(l target.LeftOut) string { return l.Name }),
		Scripts:     convert(report.Scripts, newJSONMention),
		Problems:    convert(report.Problems, func(d diag.Diagnostic) jsonProblem { return newJSONProblem(fault{d, true}) }),
	})
}

func newJSONStep(step status.Step) *jsonStep {
	if !step.IsLeft() {
		return nil
	}
	return &jsonStep{step.Why, step.Command}
}

func newJSONDeployment(d status.Deployment) jsonDeployment {
	return jsonDeployment{
		Name: d.Name, Dir: slashed(d.Dir), Workspace: d.Workspace, Status: progressOf(d), Reason: d.Unknown, Notes: d.Notes, Next: newJSONStep(d.Next),
		Moves: convert(d.Moves, func(m status.Move) jsonMove { return jsonMove{m.From.String(), m.To.String()} }),
		Providers: convert(d.Needs, func(n status.Need) jsonNeed {
			return jsonNeed{n.Provider, convert(n.Code, slashed), convert(n.Declared, slashed), convert(n.State, addr.Absolute.String), slashed(n.LockFile)}
		}),
	}
}
