package replay

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

// question returns the key of an answer, which is the same on any machine.
func (r *Runner) question(d deployment.Deployment, args []string) (string, error) {
	dir, err := filepath.Rel(r.top, d.Dir)
	if err != nil {
		return "", err
	}
	digest, err := r.digest()
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = r.portableArg(arg)
	}
	settings := []string{cmp.Or(d.Workspace, "-")}
	if d.DataDir != "" {
		settings = append(settings, "in "+d.DataDir)
	}
	for _, arg := range d.Args {
		settings = append(settings, r.portableArg(arg))
	}
	return fmt.Sprintf("%s %v files=%s: %s", filepath.ToSlash(dir), settings, digest, strings.Join(words, " ")), err
}

// portableArg replaces the path of a private plan file, which differs on every run.
func (r *Runner) portableArg(arg string) string {
	path := arg[strings.IndexByte(arg, '=')+1:]
	if filepath.IsAbs(path) && !strings.HasPrefix(path, r.top) {
		return strings.TrimSuffix(arg, path) + "PLAN"
	}
	return r.portable(filepath.ToSlash(arg))
}

// planFile returns where a command saves its plan, or "".
func planFile(args []string) string {
	for _, arg := range slices.Backward(args) {
		if path, ok := strings.CutPrefix(arg, "-out="); ok {
			return path
		}
	}
	return ""
}

var configurationSuffixes = []string{".tf", ".tofu", ".tfvars", ".hcl", ".json"}

// digest covers the configuration of the whole tree. Hidden files and directories are the engine's own.
func (r *Runner) digest() (string, error) {
	sum, top := sha256.New(), os.DirFS(r.top)
	_, _ = fmt.Fprintln(sum, r.setups) // a hash takes every write
	err := fs.WalkDir(top, ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, !slices.Contains(configurationSuffixes, filepath.Ext(path)):
			return nil
		}
		content, err := fs.ReadFile(top, path)
		_, _ = fmt.Fprintf(sum, "%q %q\n", path, content)
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:4]), err
}
