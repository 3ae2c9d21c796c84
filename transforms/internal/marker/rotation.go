package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/shell"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

const keyVaultSecret = "azurerm_key_vault_secret"

// UnwatchedSecrets reports the resources that read a Key Vault secret by its
// versionless_id and watch nothing, so that a rotation plans nothing.
func UnwatchedSecrets(p *rewrite.Pass) (found []rewrite.Finding) {
	readers := p.Module.ResourcesWithAny("versionless_id")
	if len(p.Module.Blocks("locals", "versionless_id")) > 0 {
		readers = p.Module.ResourcesWithAny("versionless_id", "local.")
	}
	for _, r := range readers {
		if len(r.Watched()) > 0 {
			continue
		}
		if at, read := versionlessRead(p, r); at.Exists() {
			found = append(found, rewrite.Manual(at.Range(), "it reads the versionless_id of "+p.Flow.OriginOf(read).Address.String()+
				", so a rotation plans nothing; if the service does not fetch new versions itself, run: "+
				"tfmend mark "+shell.Word(r.Address.String())+" --on "+shell.Word(versionOf(p, r, read))+" "+shell.Word(p.Deployments.Show(p.Module.Dir))))
		}
	}
	return found
}

// versionlessRead finds the first secret of which r reads the versionless_id and
// nothing that changes with the version: the argument's value, and the read in it or in a local.
func versionlessRead(p *rewrite.Pass, r *module.Decl) (at, read syntax.Expr) {
	var found [][2]syntax.Expr
	followed := map[addr.Address]bool{}
	for _, arg := range r.Arguments() {
		for e := range p.Flow.Expand(arg.Value) {
			switch origin := p.Flow.OriginOf(e); {
			case origin.Address.Type != keyVaultSecret || arg.IsStatic():
			case origin.Attribute != "versionless_id":
				followed[origin.Address] = followed[origin.Address] || slices.Contains([]string{"id", "version", "value", "resource_id"}, origin.Attribute)
			case strings.HasSuffix(e.Text(), ".versionless_id"):
				found = append(found, [2]syntax.Expr{arg.Value, e})
			}
		}
	}
	for _, pair := range found {
		if !followed[p.Flow.OriginOf(pair[1]).Address] {
			return pair[0], pair[1]
		}
	}
	return at, read
}

// versionOf returns the code for the version of the secret that is read. Where a
// loop variable selects the secret, that is the versions of them all.
func versionOf(p *rewrite.Pass, r *module.Decl, read syntax.Expr) string {
	code := strings.TrimSuffix(read.Text(), "versionless_id") + "version"
	if value, err := syntax.Snippet(code, r.Block); err == nil {
		if _, why := Missing(p, r, value); why == "" {
			return code
		}
	}
	secret := p.Flow.OriginOf(read).Address
	if d := p.Module.Lookup(secret); d != nil && d.Repetition() != nil {
		return "[for s in " + secret.String() + " : s.version]"
	}
	return secret.String() + ".version"
}
