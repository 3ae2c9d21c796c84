// Command tfmend rewrites Terraform and OpenTofu source in place, and shows a
// unified diff first.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

func main() { os.Exit(run()) }

func run() int {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe is then an error to ignore, and not a death

	a := &app{holdInterrupts: exitOnInterrupt(ctx)}
	err := a.root().ExecuteContext(ctx)
	a.holdInterrupts()
	stderr := newConsole("never").err
	switch {
	case errors.Is(err, context.Canceled):
		sayInterrupted()
		return interrupted
	case err != nil:
		for line := range strings.Lines("tfmend: " + err.Error()) {
			stderr.say(strings.TrimSuffix(line, "\n"))
		}
		return int(exitFailed)
	}
	return int(a.exit)
}
