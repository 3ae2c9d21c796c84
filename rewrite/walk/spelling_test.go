package walk

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRespell(t *testing.T) {
	top := t.TempDir()
	onDisk := filepath.Join(top, "Infra", "cafe\u0301")
	if err := os.MkdirAll(onDisk, 0o755); err != nil {
		t.Fatal(err)
	}
	for given, want := range map[string]string{
		filepath.Join(top, "infra", "CAF\u00c9"): onDisk,
		onDisk:                                   onDisk,
		filepath.Join(top, "INFRA", "new"):       filepath.Join(top, "Infra", "new"),
	} {
		if got := respell(given, namesIn); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}
