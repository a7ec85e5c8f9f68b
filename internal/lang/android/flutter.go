package android

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/base/binread"
)

// A Snapshot is compiled Dart. Only the SDK with the same Hash can read it.
type Snapshot struct {
	Offset   int      `json:"offset"`
	Hash     string   `json:"snapshot_hash"`
	Features []string `json:"features"`
}

// Snapshots finds the headers of Dart snapshots in a file.
func Snapshots(data binread.View) (found []Snapshot) {
	const magic = "\xf5\xf5\xdc\xdc"
	for at := 0; len(found) < 16; at += len(magic) {
		next := bytes.Index(data.From(at), []byte(magic))
		if next < 0 {
			break
		}
		at += next
		// The length and the kind come first.
		if hash := string(data.Slice(at+20, 32)); len(hash) == 32 && strings.Trim(hash, "0123456789abcdef") == "" {
			found = append(found, Snapshot{at, hash, strings.Fields(data.From(at + 52).Upto(1024).CString(0))})
		}
	}
	return found
}

// Mode returns release, profile or debug.
func (s Snapshot) Mode() string {
	switch {
	case slices.Contains(s.Features, "product"):
		return "release"
	case slices.Contains(s.Features, "release"):
		return "profile"
	}
	return "debug"
}

// An Engine is what Flutter's runtime library says of itself.
type Engine struct {
	DartVersion string `json:"dart_version"`
	Channel     string `json:"dart_channel"`
	Built       string `json:"dart_build_date"`
	Target      string `json:"target"`
	// Revisions are the commit hashes in it: the engine's, and perhaps Skia's.
	Revisions []string `json:"revisions"`
}

var dartVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+\.\d+\.\S+) \((\w+)\) \(([^)]*)\) on "(\w+)"`) })

// ReadEngine returns nil for a file that does not hold the Dart runtime.
func ReadEngine(data []byte) (e *Engine) {
	if !bytes.Contains(data, []byte(`) on "`)) {
		return nil
	}
	var revisions []string
	for text := range bytes.SplitSeq(data, []byte{0}) {
		switch {
		case len(text) == 40 && len(bytes.Trim(text, "0123456789abcdef")) == 0 && len(revisions) < 8:
			revisions = append(revisions, string(text))
		case e == nil && len(text) > 20 && len(text) < 200 && text[len(text)-1] == '"':
			if m := dartVersion().FindStringSubmatch(string(text)); m != nil {
				e = &Engine{DartVersion: m[1], Channel: m[2], Built: m[3], Target: m[4]}
			}
		}
	}
	if e != nil {
		slices.Sort(revisions)
		e.Revisions = slices.Compact(revisions)
	}
	return e
}

// DartPackages lists the packages whose libraries a snapshot names. An obfuscated build names few.
func DartPackages(data []byte) (names []string) {
	seen := map[string]bool{}
	for _, after, ok := bytes.Cut(data, []byte("package:")); ok && len(names) < 2000; _, after, ok = bytes.Cut(after, []byte("package:")) {
		name, _, found := strings.Cut(string(after[:min(len(after), 80)]), "/")
		if found && name != "" && !seen[name] && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" {
			seen[name], names = true, append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
