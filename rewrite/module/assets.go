package module

import (
	"errors"
	"os"

	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// ReadAsset is ReadFile for a path that a configuration names, which could be
// that of a device or a pipe. Its error does not repeat the path.
func (l *Loader) ReadAsset(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", walk.Cause(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > syntax.MaxFileSize:
		return "", errors.New("it is too large")
	}
	src, err := l.ReadFile(path)
	if err != nil {
		return "", walk.Cause(err)
	}
	return string(src), nil
}
