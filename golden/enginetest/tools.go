package enginetest

import (
	"os"
	"os/exec"
	"testing"
)

const (
	// toolsVariable names the directory that .ci/tools fills. Only its environment sets it.
	toolsVariable = "TFMEND_TEST_TOOLS"
	// noSkipVariable is set by .ci/run, where a skipped test would pass for a proof.
	noSkipVariable = "TFMEND_TEST_NO_SKIP"

	howToLoad = `run . "$(.ci/tools)" in the repository's top directory`
)

// Need skips a test unless the environment from .ci/tools is loaded, and returns
// the directory of the tools. A program that merely is on PATH does not count:
// it may be of any version, and has no providers at hand.
//
// Call it before the first t.Run, so that the test itself shows as skipped.
func Need(t testing.TB, programs ...string) (tools string) {
	t.Helper()
	skip := t.Skip
	if os.Getenv(noSkipVariable) != "" {
		skip = t.Fatal
	}
	tools = os.Getenv(toolsVariable)
	switch {
	case tools == "":
		skip("this test needs the project's test tools; to turn it on, " + howToLoad)
	case testing.Short():
		skip("this test needs the project's test tools; to turn it on, leave out -short")
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%v; to install it, %s", err, howToLoad)
		}
	}
	return tools
}
