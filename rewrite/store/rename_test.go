package store

import (
	"errors"
	"os"
	"testing"
	"time"
)

func TestRetryWhileHeld(t *testing.T) {
	held := &os.LinkError{Op: "rename", Err: windowsSharingViolation}
	for _, c := range []struct {
		name            string
		failure         error
		failures, tries int
	}{
		{"a scanner lets go", held, 3, 4},
		{"it never does", held, 100, 12},
		{"another error", os.ErrNotExist, 100, 1},
	} {
		tries := 0
		err := retryWhileHeld(func() error {
			if tries++; tries <= c.failures {
				return c.failure
			}
			return nil
		}, func(time.Duration) {})
		if tries != c.tries || errors.Is(err, c.failure) != (c.failures >= c.tries) {
			t.Errorf("%s: got %v after %d tries", c.name, err, tries)
		}
	}
}

func TestFold(t *testing.T) {
	if fold("/Caf\u00e9") != fold("/cafe\u0301") || fold("/caf\u00e9") == fold("/cafe") {
		t.Error("only the spellings of one name must fold to the same")
	}
}
