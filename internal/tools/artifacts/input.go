// Package artifacts holds the tools that list, read, unpack and compare containers and firmware.
package artifacts

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"strings"

	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

// A PathInput names what a tool reads.
type PathInput struct {
	Path string `json:"path,omitzero" format:"path" help:"A file or directory; outer!/inner reaches into containers. By default what is open."`
}

// Resolve reads the item, under the default limits.
func (in PathInput) Resolve(call *tool.Call) (*artifact.Item, error) {
	return limitedInput{PathInput: in}.resolve(call)
}

type limitedInput struct {
	PathInput
	Limits container.Limits `json:"artifact_limits,omitzero" help:"Bounds that refuse a decompression bomb."`
}

func (in limitedInput) resolve(call *tool.Call) (*artifact.Item, error) {
	defer call.Found()
	return call.Session.Resolve(in.Path, in.Limits.Until(call.Done()))
}

type policyInput struct {
	Policy string `json:"integrity_policy" default:"fail" enum:"fail,record-and-continue" help:"What a failed checksum does."`
}

func (in policyInput) fails() bool { return in.Policy == "fail" }

// About makes a file the subject of the call's record.
func About(call *tool.Call, path, sha256, format string) {
	call.Record.Subject = &evidence.Subject{
		Identity: evidence.Identity{Digest: evidence.FileDigest{SHA256: sha256}, Format: format},
		Name:     filepath.Base(path), LocalPath: path,
	}
}

func digestOf(n *artifact.Node) string { return hex.EncodeToString(n.SHA256[:]) }

// Problems says what a scan could not read, in at most a few lines, and whether it examined everything.
func Problems(root *artifact.Node) (lines []string, complete bool) {
	const shown = 10
	complete, more := true, 0
	add := func(format string, args ...any) {
		if len(lines) < shown {
			lines = append(lines, strings.TrimPrefix(fmt.Sprintf(format, args...), ".: "))
		} else {
			more++
		}
	}
	if links := LinksOut(root); links != nil {
		add("%d links lead out of the directory and were not followed, such as %s.", len(links), links[0])
	}
	for p := range root.All() {
		complete = complete && !Unexamined(p.Node)
		if p.Unopened {
			add("%s was not opened, because it fails its checksum.", p.Logical)
		}
		if p.Damage != nil {
			add("%s cannot be read: %v.", p.Logical, p.Damage)
		}
		if m := p.Mismatch; m != nil {
			add("%s: The %s is %s, but %s is declared.", p.Logical, m.Algorithm, m.Observed, m.Declared)
		}
		for _, note := range p.Notes {
			add("%s: %s", p.Logical, note)
		}
		if p.Inside != nil {
			for _, note := range p.Inside.Notes {
				add("%s: %s", p.Logical, note)
			}
		}
	}
	if more > 0 {
		lines = append(lines, fmt.Sprintf("%d more remarks are with their entries in the inventory.", more))
	}
	return lines, complete
}

// Unexamined reports whether some of a node's content was not read or not listed.
func Unexamined(n *artifact.Node) bool {
	return n.Damage != nil || n.Unopened || n.Inside != nil && n.Inside.Incomplete
}

// allListed reports whether every container that was opened gave the names of all its entries.
func allListed(root *artifact.Node) bool {
	for p := range root.All() {
		if p.Inside != nil && p.Inside.Incomplete {
			return false
		}
	}
	return true
}

// LinksOut returns the links that lead out of a directory on disk. What is behind them was not scanned.
func LinksOut(root *artifact.Node) (paths []string) {
	if root.Inside == nil || root.Format != "directory" || strings.Contains(root.Inside.Prefix, artifact.Separator) {
		return nil
	}
	for i := range root.Inside.Nodes {
		if n := &root.Inside.Nodes[i]; n.LeadsOut() {
			paths = append(paths, n.Path)
		}
	}
	return paths
}

// byteSize spells a size for people.
func byteSize(n int) string {
	if n < 0 {
		return ""
	}
	size, unit := float64(n), 0
	for ; size >= 1024 && unit < 4; unit++ {
		size /= 1024
	}
	if unit == 0 {
		return fmt.Sprintf("%d B", n)
	}
	return fmt.Sprintf("%.1f %ciB", size, " KMGT"[unit])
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
		About(call, file.Path, file.SHA256, artifact.LeafFormat(file.Path, file.Data))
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
	About(call, current.Path, current.SHA256, current.Header.Format)
	return file, cmp.Or(in.Architecture, current.Options.Architecture), nil
}
