package owners

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
)

func TestOf(t *testing.T) {
	top := testtree.Files{
		"CODEOWNERS": "* @not/read\n",
		".github/CODEOWNERS": "\ufeff* @org/platform\r\n/pay/ @Org/Pay a@example.com # two\n/pay/free/\n/ @nobody\n" +
			"[Section] @x\n*.tofu @group/sub/team\n/zürich\\ süd/ @ch\n",
	}.Enter(t)
	f, err := Load(top)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"main.tf": "@org/platform", "pay/api/main.tf": "@org/pay a@example.com", "pay/free/main.tf": "",
		"payroll/main.tf": "@org/platform", "pay/a.tofu": "@group/sub/team", "../outside.tf": "",
		"zürich süd/main.tf": "@ch", "zörich süd/main.tf": "@org/platform",
	} {
		if got := strings.Join(f.Of(filepath.Join(top, path)), " "); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	if len(f.Skipped) != 1 || f.Skipped[0].Line != 5 {
		t.Errorf("got the warnings %v, want one for line 5", f.Skipped)
	}
}

func TestNoFile(t *testing.T) {
	if _, err := Load(t.TempDir()); !errors.Is(err, ErrNoFile) {
		t.Errorf("got %v", err)
	}
}
