package shell

import "testing"

func TestLine(t *testing.T) {
	got := Line("terraform", "-chdir=envs/prod", "", "a b", "it's", "$(x)", "a;b")
	if want := `terraform -chdir=envs/prod '' 'a b' 'it'\''s' '$(x)' 'a;b'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
