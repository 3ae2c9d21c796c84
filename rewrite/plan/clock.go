package plan

import (
	"regexp"
	"strings"
	"time"
)

// clock is a plan's plantimestamp(). It is zero for engines that have none.
type clock struct{ now time.Time }

func newClock(timestamp string) clock {
	now, _ := time.Parse(time.RFC3339, timestamp)
	return clock{now}
}

var rfc3339 = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)`)

// stampLayouts are common results of formatdate, the longer before their prefixes.
var stampLayouts = []string{
	"2006-01-02 15:04:05", "2006-01-02T15:04:05", "2006-01-02-15-04-05", "2006-01-02T15-04-05", "2006-01-02-150405",
	"20060102150405", "20060102-150405", "20060102_150405", "20060102T150405",
	"02 Jan 2006 15:04:05", "02 Jan 2006 15:04", "2006-01-02 15:04", "2006-01-02-1504", "200601021504", "20060102-1504",
	"2006-01-02", "20060102",
}

// relative rewrites the times in text as distances from the plan's own time, so
// that what two plans derive from plantimestamp() comes out the same.
func (c clock) relative(text string) string {
	if c.now.IsZero() {
		return text
	}
	text = rfc3339.ReplaceAllStringFunc(text, func(stamp string) string {
		t, err := time.Parse(time.RFC3339, stamp)
		if err != nil {
			return stamp
		}
		return "\x00" + t.Sub(c.now).String() + "\x00"
	})
	for _, layout := range stampLayouts {
		text = strings.ReplaceAll(text, c.now.Format(layout), "\x00"+layout+"\x00")
	}
	return text
}
