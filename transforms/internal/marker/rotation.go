package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

const keyVaultSecret = "azurerm_key_vault_secret"

// UnwatchedSecrets reports the resources that read a Key Vault secret by its
// versionless_id and watch nothing, so that a rotation plans nothing.
func UnwatchedSecrets(m *module.Module) (found []rewrite.Finding) {
	readers := m.ResourcesWith("versionless_id")
	if len(m.Blocks("locals", "versionless_id")) > 0 {
		readers = m.ResourcesWithAny("versionless_id", "local.")
	}
	for _, r := range readers {
		if len(r.Entries("replace_triggered_by")) > 0 {
			continue
		}
		if at, read := versionlessRead(m, r); at.Exists() {
			found = append(found, rewrite.Manual(at.Range(), "it reads the versionless_id of "+m.OriginOf(read).Address+
				", so a rotation plans nothing; if the service does not fetch new versions itself, run: "+
				"tfmend mark "+shellWord(r.Address)+" --on "+shellWord(versionOf(m, r, read))+" "+shellWord(m.Show(m.Dir))))
		}
	}
	return found
}

// versionlessRead finds the first secret of which r reads the versionless_id and
// nothing that changes with the version: the argument's value, and the read in it or in a local.
func versionlessRead(m *module.Module, r *module.Decl) (at, read syntax.Expr) {
	var found [][2]syntax.Expr
	followed := map[string]bool{}
	for _, b := range r.All {
		for arg := range b.AllArgs() {
			for e := range m.Expand(arg.Value) {
				switch origin := m.OriginOf(e); {
				case origin.Type() != keyVaultSecret || arg.IsStatic():
				case origin.Attribute != "versionless_id":
					followed[origin.Address] = followed[origin.Address] || slices.Contains([]string{"id", "version", "value", "resource_id"}, origin.Attribute)
				case strings.HasSuffix(e.Text(), ".versionless_id"):
					found = append(found, [2]syntax.Expr{arg.Value, e})
				}
			}
		}
	}
	for _, pair := range found {
		if !followed[m.OriginOf(pair[1]).Address] {
			return pair[0], pair[1]
		}
	}
	return at, read
}

// versionOf returns the code for the version of the secret that is read. Where a
// loop variable selects the secret, that is the versions of them all.
func versionOf(m *module.Module, r *module.Decl, read syntax.Expr) string {
	code := strings.TrimSuffix(read.Text(), "versionless_id") + "version"
	if value, err := syntax.Snippet(code, r.Block); err == nil {
		if _, why := Missing(m, r, value); why == "" {
			return code
		}
	}
	secret := m.OriginOf(read).Address
	if d := m.Lookup(secret); d != nil && d.Repetition() != nil {
		return "[for s in " + secret + " : s.version]"
	}
	return secret + ".version"
}

func shellWord(word string) string {
	if strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_-./") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
