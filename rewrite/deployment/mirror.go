package deployment

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// MirrorDataDir fills an empty directory so that it can stand in for the deployment's data directory after
// some calls have got new paths. That spares an init, which would change the real one and may fetch other code.
func (d Deployment) MirrorDataDir(dir string, renamed map[addr.CallPath]addr.CallPath) error {
	var manifest struct {
		Modules []struct {
			Key, Source, Dir string
			Version          string `json:",omitempty"`
		}
	}
	content, err := os.ReadFile(filepath.Join(d.dataDir(), "modules", "modules.json"))
	if err := errors.Join(err, json.Unmarshal(content, &manifest)); err != nil {
		return err
	}
	for _, installed := range manifest.Modules {
		for from, to := range renamed {
			if rest, isBelow := strings.CutPrefix(installed.Key+".", strings.Join(from.Names(), ".")+"."); isBelow {
				installed.Key = strings.TrimSuffix(strings.Join(to.Names(), ".")+"."+rest, ".")
				manifest.Modules = append(manifest.Modules, installed)
				break
			}
		}
	}
	content, _ = json.Marshal(manifest) // it holds only strings
	entries, err := os.ReadDir(d.dataDir())
	for _, entry := range entries {
		if entry.Name() != "modules" {
			err = errors.Join(err, os.Symlink(filepath.Join(d.dataDir(), entry.Name()), filepath.Join(dir, entry.Name())))
		}
	}
	return errors.Join(err, os.Mkdir(filepath.Join(dir, "modules"), 0o700), os.WriteFile(filepath.Join(dir, "modules", "modules.json"), content, 0o600))
}
