package driver

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/tfmend/tfmend/rewrite/report"
)

// Status is a command's exit code.
type Status int

// The exit codes.
const (
	Done   Status = 0
	Unmet  Status = 1 // findings, a diff, no yes, or a proof that failed
	Failed Status = 2 // an error
)

// Console is where a command talks to its user.
type Console struct {
	In       *bufio.Reader
	Out, Err Stream
	CanAsk   bool // In is a terminal
}

// Stream is one of the outputs.
type Stream struct {
	io.Writer
	Terminal, Color bool
}

func (s Stream) printer() report.Printer { return report.Printer{Out: s, Color: s.Color} }

// Say writes a line. Text that comes from users stays text. There is nowhere to
// report that a message could not be written.
func (s Stream) Say(line string) { _, _ = fmt.Fprintln(s, report.Printable(line)) }

// progress returns a progress line, which does nothing without a terminal.
func (c Console) progress() *report.Progress {
	if !c.Err.Terminal {
		return nil
	}
	return report.StartProgress(c.Err)
}

// ask returns the answer in lower case, and io.EOF at the end of the input.
func (c Console) ask(ctx context.Context, question string) (string, error) {
	_, _ = fmt.Fprint(c.Err, report.Printable(question)+" ")
	type reply struct {
		line string
		err  error
	}
	replies := make(chan reply, 1)
	go func() {
		line, err := c.In.ReadString('\n')
		replies <- reply{line, err}
	}()
	select {
	case <-ctx.Done():
		c.Err.Say("")
		return "", ctx.Err()
	case r := <-replies:
		if r.err != nil {
			c.Err.Say("")
		}
		return strings.ToLower(strings.TrimSpace(r.line)), r.err
	}
}

// confirm reports whether to write, and says so when the answer is no.
func (c Console) confirm(ctx context.Context, yes bool, question string) bool {
	switch {
	case yes:
		return true
	case !c.CanAsk:
		c.Err.Say("Nothing was written: there is no terminal to ask on. Pass --yes to write.")
		return false
	}
	if answer, err := c.ask(ctx, question+" [y/N]"); err == nil && (answer == "y" || answer == "yes") {
		return true
	}
	c.Err.Say("Nothing was written.")
	return false
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
