// Package proof holds the tests of undo, verify, narrow and --verify. They drive
// the built binary, against real engines. It has no code of its own.
package proof
