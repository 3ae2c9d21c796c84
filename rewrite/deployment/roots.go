package deployment

import (
	"cmp"
	"os"
	"path/filepath"
)

// Deployment is one state, with all that it takes to plan it.
type Deployment struct {
	Dir       string
	Name      string // for messages
	Program   string // terraform, tofu, or the path of either
	Workspace string // "" for the one that is selected
	Args      []string
}

// IsRoot reports whether a directory keeps a state, or nothing calls it. Having
// been initialised makes no root of a called module: people run init just to validate.
func (x *Index) IsRoot(dir string) bool { return x.keepsState(dir) || len(x.Calls(dir)) == 0 }

// IsInUse reports whether a root shows any sign of being deployed from here.
func (x *Index) IsInUse(dir string) bool {
	return x.keepsState(dir) || exists(dir, cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"))
}

func (x *Index) keepsState(dir string) bool {
	return exists(dir, "terraform.tfstate") || exists(dir, "terraform.tfstate.d") || x.Module(dir).HasBackend()
}

func exists(dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	_, err := os.Stat(path)
	return err == nil
}
