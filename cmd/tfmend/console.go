package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/tfmend/tfmend/rewrite/report"
)

// console is where a command talks to its user.
type console struct {
	in       *bufio.Reader
	out, err stream
	canAsk   bool // in is a terminal
	// holdInterrupts keeps an interrupt from ending the process before the command has cleaned up.
	holdInterrupts func()
}

// stream is one of the outputs.
type stream struct {
	io.Writer
	terminal, color bool
	width           int // of the terminal, or 0
}

func (s stream) printer() report.Printer {
	return report.Printer{Out: s, Color: s.color, Width: s.width}
}

// say writes a line. Text that comes from users stays text. There is nowhere to
// report that a message could not be written.
func (s stream) say(line string) { _ = s.printer().Say(line) }

func (s stream) warn(warnings ...string) {
	for _, warning := range warnings {
		s.say("warning: " + warning)
	}
}

func newConsole(color string) console {
	open := func(f *os.File) stream {
		terminal := term.IsTerminal(int(f.Fd())) && enableEscapes(f) // an old Windows console is written to as a file is
		wanted := terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		width, _, _ := term.GetSize(int(f.Fd())) // 0 for a pipe or a file
		return stream{Writer: quietPipe{f}, terminal: terminal, width: width, color: color == "always" || color == "auto" && wanted}
	}
	return console{in: bufio.NewReader(os.Stdin), out: open(os.Stdout), err: open(os.Stderr), canAsk: term.IsTerminal(int(os.Stdin.Fd()))}
}

// progress returns a progress line, which does nothing without a terminal.
func (c console) progress() *report.Progress {
	if !c.err.terminal {
		return nil
	}
	return report.StartProgress(c.err)
}

// ask returns the answer in lower case, and io.EOF at the end of the input.
func (c console) ask(ctx context.Context, question string) (string, error) {
	_, _ = fmt.Fprint(c.err, report.Printable(question)+" ")
	type reply struct {
		line string
		err  error
	}
	replies := make(chan reply, 1)
	go func() {
		line, err := c.in.ReadString('\n')
		replies <- reply{line, err}
	}()
	select {
	case <-ctx.Done():
		c.err.say("")
		return "", ctx.Err()
	case r := <-replies:
		if r.err != nil {
			c.err.say("")
		}
		return strings.ToLower(strings.TrimSpace(r.line)), r.err
	}
}

// confirm reports whether to write, and says so when the answer is no.
func (c console) confirm(ctx context.Context, yes bool, question string) bool {
	switch {
	case yes:
		return true
	case !c.canAsk:
		c.err.say("Nothing was written: there is no terminal to ask on. Pass --yes to write.")
		return false
	}
	if answer, err := c.ask(ctx, question+" [y/N]"); err == nil && (answer == "y" || answer == "yes") {
		return true
	}
	c.err.say("Nothing was written.")
	return false
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// quietPipe drops what a reader such as head no longer wants.
type quietPipe struct{ io.Writer }

func (q quietPipe) Write(p []byte) (int, error) {
	const windowsBrokenPipe, windowsClosingPipe = 109, 232
	n, err := q.Writer.Write(p)
	errno, _ := errors.AsType[syscall.Errno](err)
	if errno == syscall.EPIPE || runtime.GOOS == "windows" && (errno == windowsBrokenPipe || errno == windowsClosingPipe) {
		return len(p), nil
	}
	return n, err
}
