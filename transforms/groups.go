package transforms

import "slices"

// Legacy is the group of the transforms that bring old code to a current engine.
const Legacy = "legacy"

// Groups returns the names of the groups.
func Groups() (groups []string) {
	for _, t := range All {
		if t.Group != "" && !slices.Contains(groups, t.Group) {
			groups = append(groups, t.Group)
		}
	}
	return groups
}

// NamesAndGroups returns every name by which a user can choose transforms.
func NamesAndGroups() []string { return append(Names(), Groups()...) }

// Members returns the names of a group's transforms.
func Members(group string) (names []string) {
	for _, t := range All {
		if t.Group == group {
			names = append(names, t.Name)
		}
	}
	return names
}

// GroupOf returns the group of a transform, or "".
func GroupOf(name string) string {
	for _, t := range All {
		if t.Name == name {
			return t.Group
		}
	}
	return ""
}

// MemberList returns the section that ends a group's page, or "" for a transform.
func MemberList(group string) (markdown string) {
	for _, name := range Members(group) {
		markdown += "- `" + name + "`: " + Summary(name) + "\n"
	}
	if markdown == "" {
		return ""
	}
	return "\n## Transforms\n\n" + markdown
}
