package deployment

import (
	"fmt"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
)

// Release is what an engine's program says that it is. The zero Release is not known, and rules out nothing.
type Release struct {
	Engine  Engine
	Version string
}

// obstacleTo words the release as a pin that rules a feature out, or returns "".
func (r Release) obstacleTo(feature Feature) string {
	floor := feature.floor(r.Engine)
	if r.Version == "" || constraint.Admits(r.Version, floor) {
		return ""
	}
	return fmt.Sprintf("--engine names %s %s, which rules out %[1]s %[3]s and newer", r.Engine.title(), r.Version, floor)
}
