// Package config reads what users tell tfmend in writing: the .tfmend.hcl file,
// the values of --keep and --exclude, and tfmend:ignore comments. It checks and
// normalises them. It does not weigh flags against the file or run anything.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfmend/tfmend/rewrite/diag"
)

// fileName is the name of the configuration file.
const fileName = ".tfmend.hcl"

// maxFileSize is far above any real file, and below what overflows the parser's stack.
const maxFileSize = 32 << 10

// Config is the content of a configuration file. The zero value sets nothing.
type Config struct {
	Path       string          // the file that was read
	Engine     string          // "terraform", "tofu" or ""
	Transforms map[string]bool // those switched on or off; others keep their default
	Exclude    Excludes
	Roots      []Root
	Keep       []Keep // in the file's order
}

// Load reads the nearest configuration file at or above path, which is a file
// or a directory. With none it returns the zero Config. Mistakes in the file
// come as diag.List. transforms holds the known names.
func Load(path string, transforms []string) (Config, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return Config{}, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	for {
		file := filepath.Join(dir, fileName)
		info, err := os.Stat(file)
		switch {
		case err == nil:
			return read(spelledLike(path, file), info, transforms)
		case !errors.Is(err, fs.ErrNotExist):
			return Config{}, err
		case dir == filepath.Dir(dir):
			return Config{}, nil
		}
		dir = filepath.Dir(dir)
	}
}

func read(path string, info fs.FileInfo, transforms []string) (Config, error) {
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return Config{}, diag.List{{Path: path, Message: fmt.Sprintf("This must be a regular file of at most %d KiB.", maxFileSize>>10)}}
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	return parse(path, src, transforms)
}

// spelledLike makes an absolute file name relative if the user's own path was.
func spelledLike(given, file string) string {
	if cwd, err := os.Getwd(); err == nil && !filepath.IsAbs(given) {
		if relative, err := filepath.Rel(cwd, file); err == nil {
			return relative
		}
	}
	return file
}
