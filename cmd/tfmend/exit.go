package main

import "github.com/tfmend/tfmend/rewrite"

// exitCode is how a command ends.
type exitCode int

const (
	exitDone   exitCode = 0
	exitUnmet  exitCode = 1 // findings, a diff, a declined question, or a proof that failed
	exitFailed exitCode = 2 // an error
)

func exitFor(results []rewrite.Result, unmet bool) exitCode {
	switch {
	case rewrite.HasProblems(results):
		return exitFailed
	case unmet:
		return exitUnmet
	}
	return exitDone
}
