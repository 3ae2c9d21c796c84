package main

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/status"
	"github.com/tfmend/tfmend/transforms"
)

// sayKept ends a write with the one command to run next. For a migration that is status, which knows the rest.
func (c console) sayKept(d draft, written propose.Written, options writeOptions) {
	if written.Files == 0 {
		return
	}
	c.out.say("Wrote " + count(written.Files, "file") + ". `tfmend undo` takes this back.")
	migrates := d.proposal.Applies(func(item rewrite.Item) bool { return transforms.IsMigration(item.Transform) })
	upgrades := d.proposal.Applies(func(item rewrite.Item) bool { return item.NeedsUpgrade })
	step := status.AskStep(d.proposer, options.proof.Selection)
	if !migrates || upgrades && !options.verify { // status cannot plan before the upgrade
		step = status.PlanStep(d.proposer, d.proposal, options.proof.Selection, options.verify)
	}
	_ = c.out.printer().Next(step) // as in say
}
