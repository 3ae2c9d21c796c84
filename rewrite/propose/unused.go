package propose

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/transforms"
)

// UnusedFlags returns a warning for each --exclude, --keep and root block that fits nothing, which is how a typo shows.
func (p *Proposer) UnusedFlags(proposal Proposal) []string {
	return slices.Concat(p.unusedExcludes(), p.unusedKeeps(proposal), p.UnmatchedRoots(), p.passedOver())
}

// unusedExcludes looks only at plain paths. A name or a glob may be meant for what comes later.
func (p *Proposer) unusedExcludes() (warnings []string) {
	for _, value := range p.request.Exclude {
		path := strings.TrimRight(filepath.ToSlash(value), "/")
		isPlain := strings.Contains(path, "/") && !strings.ContainsAny(path, `*?[{\`)
		if isPlain && isMissing(path) && isMissing("./"+path) {
			warnings = append(warnings, fmt.Sprintf("--exclude %s excludes nothing: there is no such path. It starts at the working directory, not at PATH.", value))
		}
	}
	return warnings
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, os.ErrNotExist)
}

func (p *Proposer) unusedKeeps(proposal Proposal) (warnings []string) {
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
