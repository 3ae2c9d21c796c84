package propose

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
)

// Request says what to look at, and what to do there. It is the flags as typed.
type Request struct {
	Paths         []string // the working directory if empty
	Only, Skip    []string
	With          []string
	Rules         []string // the paths of files with rules
	SafeOnly      bool
	Engine        string // terraform, tofu, the path of either, or "" to infer it
	Keep          []string
	Exclude       []string
	Since         string
	OnlyNew       bool   // leave out the findings that the modules had at Since
	SkipUntracked bool   // the files that git does not track are no part of the change since then
	OwnedBy       string // leave out the findings in files that CODEOWNERS does not give to this owner
	NeedsOwners   bool   // read CODEOWNERS even without OwnedBy
	// WithoutMoved and Verified are as in rewrite.Options.
	WithoutMoved, Verified bool
	// EngineRelease is what the program in Engine says that it is.
	EngineRelease deployment.Release

	// CustomTransform, if set, is the one transform to run.
	CustomTransform *rewrite.Transform
	// GivenRules count as if they stood in a file of Rules.
	GivenRules []rewrite.Transform
	// OneModule makes each path stand for its own directory and none below.
	OneModule bool
	// EditsAround lets a fix change the callers and scripts around the paths, also where no repository holds them.
	EditsAround bool
	// NoPrefilter loads every module, to show that the prefilter drops nothing.
	NoPrefilter bool
	// NoSuppressionWarnings is for a transform that looks at only some resources.
	NoSuppressionWarnings bool
}

// Check returns an error if the flags or the configuration files have a mistake.
func (r Request) Check() error {
	_, _, err := r.settings()
	return err
}

// PathsOrDefault returns the paths, or the working directory if there are none.
func (r Request) PathsOrDefault() []string {
	if len(r.Paths) == 0 {
		return []string{"."}
	}
	return r.Paths
}
