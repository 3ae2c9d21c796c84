package store

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// rename is os.Rename, but waits for a virus scanner or an indexer that has either file open on Windows.
func rename(from, to string) error {
	if runtime.GOOS != "windows" {
		return os.Rename(from, to)
	}
	return retryWhileHeld(func() error { return os.Rename(from, to) }, time.Sleep)
}

// What Windows answers for a file that another program has open.
const (
	windowsAccessDenied     syscall.Errno = 5
	windowsSharingViolation syscall.Errno = 32
)

// retryWhileHeld gives up after about two seconds in all.
func retryWhileHeld(do func() error, sleep func(time.Duration)) error {
	for pause := time.Millisecond; ; pause *= 2 {
		err := do()
		if isHeld := errors.Is(err, windowsAccessDenied) || errors.Is(err, windowsSharingViolation); !isHeld || pause > 1500*time.Millisecond {
			return err
		}
		sleep(pause)
	}
}
