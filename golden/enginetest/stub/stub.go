// Package stub is an engine.Runner with written answers, for tests of what tfmend
// decides where the real engine's words do not matter, or are hard to bring about.
package stub

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/engine"
)

// Runner holds the output of each command by its first word, such as "state". A key that starts with a
// deployment, such as "app state" or "app@eu state", comes first. An output that starts with "Error: " is a failure.
type Runner map[string]string

// Run implements engine.Runner. A command without an answer prints nothing.
func (r Runner) Run(_ context.Context, d deployment.Deployment, args ...string) ([]byte, error) {
	name := filepath.Base(d.Dir)
	output := cmp.Or(r[name+"@"+d.Workspace+" "+args[0]], r[name+" "+args[0]], r[args[0]])
	if strings.HasPrefix(output, "Error: ") {
		return nil, engine.NewFailure(output)
	}
	return []byte(output), nil
}

// Root returns the files of an initialised root in a directory, in the form of testtree.Parse. Its main.tf comes last, so code may follow.
func Root(dir string) string {
	return "-- " + dir + "/.terraform/terraform.tfstate --\n{}\n-- " + dir + "/main.tf --\n" +
		"terraform {\n  backend \"s3\" {\n    bucket = \"b\"\n    key    = \"k\"\n  }\n}\n"
}

// State returns the output of `state pull` for some resources, each of the provider that its type starts with.
func State(addresses ...string) string {
	var resources []string
	for _, text := range addresses {
		r, _ := addr.ParseAbsolute(text)
		resources = append(resources, fmt.Sprintf(`{"module":%q,"mode":"managed","type":%q,"name":%q,"provider":"provider.%s","instances":[{}]}`, r.Call, r.Type, r.Name, r.Provider()))
	}
	return `{"serial":1,"resources":[` + strings.Join(resources, ",") + `]}`
}
