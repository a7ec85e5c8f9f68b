//go:build unix

package session

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

func stampOf(path string, info fs.FileInfo) stamp {
	var stat unix.Stat_t
	_ = unix.Stat(path, &stat) // a file that has just gone gets a stamp that it never had
	return stamp{info.Size(), info.ModTime().UnixNano(), stat.Ino, stat.Ctim.Nano()}
}
