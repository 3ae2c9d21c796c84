package propose

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/transforms"
)

// UnusedKeeps returns a warning for each --keep that fits no finding, which is how a typo shows.
func (p *Proposer) UnusedKeeps(proposal Proposal) (warnings []string) {
	var known []string
	for _, result := range proposal.modules {
		for _, item := range result.Items {
			if item.Transform == transforms.IgnoreAll.Name {
				known = append(known, item.Address.Type, item.Address.String())
			}
		}
	}
	for _, value := range p.request.Keep {
		keeps, _ := config.ParseKeep(value) // New has checked it
		if resource := keeps[0].Resource.String(); !slices.Contains(known, resource) {
			warnings = append(warnings, fmt.Sprintf("--keep names %q, which has no ignore_changes = all here.%s", resource, suggest.Hint(resource, known)))
		}
	}
	return warnings
}
