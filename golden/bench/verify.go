package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const smallRoot = `resource "null_resource" "job" {
  triggers = { revision = 1 }
}
`

// verify compares fix --verify with two plain plans of each root, four at a time like its own.
func (b bench) verify(roots int) error {
	top := filepath.Join(b.scratch, fmt.Sprintf("%d-roots", roots))
	for i := range roots {
		dir := filepath.Join(top, fmt.Sprint("root", i))
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(smallRoot), 0o600); err != nil {
			return err
		}
		apply := exec.Command("sh", "-ec", "terraform init; terraform apply -auto-approve")
		apply.Dir = dir
		if out, err := apply.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
	}
	if err := os.Setenv("TFMEND_CACHE_DIR", filepath.Join(b.scratch, "cache")); err != nil {
		return err
	}
	const plans = "ls | xargs -P 4 -I ROOT terraform -chdir=ROOT plan"
	return compare(top,
		command{name: "tfmend fix --verify", args: []string{"sh", "-ec", `"$0" fix --yes --verify; "$0" undo --yes`, b.tfmend}, runs: b.runs},
		command{name: "two plans of each", args: []string{"sh", "-ec", plans + "; " + plans}, runs: b.runs})
}
