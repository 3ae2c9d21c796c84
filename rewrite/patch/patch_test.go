package patch

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// migration returns a file of resources before and after their move. Without
// distinct, no line that is unique on one side is on the other.
func migration(resources int, distinct bool) (before, after []byte) {
	for i := range resources {
		var body []byte
		for j := range 18 {
			if distinct {
				j += 18 * i
			}
			body = fmt.Appendf(body, "  a%d = 1\n", j)
		}
		before = fmt.Appendf(before, "resource \"null_resource\" \"r%d\" {\n%s}\n\n", i, body)
		after = fmt.Appendf(after, "resource \"terraform_data\" \"r%d\" {\n%s}\n\n", i, body)
		after = fmt.Appendf(after, "moved {\n  from = old.r%d\n  to   = new.r%[1]d\n}\n\n", i)
	}
	return before, after
}

// apply reads a patch strictly, and shares no code with the writer.
func apply(before, patch []byte) (string, error) {
	if patch == nil {
		return string(before), nil
	}
	old := strings.SplitAfter(string(before), "\n")
	lines := strings.SplitAfter(string(patch), "\n")
	var out strings.Builder
	at := 0
	for i := 2; i < len(lines)-1; i++ {
		sign, text := lines[i][0], lines[i][1:]
		if strings.HasPrefix(lines[i+1], `\`) {
			text = strings.TrimSuffix(text, "\n")
			i++
		}
		switch sign {
		case '@':
			first, _, _ := strings.Cut(strings.Fields(text)[1][1:], ",")
			start, err := strconv.Atoi(first)
			if err != nil {
				return "", err
			}
			for ; at < start-1; at++ {
				out.WriteString(old[at])
			}
		case ' ', '-':
			if old[at] != text {
				return "", fmt.Errorf("line %d is %q, not %q", at+1, old[at], text)
			}
			at++
		}
		if sign == ' ' || sign == '+' {
			out.WriteString(text)
		}
	}
	return out.String() + strings.Join(old[at:], ""), nil
}

func checkRoundTrip(t rapid.TB, before, after []byte) {
	t.Helper()
	d := Compare(before, after)
	patch := d.Unified("f")
	if got, err := apply(before, patch); err != nil || got != string(after) {
		t.Fatalf("the patch gives %q, %v; want %q\n%s", got, err, after, patch)
	}
	if (patch == nil) != bytes.Equal(before, after) {
		t.Fatalf("a patch must be empty exactly when nothing changed:\n%s", patch)
	}
	for i := 1; i < len(d.Edits); i++ {
		if d.Edits[i].Old.Start <= d.Edits[i-1].Old.End {
			t.Fatalf("edits touch: %v", d.Edits)
		}
	}
}

func TestPatchReproducesAfter(t *testing.T) {
	line := rapid.SampledFrom([]string{"}\n", "}\n", "\n", "\n", "a\n", "a\r\n", "  }\n", "\xff\n", "}", "r \"x\" {\n", "s \"x\" {\n"})
	file := rapid.Custom(func(t *rapid.T) []byte {
		text := strings.Join(rapid.SliceOfN(line, 0, 40).Draw(t, "lines"), "")
		return bytes.Repeat([]byte(text), rapid.SampledFrom([]int{1, 1, 1, 60}).Draw(t, "repeats"))
	})
	rapid.Check(t, func(t *rapid.T) { checkRoundTrip(t, file.Draw(t, "before"), file.Draw(t, "after")) })
}

func FuzzUnified(f *testing.F) {
	before, after := migration(2, false)
	f.Add(before, after)
	f.Add([]byte("a\r\n}\n\n}"), []byte("\xff\n}\n\n}\n\n}\n"))
	f.Fuzz(func(t *testing.T, before, after []byte) { checkRoundTrip(t, before, after) })
}

func TestLargeFilesGetTheSmallestDiff(t *testing.T) {
	for _, distinct := range []bool{true, false} {
		before, after := migration(5000, distinct)
		checkRoundTrip(t, before, after)
		if added, removed := Compare(before, after).Counts(); added != 6*5000 || removed != 5000 {
			t.Errorf("distinct=%v: %d added, %d removed", distinct, added, removed)
		}
	}
}

func TestNewBlocksStartAfterTheOldBrace(t *testing.T) {
	const want = `--- a/main.tf
+++ b/main.tf
@@ -1,13 +1,33 @@
-resource "null_resource" "a" {
-  triggers = var.a
+resource "terraform_data" "a" {
+  triggers_replace = var.a
 }
+
+moved {
+  from = null_resource.a
+  to   = terraform_data.a
+}
 
-resource "null_resource" "b" {
-  triggers = var.b
+resource "terraform_data" "b" {
+  triggers_replace = var.b
 }
+
+moved {
+  from = null_resource.b
+  to   = terraform_data.b
+}
 
-resource "null_resource" "c" {
+resource "terraform_data" "c" {
   count = 1
 }
+
+moved {
+  from = null_resource.c
+  to   = terraform_data.c
+}
 
-resource "null_resource" "d" {}
+resource "terraform_data" "d" {}
+
+moved {
+  from = null_resource.d
+  to   = terraform_data.d
+}
`
	var before, after []byte
	for _, line := range strings.SplitAfter(want, "\n")[3:] {
		if line != "" && line[0] != '+' {
			before = append(before, line[1:]...)
		}
		if line != "" && line[0] != '-' {
			after = append(after, line[1:]...)
		}
	}
	if diff := cmp.Diff(want, string(Unified("main.tf", before, after))); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkUnified(b *testing.B) {
	measure := func(name string, before, after []byte) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(before)))
			for b.Loop() {
				Unified("main.tf", before, after)
			}
		})
	}
	before, after := migration(5, true)
	measure("small", before, after)
	before, after = migration(5000, true)
	measure("large", before, after)
	before, after = migration(5000, false)
	measure("repetitive", before, after)
	measure("no-anchors", bytes.Repeat([]byte("a\nb\nc\n"), 33000), bytes.Repeat([]byte("c\nb\nd\na\n"), 25000))
}
