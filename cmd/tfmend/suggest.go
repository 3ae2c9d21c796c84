package main

import (
	"fmt"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

// suggestGroup ends a summary with one line, if a group that did not run has work to do.
func (s stream) suggestGroup(proposer *propose.Proposer) {
	item, found := proposer.Suggestion()
	if found {
		s.say(fmt.Sprintf("There is also %s code, such as at %s:%d. Add `--with %[1]s` to migrate it.",
			transforms.GroupOf(item.Transform), item.Place.Path, item.Place.Line()))
	}
}
