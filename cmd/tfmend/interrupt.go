package main

import (
	"context"
	"os"
	"sync"
	"time"
)

// interrupted is the exit code that shells give to Ctrl-C.
const interrupted = 130

// gracePeriod lets a command that watches its context end by itself.
const gracePeriod = 300 * time.Millisecond

// exitOnInterrupt ends the process soon after an interrupt, whatever it is
// computing. A command calls hold before it writes a file or starts an engine,
// and from then on ends only by itself, once it has cleaned up.
func exitOnInterrupt(ctx context.Context) (hold func()) {
	var ending sync.Mutex
	context.AfterFunc(ctx, func() {
		time.Sleep(gracePeriod)
		ending.Lock()
		sayInterrupted()
		os.Exit(interrupted)
	})
	return sync.OnceFunc(ending.Lock)
}

func sayInterrupted() { stream{Writer: os.Stderr}.say("tfmend: interrupted") }
