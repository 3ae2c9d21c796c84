package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

type command struct {
	name string
	args []string
	runs int
	undo []string // runs after it, and is not timed
}

type sample struct {
	wall, cpu time.Duration
	peak      int64 // bytes
	exitCode  int
}

// discard is not the null device, at which grep would stop at each file's first match.
type discard struct{}

func (discard) Write(p []byte) (int, error) { return len(p), nil }

func (c command) run(dir string) (sample, error) {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, discard{}, discard{}
	start := time.Now()
	err := cmd.Run()
	state := cmd.ProcessState
	if state == nil {
		return sample{}, fmt.Errorf("%s: %w", c.name, err)
	}
	taken := sample{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state), state.ExitCode()}
	if c.undo == nil {
		return taken, nil
	}
	if err != nil { // undo would take back an earlier run
		return sample{}, fmt.Errorf("%s: %w", c.name, err)
	}
	undo := exec.Command(c.undo[0], c.undo[1:]...)
	undo.Dir = dir
	if out, err := undo.CombinedOutput(); err != nil {
		return sample{}, fmt.Errorf("%s: %w: %s", c.name, err, out)
	}
	return taken, nil
}

// compare runs the commands in turn, so that a drift in the machine's speed
// falls on all alike, and prints each one's median against the first one's.
func compare(dir string, commands ...command) error {
	if _, err := commands[0].run(dir); err != nil { // warms the file cache
		return err
	}
	samples := make([][]sample, len(commands))
	for round := range commands[0].runs {
		for i, c := range commands {
			if round >= c.runs {
				continue
			}
			s, err := c.run(dir)
			if err != nil {
				return err
			}
			samples[i] = append(samples[i], s)
		}
	}
	fmt.Println(filepath.Base(dir))
	var first time.Duration
	for i, all := range samples {
		if len(all) == 0 {
			continue
		}
		slices.SortFunc(all, func(a, b sample) int { return int(a.wall - b.wall) })
		median := all[len(all)/2]
		if i == 0 {
			first = median.wall
		}
		peak := slices.MaxFunc(all, func(a, b sample) int { return int(a.peak - b.peak) }).peak
		fmt.Printf("  %-25s %8.3f s (%.3f to %.3f)  cpu %7.3f s  peak %4d MB  %7.2f x tfmend  exit %d\n", commands[i].name,
			median.wall.Seconds(), all[0].wall.Seconds(), all[len(all)-1].wall.Seconds(), median.cpu.Seconds(), peak/1e6,
			float64(median.wall)/float64(first), median.exitCode)
	}
	return nil
}
