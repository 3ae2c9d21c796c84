package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/transforms"
)

const interactiveHelp = `y - apply this fix
n - leave it
a - apply this fix and all that remain
q - leave this fix and all that remain, and write those already chosen
e - explain this transform
`

// chooser asks fix by fix. One fix can bring up or do away with another, so
// the module runs again after each answer.
type chooser struct {
	*Proposal
	c       Console
	answers map[fixID]bool
	rest    *bool // the answer to every fix from here on
}

// choose narrows the proposal to the fixes that the user accepts.
func (p *Proposal) choose(ctx context.Context, c Console) error {
	ch := &chooser{Proposal: p, c: c, answers: map[fixID]bool{}}
	p.accepts = func(item rewrite.Item) bool {
		if answer, asked := ch.answers[idOf(item)]; asked || ch.rest == nil {
			return answer
		}
		return *ch.rest
	}
	for i, result := range p.modules {
		if len(result.Changes) == 0 {
			continue
		}
		var err error
		if p.modules[i], err = ch.module(ctx, result.Dir); err != nil {
			return err
		}
	}
	p.reconcile()
	return nil
}

func (ch *chooser) module(ctx context.Context, dir string) (rewrite.Result, error) {
	for current := ch.run(dir); ; {
		next := slices.IndexFunc(current.Items, func(item rewrite.Item) bool {
			_, asked := ch.answers[idOf(item)]
			return !asked && item.Grade != rewrite.GradeManual && (item.Grade == rewrite.GradeSafe || !ch.request.SafeOnly)
		})
		if next < 0 || ch.rest != nil {
			return ch.run(dir), nil
		}
		item := current.Items[next]
		ch.answers[idOf(item)] = true
		with := ch.run(dir)
		accepted, err := ch.askAbout(ctx, item, current, with)
		if err != nil {
			return current, err
		}
		if ch.answers[idOf(item)] = accepted; accepted {
			current = with
		}
	}
}

// askAbout shows what one fix adds to those already accepted.
func (ch *chooser) askAbout(ctx context.Context, item rewrite.Item, without, with rewrite.Result) (bool, error) {
	var step rewrite.Result
	for _, change := range with.Changes {
		if before := contentOf(without, change.Path); before != nil {
			change.Before = before
		}
		if change.Path = ch.tree.Show(change.Path); !slices.Equal(change.Before, change.After) {
			step.Changes = append(step.Changes, change)
		}
	}
	if err := ch.c.Out.printer().Diff([]rewrite.Result{step}); err != nil {
		return false, err
	}
	ch.c.Out.Say(fmt.Sprintf("%s:%d: %s [%s] %s: %s", ch.tree.Show(item.Place.Path), item.Place.Line(), item.Grade, item.Transform, item.Address, item.Message))
	for _, note := range item.Notes {
		ch.c.Out.Say("  note: " + note)
	}
	for {
		answer, err := ch.c.ask(ctx, "Apply this fix [y,n,a,q,e,?]?")
		if errors.Is(err, io.EOF) {
			answer = "q"
		} else if err != nil {
			return false, err
		}
		help := interactiveHelp
		switch answer {
		case "y", "yes", "n", "no":
			return answer[0] == 'y', nil
		case "a", "all", "q", "quit":
			ch.rest = new(answer[0] == 'a')
			return *ch.rest, nil
		case "e", "explain":
			help = transforms.Page(item.Transform)
		}
		if _, err := io.WriteString(ch.c.Out, help); err != nil {
			return false, err
		}
	}
}
