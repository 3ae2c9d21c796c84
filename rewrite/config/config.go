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
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// FileName is the name of the configuration file.
const FileName = ".tfmend.hcl"

// Config is the content of a configuration file. The zero value sets nothing.
type Config struct {
	Path       string          // the file that was read
	Engine     string          // "terraform", "tofu" or ""
	Transforms map[string]bool // those switched on or off; others keep their default
	Exclude    Excludes
	Unrelated  Excludes // files that run no module, whatever version or address they hold
	Roots      []Root
	Keep       []Keep         // in the file's order
	RuleFiles  []*syntax.File // those of rule_files, and then the file itself if it has rules
	HasRules   bool           // it has rules or names files of them, even if it has a mistake
}

// LoadIn reads the configuration file in a directory. With none it returns the zero
// Config. Mistakes in the file come as diag.List. transforms holds the known names.
func LoadIn(dir string, transforms []string) (Config, error) {
	file := filepath.Join(dir, FileName)
	info, err := os.Stat(file)
	if err != nil {
		return Config{}, nil //nolint:nilerr // where a directory cannot be searched, no module can be read either
	}
	return read(file, info, transforms)
}

// Parse is LoadIn for a version of the file that is not on disk. nil stands for no file.
func Parse(dir string, src []byte, transforms []string) (Config, error) {
	if src == nil || len(src) > syntax.MaxFileSize {
		return Config{}, nil
	}
	return parse(filepath.Join(dir, FileName), src, transforms)
}

func read(path string, info fs.FileInfo, transforms []string) (Config, error) {
	if !info.Mode().IsRegular() || info.Size() > syntax.MaxFileSize {
		return Config{}, diag.List{{Path: path, Message: fmt.Sprintf("This must be a regular file of at most %d KiB.", syntax.MaxFileSize>>10)}}
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return Config{}, diag.List{diag.Unreadable(path, errors.Unwrap(err))}
	}
	return parse(path, src, transforms)
}
