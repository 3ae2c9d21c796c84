package config

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Keep names an attribute that must stay in ignore_changes.
type Keep struct {
	Resource  addr.Address // without a name, it stands for every resource of the type
	Attribute addr.Path
	Owner     string // what else sets the attribute; safe inside a comment, and may be empty
}

// ParseKeep reads one value of --keep, such as aws_instance=ami,tags["Patched"].
func ParseKeep(value string) ([]Keep, error) {
	label, list, found := strings.Cut(value, "=")
	if !found {
		return nil, fmt.Errorf("%q names no attributes; write TYPE=ATTRIBUTE[,ATTRIBUTE], such as aws_instance=ami", value)
	}
	resource, err := parseResource(strings.TrimSpace(label))
	if err != nil {
		return nil, err
	}
	var keeps []Keep
	for _, written := range splitAttributes(list) {
		attribute, err := parseAttribute(written)
		if err != nil && strings.Contains(written, "[") && !strings.Contains(written, `"`) {
			return nil, fmt.Errorf("%w; if the shell took the quotes, put the whole value in single quotes", err)
		} else if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(keeps, func(keep Keep) bool { return keep.Attribute.Equal(attribute) }) {
			keeps = append(keeps, Keep{Resource: resource, Attribute: attribute})
		}
	}
	return keeps, nil
}

// splitAttributes splits at the commas outside brackets and quotes.
func splitAttributes(list string) []string {
	var parts []string
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(list); i++ {
		c := list[i]
		switch {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	return append(parts, list[start:])
}

// parseResource reads a resource's address, or a type alone.
func parseResource(text string) (addr.Address, error) {
	resourceType, name, isAddress := strings.Cut(text, ".")
	if !hclsyntax.ValidIdentifier(resourceType) || resourceType == "module" || resourceType == "data" || isAddress && !hclsyntax.ValidIdentifier(name) {
		return addr.Address{}, fmt.Errorf("%q is not a resource type or address; write aws_instance or aws_instance.web, with no module and no index", text)
	}
	return addr.Resource(resourceType, name), nil
}

func parseAttribute(written string) (addr.Path, error) {
	path, ok := addr.ParsePath(written)
	if !ok {
		return nil, fmt.Errorf(`%q is not an attribute; write it as in ignore_changes, such as ami, tags["Patched"] or disk[0].size`, written)
	}
	if path.String() == "all" {
		return nil, fmt.Errorf(`"all" is not an attribute; to leave a resource as it is, put a %s comment above it`, Needle)
	}
	return path, nil
}

func fitsInComment(owner string) bool {
	return !strings.Contains(owner, "*/") && !strings.ContainsFunc(owner, func(r rune) bool { return !unicode.IsGraphic(r) })
}
