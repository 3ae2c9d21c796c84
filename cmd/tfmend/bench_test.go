package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/propose"
)

// BenchmarkTree runs diff on the tree that TFMEND_BENCH_TREE names, for a profile. TFMEND_BENCH_WITH is its --with.
func BenchmarkTree(b *testing.B) {
	tree := os.Getenv("TFMEND_BENCH_TREE")
	if tree == "" {
		b.Skip("set TFMEND_BENCH_TREE to a directory")
	}
	silent := stream{Writer: io.Discard}
	with := strings.FieldsFunc(os.Getenv("TFMEND_BENCH_WITH"), func(r rune) bool { return r == ',' })
	for b.Loop() {
		if _, err := (console{out: silent, err: silent}).diff(b.Context(), propose.Request{Paths: []string{tree}, With: with}, diffOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
