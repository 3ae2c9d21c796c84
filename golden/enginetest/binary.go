package enginetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// scratch holds the binary and the journals for the length of the tests.
var scratch string

// Main is the TestMain of a package that uses Binary. It keeps journals out of
// the user's cache directory.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "tfmend-test"); err == nil {
		err = os.Setenv("TFMEND_CACHE_DIR", filepath.Join(scratch, "cache"))
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// Binary builds tfmend, once, and returns its path.
var Binary = sync.OnceValues(func() (string, error) {
	source, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/tfmend/tfmend/cmd/tfmend").Output()
	if err != nil {
		return "", err
	}
	// Listing the source tells go test's cache that the results depend on it.
	dir := string(source[:len(source)-1])
	if _, err := os.ReadDir(dir); err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "tfmend.exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})
