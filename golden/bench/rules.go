package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// rules compares diff with runs that have 500 rules which match nothing, and with the whole migration.
func (b bench) rules(tree string) error {
	var text strings.Builder
	for i := range 500 {
		match := fmt.Sprintf("match = \"%s_absent_%d\"", []string{"aws", "azurerm", "google", "data.aws"}[i%4], i)
		if i%10 == 0 {
			match = fmt.Sprintf("match = \"module.*\"\nwhere = { source = \"example/absent-%d/*\" }", i)
		}
		fmt.Fprintf(&text, "rule \"rule-%d\" {\n%s\nmessage = \"old is now new\"\nrename \"old\" { to = \"new\" }\n}\n", i, match)
	}
	file := filepath.Join(b.scratch, "rules.hcl")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		return err
	}
	return compare(tree, b.diff(),
		command{name: "with 500 rules", args: []string{b.tfmend, "diff", "--rules", file}, runs: b.runs},
		command{name: "--with legacy,providers", args: []string{b.tfmend, "diff", "--with", "legacy,providers"}, runs: b.runs})
}
