package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestInferFindsRenamedResourcesByTheirValues(t *testing.T) {
	const n = 3 * maxCandidates
	created := func(resourceType, attribute string, valueOf func(int) int) *Plan {
		var changes, declared []string
		for i := range n {
			name := fmt.Sprint(resourceType, i)
			changes = append(changes, entry(resourceType+"."+name, "create", fmt.Sprintf(`"after":{%q:{"k":"%d"}},"after_unknown":{"id":true}`, attribute, valueOf(i))))
			declared = append(declared, fmt.Sprintf(`{"mode":"managed","type":%q,"name":%q}`, resourceType, name))
		}
		p, err := Parse([]byte(`{"format_version":"1.2","resource_changes":[` + strings.Join(changes, ",") +
			`],"configuration":{"root_module":{"resources":[` + strings.Join(declared, ",") + `]}}}`))
		must(t, err)
		return p
	}
	before := created("old", "triggers", func(i int) int { return i })
	after := created("new", "triggers_replace", func(i int) int { return n - i }) // in reverse, and with no value 0
	renames := []addr.Rename{{FromType: "old", ToType: "new", From: "triggers", To: "triggers_replace"}}
	allowed := Infer(before, after, Expected{FromType: "old", ToType: "new", Renames: renames})
	wantDifferences(t, before, after, allowed, "new.new0: create", "old.old0: the pending create is gone")
}
