package refactor

import "github.com/tfmend/tfmend/rewrite"

// AdviseOnProvider says what to do about a provider that a fix stops using. A lock file lists
// one that is not declared only while the code or a state has it.
func AdviseOnProvider(p *rewrite.Pass, f *rewrite.Finding, provider string) {
	if entries, blocks := p.Module.ProviderDeclarations(provider); len(entries)+len(blocks) > 0 {
		f.Advise("Keep the " + provider + " provider declared until every state has applied the fix: init installs it for as long as a state lists it.")
	} else if script := p.Deployments.ReadOnlyInit(p.Module.Dir); script != "" {
		f.Caution("Once the fix is applied, run `init` and commit the lock file, or `init -lockfile=readonly` in " + script + " fails.")
	} else {
		f.Advise("Once the fix is applied, run `init` and commit the lock file, which then no longer needs the " + provider + " provider.")
	}
}
