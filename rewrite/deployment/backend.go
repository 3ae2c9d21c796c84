package deployment

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
)

// Deployment is one state, with all that it takes to plan it.
type Deployment struct {
	Root
	Name      string // for messages
	Engine    Engine
	Program   string // terraform, tofu, or the path of either; for a unit, "" leaves the choice to Terragrunt
	Workspace string // "" for the one that is selected
	DataDir   string // "" for the usual one
	Args      []string
	Env       []string // as NAME=VALUE, on top of the environment
}

// At returns the deployment of a root module for which nothing is set.
func At(dir string) Deployment { return Deployment{Root: Root{Dir: dir, ModuleDir: dir}} }

// dataDir returns the directory that init fills.
func (d Deployment) dataDir() string {
	dir := cmp.Or(d.DataDir, os.Getenv("TF_DATA_DIR"), ".terraform")
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(d.Dir, dir)
}

// IsInUse reports whether a root shows any sign of being deployed from here.
func (x *Index) IsInUse(d Deployment) bool {
	return d.IsUnit || hasLocalState(d.Dir) || x.Module(d.Dir).HasBackend() || exists("", d.dataDir())
}

// PredatesLockFile reports whether the last init was that of Terraform 0.13, which noted its providers in the data directory.
func (d Deployment) PredatesLockFile() bool {
	return exists(d.dataDir(), filepath.Join("plugins", "selections.json")) && !exists(d.Dir, lockFile)
}

// initialisedBackend is what init notes about a backend. No value of it is kept.
type initialisedBackend struct {
	Type   string
	Config map[string]json.RawMessage
}

func (d Deployment) initialisedBackend() initialisedBackend {
	var file struct{ Backend initialisedBackend }
	content, _ := os.ReadFile(filepath.Join(d.dataDir(), "terraform.tfstate")) // without it, the plan says to run init
	_ = json.Unmarshal(content, &file)
	return file.Backend
}

// IsInitialised reports whether init has filled the deployment's data directory.
func (d Deployment) IsInitialised() bool { return exists("", d.dataDir()) }

// OtherDataDirs returns the directories in a root that init has filled for
// another backend than those of some of its deployments.
func OtherDataDirs(known []Deployment) (names []string) {
	var backends []initialisedBackend
	for _, d := range known {
		backends = append(backends, d.initialisedBackend())
	}
	d := known[0]
	files, _ := fs.Glob(os.DirFS(d.Dir), "*/terraform.tfstate") // the pattern is valid
	for _, file := range files {
		d.DataDir = path.Dir(file)
		backend := d.initialisedBackend()
		if backend.Type != "" && !slices.ContainsFunc(backends, func(b initialisedBackend) bool { return reflect.DeepEqual(b, backend) }) {
			names, backends = append(names, d.DataDir), append(backends, backend)
		}
	}
	return names
}

// PlansRemotely reports whether a plan would become a run on a server.
func (x *Index) PlansRemotely(d Deployment) bool {
	if os.Getenv("TF_FORCE_LOCAL_BACKEND") != "" {
		return false
	}
	types := []string{d.initialisedBackend().Type}
	for _, b := range x.Module(d.ModuleDir).Backends() {
		types = slices.Concat(types, []string{b.Kind}, b.Labels)
	}
	unit := x.units().byDir[d.Dir]
	return slices.Contains(types, "cloud") || slices.Contains(types, "remote") || d.IsUnit && unit.mayRunRemotely
}

// LocalWorkspaces returns the workspaces of a root that has no backend block, whose
// states lie beside it. That saves starting an engine. For any other root it returns nil.
func (x *Index) LocalWorkspaces(d Deployment) []string {
	if d.IsUnit || x.Module(d.Dir).HasBackend() || len(x.Module(d.Dir).FaultsIn("terraform")) > 0 {
		return nil
	}
	names := []string{DefaultWorkspace}
	entries, _ := os.ReadDir(filepath.Join(d.Dir, "terraform.tfstate.d")) // there is none until a second workspace is made
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != DefaultWorkspace {
			names = append(names, entry.Name())
		}
	}
	return names
}

// DefaultWorkspace is the one that most backends have, used or not.
const DefaultWorkspace = "default"
