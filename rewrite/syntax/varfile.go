package syntax

import "github.com/hashicorp/hcl/v2"

// Assigned reads a variable file of either syntax, and returns where it has the name of each variable that it sets.
func (f *File) Assigned() (names map[string]hcl.Range, isValid bool) {
	names = map[string]hcl.Range{}
	if f.IsJSON() {
		root, fault := f.readJSON()
		if fault != nil || root.Kind != '{' {
			return nil, false
		}
		for _, member := range root.Members {
			names[member.Key.Text] = f.Range(member.Key.Start, member.Key.End)
		}
		return names, true
	}
	body := f.Body()
	if body == nil {
		return nil, false
	}
	for name, attribute := range body.Attributes {
		names[name] = attribute.NameRange
	}
	return names, true
}
