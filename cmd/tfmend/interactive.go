package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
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
	console
	proposer *propose.Proposer
	offered  propose.Proposal
	answers  map[rewrite.ItemID]bool
	rest     *bool // the answer to every fix from here on
	later    int   // the fixes in the modules that are still to come
}

// choose returns a proposal with the fixes that the user accepts.
func (c console) choose(ctx context.Context, proposer *propose.Proposer, offered propose.Proposal) (propose.Proposal, error) {
	ch := &chooser{console: c, proposer: proposer, offered: offered, answers: map[rewrite.ItemID]bool{}}
	modules := slices.DeleteFunc(offered.Modules(), func(r rewrite.Result) bool { return len(r.Changes) == 0 })
	for _, result := range modules {
		ch.later += ch.countOpen(result)
	}
	for _, result := range modules {
		ch.later -= ch.countOpen(result)
		if ch.rest == nil {
			if err := ch.askAboutModule(ctx, result.Dir); err != nil {
				return offered, err
			}
		}
	}
	return proposer.Revise(offered, propose.Choices{Accepts: ch.accepts}), nil
}

func (ch *chooser) accepts(item rewrite.Item) bool {
	if answer, asked := ch.answers[item.ID]; asked || ch.rest == nil {
		return answer
	}
	return *ch.rest
}

func (ch *chooser) isOpen(item rewrite.Item) bool {
	_, asked := ch.answers[item.ID]
	return !asked && item.Grade != rewrite.GradeManual && (item.Grade == rewrite.GradeSafe || !ch.proposer.Request().SafeOnly)
}

func (ch *chooser) countOpen(result rewrite.Result) (n int) {
	for _, item := range result.Items {
		if ch.isOpen(item) {
			n++
		}
	}
	return n
}

func (ch *chooser) askAboutModule(ctx context.Context, dir string) error {
	preview := func() rewrite.Result {
		return ch.proposer.Preview(ch.offered, dir, propose.Choices{Accepts: ch.accepts})
	}
	for current := preview(); ch.rest == nil; {
		next := slices.IndexFunc(current.Items, ch.isOpen)
		if next < 0 {
			break
		}
		item := current.Items[next]
		ch.answers[item.ID] = true
		with := preview()
		accepted, err := ch.askAbout(ctx, item, current, with)
		if err != nil {
			return err
		}
		ch.answers[item.ID] = accepted
		if accepted {
			current = with
		}
	}
	return nil
}

// askAbout shows what one fix adds to those already accepted.
func (ch *chooser) askAbout(ctx context.Context, item rewrite.Item, without, with rewrite.Result) (bool, error) {
	var step rewrite.Result
	for _, change := range with.Changes {
		if before := without.ChangeOf(change.Path).After; before != nil {
			change.Before = before
		}
		change.Path = ch.proposer.Tree.Show(change.Path)
		if !slices.Equal(change.Before, change.After) {
			step.Changes = append(step.Changes, change)
		}
	}
	if err := ch.out.printer().Diff([]rewrite.Result{step}); err != nil {
		return false, err
	}
	item.Place.Path = ch.proposer.Tree.Show(item.Place.Path)
	if err := ch.out.printer().Finding(rewrite.Result{Items: []rewrite.Item{item}}); err != nil {
		return false, err
	}
	question := fmt.Sprintf("Apply fix %d of %d [y,n,a,q,e,?]?", len(ch.answers), len(ch.answers)+ch.countOpen(with)+ch.later)
	for {
		answer, err := ch.ask(ctx, question)
		if errors.Is(err, io.EOF) {
			answer = "q"
		} else if err != nil {
			return false, err
		}
		switch answer {
		case "y", "yes", "n", "no":
			return answer[0] == 'y', nil
		case "a", "all", "q", "quit":
			ch.rest = new(answer[0] == 'a')
			return *ch.rest, nil
		case "e", "explain":
			all := ch.proposer.Transforms()
			brief := transforms.Brief(all[slices.IndexFunc(all, func(t rewrite.Transform) bool { return t.Name == item.Transform })])
			err = ch.out.printer().Page(brief + "\n`tfmend explain " + item.Transform + "` says more.")
		default:
			_, err = io.WriteString(ch.out, interactiveHelp)
		}
		if err != nil {
			return false, err
		}
	}
}
