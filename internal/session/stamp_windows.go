package session

import (
	"io/fs"
	"syscall"
)

// stampOf lets the time of creation stand for the inode, since a file that replaces another has its own.
func stampOf(_ string, info fs.FileInfo) stamp {
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano(), changed: info.ModTime().UnixNano()}
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		s.inode = uint64(data.CreationTime.Nanoseconds())
	}
	return s
}
