package driver

import (
	"io"
	"os"
	"testing"
)

// BenchmarkTree runs diff on the tree that TFMEND_BENCH_TREE names, for a profile.
func BenchmarkTree(b *testing.B) {
	tree := os.Getenv("TFMEND_BENCH_TREE")
	if tree == "" {
		b.Skip("set TFMEND_BENCH_TREE to a directory")
	}
	silent := Stream{Writer: io.Discard}
	for b.Loop() {
		if _, err := Diff(b.Context(), Console{Out: silent, Err: silent}, Request{Paths: []string{tree}}, DiffOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
