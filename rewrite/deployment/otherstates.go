package deployment

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// OtherStates says why a root or a unit may have states that its deployments do not reach, as
// clauses with the next step. A root has no others only if its code names the one that init has noted.
func (x *Index) OtherStates(known []Deployment) (signs []string) {
	d := known[0]
	if d.IsUnit {
		if unit := x.UnitIn(d.Dir); unit != nil && unit.choosesStateByEnvironment {
			return []string{"the environment chooses its state, so only the one for this environment was planned or read. Run again with each other"}
		}
		return nil
	}
	if sign := x.otherBackend(d); sign != "" && !slices.ContainsFunc(known, func(d Deployment) bool { return d.DataDir != "" }) {
		signs = append(signs, sign+", so only the initialised backend was planned or read. Give each other one a root block with a data_dir")
	}
	if files := x.otherStateFiles(known); len(files) > 0 {
		signs = append(signs, "no deployment has the state in "+strings.Join(files, " or ")+". Give it a root block with a data_dir, or delete a file that is no longer used")
	}
	if flags := x.flagsFor(d.Dir, "state"); flags != nil {
		signs = append(signs, x.place(flags[0].path, flags[0].line)+" may give the engine another state with -state. Give that state a root block with a data_dir")
	}
	return signs
}

// backendFiles are the usual names of a file for -backend-config, and of one that is copied over backend.tf.
var backendFiles = []string{"*.tfbackend", "*backend*.{conf,config,hcl,tfvars}", "backend.tf.{dev,prod,stag,test,qa}*"}

// otherBackend names a sign that init is given other settings than those of the backend block, or returns "".
func (x *Index) otherBackend(d Deployment) string {
	blocks := x.Module(d.ModuleDir).Backends()
	if len(blocks) == 0 || blocks[0].Kind != "backend" {
		return ""
	}
	written, initialised := blocks[len(blocks)-1], d.initialisedBackend().Config
	for name, value := range initialised {
		if !slices.Contains([]string{"null", "[]", "{}"}, string(value)) && written.Arg(name) == nil && written.Nested(name) == nil {
			return "its backend block is partial"
		}
	}
	for _, arg := range written.Args {
		var given string
		text, isLiteral := arg.Value.StringLiteral()
		if isLiteral && json.Unmarshal(initialised[arg.Name], &given) == nil && given != text && given != "" {
			return "init has overridden the " + arg.Name + " of its backend block"
		}
		for range module.References(arg.Value) {
			return "the " + arg.Name + " of its backend block is computed"
		}
	}
	if files := x.filesAround(d.Dir, backendFiles...); files != nil {
		return files[0] + " holds other settings for its backend"
	}
	if flags := x.flagsFor(d.Dir, "backend-config"); flags != nil {
		return x.place(flags[0].path, flags[0].line) + " may give init other settings for its backend"
	}
	return ""
}

// otherStateFiles returns the states in a root that none of its deployments reads, as -state or another path leaves them.
func (x *Index) otherStateFiles(known []Deployment) []string {
	dir := known[0].Dir
	var read []string
	for _, d := range known {
		backend := d.initialisedBackend()
		if backend.Type != "local" && (backend.Type != "" || x.Module(dir).HasBackend()) {
			continue
		}
		settings := map[string]string{"path": "terraform.tfstate", "workspace_dir": "terraform.tfstate.d"}
		for name, path := range settings {
			_ = json.Unmarshal(backend.Config[name], &path) // if it is not set, the default stays
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, path)
			}
			read = append(read, path)
		}
	}
	return slices.DeleteFunc(x.filesAround(dir, "*.tfstate"), func(file string) bool {
		path := filepath.Join(dir, file)
		content, err := os.ReadFile(path)
		isEmpty := err == nil && !bytes.Contains(content, []byte(`"instances"`)) && !bytes.Contains(content, []byte(`"encrypted_data"`))
		return isEmpty || slices.ContainsFunc(read, func(known string) bool { return walk.Within(known, path) })
	})
}
