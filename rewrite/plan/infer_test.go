package plan

import (
	"fmt"
	"maps"
	"slices"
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

func TestInfer(t *testing.T) {
	// Each resource is created, unless it is written as a move or with a colon: "a>b", or "a:" for one that stays.
	planned := func(resources ...string) *Plan {
		var changes, declared []string
		for _, written := range resources {
			address, values, _ := strings.Cut(written, " ")
			address, stays := strings.CutSuffix(address, ":")
			if stays || strings.Contains(address, ">") {
				changes = append(changes, entry(address, "no-op", `"before":{},"after":{}`))
			} else {
				changes = append(changes, entry(address, "create", `"after":{`+values+`}`))
			}
			resourceType, name, _ := strings.Cut(address[strings.Index(address, ">")+1:], ".")
			provisioners := map[string]string{"runs": `{"type":"local-exec"}`}[name]
			declared = append(declared, fmt.Sprintf(`{"mode":"managed","type":%q,"name":%q,"provisioners":[%s]}`, resourceType, name, provisioners))
		}
		return parsed(t, `"resource_changes":[`+strings.Join(changes, ",")+`],"configuration":{"root_module":{"resources":[`+strings.Join(declared, ",")+`]}}`)
	}
	for name, c := range map[string]struct {
		before, after *Plan
		want          string // the moves and the markers
	}{
		"by the state":             {planned("old.a:"), planned("old.a>new.b"), "map[new.b:[old.a]] []"},
		"by the name":              {planned(`old.a "v":1`), planned(`new.a "v":2`), "map[new.a:[old.a]] []"},
		"by values, without nulls": {planned(`old.a "v":1`), planned(`new.b "v":1,"more":null`), "map[new.b:[old.a]] []"},
		"other values":             {planned(`old.a "v":1`), planned(`new.b "v":2`), "map[] [new.b]"},
		"values of another type":   {planned(`old.a "v":1`), planned(`new.b "v":"1"`), "map[] [new.b]"},
		"other provisioners":       {planned(`old.a "v":1`), planned(`new.runs "v":1`), "map[] []"},
		"the old one stays":        {planned("old.a"), planned("old.a", "new.a"), "map[] [new.a]"},
		"from another type":        {planned("x.a:"), planned("x.a>new.a"), "map[] [new.a]"},
		"to another type":          {planned("old.a:"), planned("old.a>x.a"), "map[] []"},
		"to one that was there":    {planned("old.a:", "new.b"), planned("old.a>new.b"), "map[] []"},
		"one predecessor for each": {planned("old.a:", "old.b"), planned("old.a>new.b"), "map[new.b:[old.a]] []"},
		"one successor for each":   {planned("old.a:"), planned("old.a>new.b", "new.a"), "map[new.b:[old.a]] [new.a]"},
		"a marker that was there":  {planned("new.a"), planned("new.a"), "map[] []"},
		"without a first plan":     {nil, planned("new.a"), "map[] [new.a]"},
	} {
		allowed := Infer(c.before, c.after, Expected{FromType: "old", ToType: "new", MarkerType: "new"})
		wantEqual(t, name, fmt.Sprint(allowed.Origins, slices.Collect(maps.Keys(allowed.Creates))), c.want)
	}
}
