// Package files is how a tool reads the file that its arguments name, and writes one.
package files

import (
	"cmp"

	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/tool"
)

// A PathInput names what a tool reads.
type PathInput struct {
	Path string `json:"path,omitzero" format:"path" help:"A file or directory; outer!/inner reaches into containers. By default what is open."`
}

// Resolve reads the item, under the default limits.
func (in PathInput) Resolve(call *tool.Call) (*artifact.Item, error) {
	return in.ResolveWithin(call, container.Limits{})
}

// ResolveWithin is Resolve for a tool that takes its own limits.
func (in PathInput) ResolveWithin(call *tool.Call, limits container.Limits) (*artifact.Item, error) {
	defer call.Found()
	return call.Session.Resolve(in.Path, limits.Until(call.Done()))
}

// File reads the file that the input names, or the current target, and makes it the call's subject.
func (in PathInput) File(call *tool.Call) (*session.File, error) {
	// A search may have found the current target in the open container. An APK is itself a file that such tools read.
	current, around := call.Session.Current(), call.Session.Container()
	if in.Path == "" && current != nil && around != nil && !artifact.IsAndroidPackage(around.Format) {
		in.Path = current.Path
	}
	it, err := in.Resolve(call)
	if err != nil {
		return nil, err
	}
	file, err := session.FileOf(it)
	if err == nil {
		call.About(file.Path, file.SHA256, artifact.LeafFormat(file.Path, file.Data))
	}
	return file, err
}

// A SliceInput names a program, and one CPU's part of it if it is universal.
type SliceInput struct {
	PathInput
	Architecture string `json:"architecture,omitzero" help:"The slice of a universal Mach-O; by default the open one, or the first."`
}

// Read returns the program and the architecture to use, which may be "".
func (in SliceInput) Read(call *tool.Call) (*session.File, string, error) {
	current := call.Session.Current()
	if current == nil || in.Path != "" {
		file, err := in.File(call)
		return file, in.Architecture, err
	}
	file, err := call.Session.Bytes(current)
	if err != nil {
		return nil, "", err
	}
	if current.Disk.Changed() {
		call.Limit(session.ChangedNotice)
	}
	call.About(current.Path, current.SHA256, current.Header.Format)
	return file, cmp.Or(in.Architecture, current.Options.Architecture), nil
}
