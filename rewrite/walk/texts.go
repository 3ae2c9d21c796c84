package walk

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfmend/tfmend/rewrite/internal/parallel"
)

// Text is a file as a search read it.
type Text struct {
	Path  string
	Src   []byte // nil if it is not text
	Err   error  // why a file that may be a script cannot be read
	Stamp Stamp
	// IsLink says that it is a symlink, which is not read.
	IsLink bool
}

// Stamp changes when a file does.
type Stamp struct {
	size     int64
	modified time.Duration
}

func stampOf(info fs.FileInfo) Stamp {
	return Stamp{info.Size(), time.Duration(info.ModTime().UnixNano())}
}

// HasStamp reports whether a file is as it was when it had a stamp.
func HasStamp(path string, stamp Stamp) bool {
	info, err := os.Lstat(path)
	return err == nil && stampOf(info) == stamp
}

// ReadTexts shows search each file among paths, several at a time, and returns all
// that it finds in the order of the paths. The bytes are valid until search returns.
func ReadTexts[Found any](paths []string, search func(Text) []Found) []Found {
	return parallel.Collect(paths, func(path string) []Found {
		r := readers.Get().(*reader)
		defer readers.Put(r)
		return search(r.readText(path))
	})
}

// SearchTexts is ReadTexts for the regular files that are text.
func SearchTexts[Found any](paths []string, search func(path string, src []byte) []Found) []Found {
	return ReadTexts(paths, func(text Text) []Found {
		if text.Src == nil {
			return nil
		}
		return search(text.Path, text.Src)
	})
}

var errNotText = errors.New("it is encrypted, or not text")

func (r *reader) readText(path string) Text {
	text := Text{Path: path}
	info, err := os.Lstat(path)
	if err != nil { // a file that is gone names nothing
		return text
	}
	text.Stamp, text.IsLink = stampOf(info), info.Mode()&fs.ModeSymlink != 0
	if !info.Mode().IsRegular() {
		return text
	}
	src, err := r.readUnless(path, isBinary)
	switch {
	case err != nil:
		text.Err = err
	case isBinary(src):
		if slices.Contains(scriptSuffixes, filepath.Ext(path)) {
			text.Err = errNotText
		}
	case isUTF16(src): // as Windows PowerShell writes; without the zero bytes, its ASCII reads as usual
		text.Src = bytes.TrimLeft(bytes.ReplaceAll(src, []byte{0}, nil), "\xff\xfe")
	default:
		text.Src = src
	}
	return text
}

var (
	binarySuffixes = strings.Fields(".gif .gz .ico .jpeg .jpg .pdf .png .woff .woff2 .zip")
	scriptSuffixes = strings.Fields(".bash .bat .cmd .mk .ps1 .psm1 .py .sh .zsh")
)

// HasBinaryName spares the read of the commonest files that are not text.
func HasBinaryName(path string) bool { return slices.Contains(binarySuffixes, filepath.Ext(path)) }

// isBinary does not hold for a script with an archive at its end.
func isBinary(src []byte) bool {
	return !isUTF16(src) && !bytes.HasPrefix(src, []byte("#!")) && bytes.IndexByte(src[:min(len(src), headSize)], 0) >= 0
}

// isUTF16 goes by the byte order mark, or else by a zero in every second of the first bytes.
func isUTF16(src []byte) bool {
	const sample = 16
	if bytes.HasPrefix(src, []byte("\xff\xfe")) || bytes.HasPrefix(src, []byte("\xfe\xff")) {
		return true
	}
	for i := 1; i < min(len(src), sample); i++ {
		if (src[i] == 0) == (src[i-1] == 0) {
			return false
		}
	}
	return len(src) >= sample
}
