package config

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Keep names an attribute that must stay in ignore_changes.
type Keep struct {
	Resource  string // a type, or an address within a module, such as aws_instance.web
	Attribute string // valid HCL in normal form, such as tags["Patched"]
	Owner     string // what else sets the attribute; safe inside a comment, and may be empty
}

// ParseKeep reads one value of --keep, such as aws_instance=ami,tags["Patched"].
func ParseKeep(value string) ([]Keep, error) {
	resource, list, found := strings.Cut(value, "=")
	if !found {
		return nil, fmt.Errorf("%q names no attributes; write TYPE=ATTRIBUTE[,ATTRIBUTE], such as aws_instance=ami", value)
	}
	resource = strings.TrimSpace(resource)
	if err := checkResource(resource); err != nil {
		return nil, err
	}
	var keeps []Keep
	for _, written := range splitAttributes(list) {
		attribute, err := normalAttribute(written)
		if err != nil && strings.Contains(written, "[") && !strings.Contains(written, `"`) {
			return nil, fmt.Errorf("%w; if the shell took the quotes, put the whole value in single quotes", err)
		} else if err != nil {
			return nil, err
		}
		if keep := (Keep{Resource: resource, Attribute: attribute}); !slices.Contains(keeps, keep) {
			keeps = append(keeps, keep)
		}
	}
	return keeps, nil
}

// splitAttributes splits at the commas outside brackets and quotes.
func splitAttributes(list string) []string {
	var parts []string
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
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

func checkResource(resource string) error {
	kind, name, isAddress := strings.Cut(resource, ".")
	if !hclsyntax.ValidIdentifier(kind) || kind == "module" || kind == "data" || isAddress && !hclsyntax.ValidIdentifier(name) {
		return fmt.Errorf("%q is not a resource type or address; write aws_instance or aws_instance.web, with no module and no index", resource)
	}
	return nil
}

// normalAttribute keeps a key's dot or brackets as written: the engine tells them apart.
func normalAttribute(written string) (string, error) {
	traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(written), "", hcl.InitialPos)
	if diagnostics.HasErrors() || slices.ContainsFunc(traversal, isImpossibleIndex) {
		return "", fmt.Errorf(`%q is not an attribute; write it as in ignore_changes, such as ami, tags["Patched"] or disk[0].size`, written)
	}
	normal := string(hclwrite.TokensForTraversal(traversal).Bytes())
	if normal == "all" {
		return "", fmt.Errorf("%q is not an attribute; to leave a resource as it is, put a %s comment above it", normal, Needle)
	}
	return normal, nil
}

func isImpossibleIndex(step hcl.Traverser) bool {
	index, ok := step.(hcl.TraverseIndex)
	if !ok || index.Key.Type() != cty.Number {
		return false
	}
	number := index.Key.AsBigFloat()
	return !number.IsInt() || number.MantExp(nil) > 31
}

func fitsInComment(owner string) bool {
	return !strings.Contains(owner, "*/") && !strings.ContainsFunc(owner, func(r rune) bool { return !unicode.IsGraphic(r) })
}
