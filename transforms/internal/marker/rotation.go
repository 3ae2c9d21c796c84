package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/module/syntax"
)

const keyVaultSecret = "azurerm_key_vault_secret"

// UnwatchedSecrets reports the resources that read a Key Vault secret by its
// versionless_id and watch nothing, so that a rotation plans nothing.
func UnwatchedSecrets(m *module.Module) (found []rewrite.Finding) {
	readers := m.ResourcesWith("versionless_id", keyVaultSecret)
	if len(m.Blocks("locals", "versionless_id", keyVaultSecret)) > 0 {
		readers = m.ResourcesWith("local.")
		readers = append(readers, slices.DeleteFunc(m.ResourcesWith("versionless_id"), func(r *module.Decl) bool { return slices.Contains(readers, r) })...)
	}
	for _, r := range readers {
		if len(r.Entries("replace_triggered_by")) > 0 {
			continue
		}
		if at, secret := versionlessRead(m, r); secret != "" {
			found = append(found, rewrite.Manual(at.Range(), "it reads "+secret+".versionless_id, so a rotation plans nothing; if the service does not fetch new versions itself, run: "+
				"tfmend mark "+shellWord(r.Address)+" --on "+shellWord(secret+".version")+" "+shellWord(m.Show(m.Dir))))
		}
	}
	return found
}

// versionlessRead returns the first secret of which r's arguments read the
// versionless_id and nothing that changes with the version.
func versionlessRead(m *module.Module, r *module.Decl) (at syntax.Expr, secret string) {
	var order []string
	reads, followed := map[string]syntax.Expr{}, map[string]bool{}
	for own := range r.References() {
		if own.Arg.IsStatic() {
			continue
		}
		for e := range m.Expand(ownPath(own)) {
			ref, ok := module.PathRef(e)
			if steps := ref.Attribute(); ok && ref.ResourceType() == keyVaultSecret && len(steps) > 0 {
				instance := ref.Address + spell(ref.File(), ref.Rest[:len(ref.Rest)-len(steps)], nil)
				if _, why := Missing(m, r, ref.Expr); why != "" {
					continue
				}
				if steps[0].Name == "versionless_id" && !reads[instance].Exists() {
					order, reads[instance] = append(order, instance), own.Expr
				}
				followed[instance] = followed[instance] || slices.Contains([]string{"id", "version", "value", "resource_id"}, steps[0].Name)
			}
		}
	}
	for _, instance := range order {
		if !followed[instance] {
			return reads[instance], instance
		}
	}
	return at, ""
}

// ownPath returns the whole path that starts with a reference.
func ownPath(ref module.Ref) syntax.Expr {
	e := ref.Expr
	for parent := e.Parent(); parent.Exists(); parent = e.Parent() {
		if root, _ := parent.Path(); root != ref.Expr {
			break
		}
		e = parent
	}
	return e
}

func shellWord(word string) string {
	if strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_-./") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
