package report

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// The clock in a synctest bubble is not real: nothing here waits.
func TestProgress(t *testing.T) {
	for runsFor, want := range map[time.Duration]string{
		progressDelay - time.Millisecond: "",
		3 * progressDelay:                clearLine + "Checking modules: 8 of 9" + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			p := StartProgress(&terminal)
			p.Expect(9)
			var workers sync.WaitGroup
			for range 8 {
				workers.Go(p.Advance)
			}
			workers.Wait()
			time.Sleep(runsFor)
			p.Stop()
			p.Stop()
			if terminal.String() != want {
				t.Errorf("after %v: got %q, want %q", runsFor, terminal.String(), want)
			}
		})
	}
}
