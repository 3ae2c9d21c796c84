//go:build !linux

package store

func flush(paths []string, openFlag int) error { return syncEach(paths, openFlag) }
