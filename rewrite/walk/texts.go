package walk

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/parallel"
)

// SearchTexts shows search the content of each regular file among paths that is text, several at a
// time, and returns all that it finds in the order of the paths. The bytes are valid until search returns.
func SearchTexts[Found any](paths []string, search func(path string, src []byte) []Found) []Found {
	return parallel.Collect(paths, func(path string) []Found {
		r := readers.Get().(*reader)
		defer readers.Put(r)
		if src := r.readText(path); src != nil {
			return search(path, src)
		}
		return nil
	})
}

// readText returns nil for what is not text.
func (r *reader) readText(path string) []byte {
	if slices.Contains(binarySuffixes, filepath.Ext(path)) {
		return nil
	}
	// A link is found at its target, and a file that is gone names nothing.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	src, err := r.readUnless(path, isBinary)
	switch {
	case err != nil, isBinary(src):
		return nil
	case isUTF16(src): // as Windows PowerShell writes; without the zero bytes, its ASCII reads as usual
		return bytes.ReplaceAll(src[2:], []byte{0}, nil)
	}
	return src
}

// binarySuffixes spare the read of the commonest files that are not text.
var binarySuffixes = strings.Fields(".gif .gz .ico .jpeg .jpg .pdf .png .woff .woff2 .zip")

func isBinary(src []byte) bool {
	return !isUTF16(src) && bytes.IndexByte(src[:min(len(src), headSize)], 0) >= 0
}

func isUTF16(src []byte) bool {
	return bytes.HasPrefix(src, []byte("\xff\xfe")) || bytes.HasPrefix(src, []byte("\xfe\xff"))
}
