//go:build unix

package proof

import (
	"os"
	"testing"
)

func TestNarrowTakesTheUnionOverALinkedFile(t *testing.T) {
	onEngines(t, "narrow-linked", func(tr *tree) {
		for _, root := range []string{"one", "two"} {
			must(tr.t, os.Symlink("../common/shared.tf.json", tr.path(root+"/shared.tf.json")))
			tr.apply(root, "-var=day=monday")
		}
		tr.run(0, "narrow --yes").lacks("Manual", "Review")
		tr.has("common/shared.tf.json", `["input.a", "input.b"]`)
	})
}
