package driver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/transforms"
)

// warnOfUnusedKeeps names each --keep that fits no finding, which is how a typo shows.
func (p *Proposal) warnOfUnusedKeeps(c Console) {
	var known []string
	for _, result := range p.modules {
		for _, item := range result.Items {
			if resourceType, _, _ := strings.Cut(item.Address, "."); item.Transform == transforms.IgnoreAll.Name {
				known = append(known, resourceType, item.Address)
			}
		}
	}
	for _, value := range p.request.Keep {
		if resource, _, _ := strings.Cut(value, "="); !slices.Contains(known, strings.TrimSpace(resource)) {
			c.Err.Say(fmt.Sprintf("warning: --keep names %q, which has no ignore_changes = all here.%s", resource, suggest.Hint(resource, known)))
		}
	}
}
