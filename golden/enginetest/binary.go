package enginetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// scratch holds the binary and the journals for the length of the tests.
var scratch string

// Main is the TestMain of a package that uses Binary. It keeps journals out of
// the user's cache directory.
func Main(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "tfmend-test")
	if err == nil {
		err = os.Setenv("TFMEND_CACHE_DIR", filepath.Join(scratch, "cache"))
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

const command = "github.com/tfmend/tfmend/cmd/tfmend"

// Binary builds tfmend, once, and returns its path.
var Binary = sync.OnceValues(func() (string, error) {
	if err := dependOnSource(); err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "tfmend")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, command).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

// dependOnSource keeps go test from reporting a cached pass after the product has
// changed. Its cache watches only what the test process itself looks at, so this
// looks at go.mod and at every directory and file that the binary is built from.
func dependOnSource() error {
	const format = `{{if and .Module .Module.Main}}{{$dir := .Dir}}{{println $dir}}{{println .Module.GoMod}}` +
		`{{range .GoFiles}}{{$dir}}/{{println .}}{{end}}{{range .EmbedFiles}}{{$dir}}/{{println .}}{{end}}{{end}}`
	listed, err := exec.Command("go", "list", "-buildvcs=false", "-deps", "-f", format, command).Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	for _, path := range strings.FieldsFunc(string(listed), func(r rune) bool { return r == '\n' }) {
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return nil
}
