package store

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner leaves the new file with the access list that its directory gives it.
func copyOwner(*os.File, fs.FileInfo) error { return nil }

// linkCount returns 1 where the filesystem cannot tell.
func linkCount(path string, _ fs.FileInfo) int {
	f, err := os.Open(path)
	if err != nil {
		return 1
	}
	defer func() { _ = f.Close() }()
	var info syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(f.Fd()), &info) != nil {
		return 1
	}
	return int(info.NumberOfLinks)
}
