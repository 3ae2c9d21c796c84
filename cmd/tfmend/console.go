package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/term"

	"github.com/tfmend/tfmend/rewrite/driver"
)

func console(color string) driver.Console {
	stream := func(f *os.File) driver.Stream {
		terminal := term.IsTerminal(int(f.Fd()))
		wanted := terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		return driver.Stream{Writer: quietPipe{f}, Terminal: terminal, Color: color == "always" || color == "auto" && wanted}
	}
	return driver.Console{
		In: bufio.NewReader(os.Stdin), Out: stream(os.Stdout), Err: stream(os.Stderr),
		CanAsk: term.IsTerminal(int(os.Stdin.Fd())),
	}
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
