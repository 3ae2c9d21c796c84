package report

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// Progress is a line that counts modules during a long run. It is safe for
// concurrent use. A nil Progress does nothing: use that when there is no terminal.
type Progress struct {
	done, total atomic.Int64
	stop        chan struct{}
	once        sync.Once
	drawing     sync.WaitGroup
}

// StartProgress shows the line on a terminal from one second on, until Stop.
func StartProgress(terminal io.Writer) *Progress {
	p := &Progress{stop: make(chan struct{})}
	p.drawing.Go(func() { p.draw(terminal) })
	return p
}

// Expect adds modules to the total. Until it is called the line shows no total.
func (p *Progress) Expect(modules int) {
	if p != nil {
		p.total.Add(int64(modules))
	}
}

// Advance counts one module as done.
func (p *Progress) Advance() {
	if p != nil {
		p.done.Add(1)
	}
}

// Stop clears the line; nothing is written after it returns. It may be called again.
func (p *Progress) Stop() {
	if p != nil {
		p.once.Do(func() { close(p.stop) })
		p.drawing.Wait()
	}
}

// draw ignores write errors: a run must not fail for want of a progress line.
func (p *Progress) draw(terminal io.Writer) {
	timer := time.NewTimer(progressDelay)
	defer timer.Stop()
	shown := ""
	for {
		select {
		case <-p.stop:
			if shown != "" {
				_, _ = io.WriteString(terminal, clearLine)
			}
			return
		case <-timer.C:
			if text := p.text(); text != shown {
				_, _ = io.WriteString(terminal, clearLine+text)
				shown = text
			}
			timer.Reset(progressInterval)
		}
	}
}

func (p *Progress) text() string {
	done, total := p.done.Load(), p.total.Load()
	if total == 0 {
		return fmt.Sprintf("Checking modules: %d", done)
	}
	return fmt.Sprintf("Checking modules: %d of %d", done, total)
}
