package android

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"rea/internal/format/artifact"
)

// A SnapshotFile is a library that holds an app's compiled Dart.
type SnapshotFile struct {
	Path string `json:"path"`
	Snapshot
	packages []string
}

// An EngineFile is Flutter's own library.
type EngineFile struct {
	Path string `json:"path"`
	*Engine
}

// A FlutterBuild is what the files of an app show of Flutter.
type FlutterBuild struct {
	Flutter     bool           `json:"is_flutter"`
	Mode        string         `json:"build_mode,omitzero"`
	DartVersion string         `json:"dart_version,omitzero"`
	Hash        string         `json:"snapshot_hash,omitzero"`
	Snapshots   []SnapshotFile `json:"app_snapshots"`
	Engines     []EngineFile   `json:"engines"`
	Kernels     []string       `json:"kernel_blobs"`
	Assets      int            `json:"asset_count"`
	Packages    []string       `json:"dart_packages"`
}

// ReadFlutter returns what a file is to Flutter, or nil. The engine holds a snapshot of its own, which is not the app's.
func ReadFlutter(_ string, n *artifact.Node, data []byte) (any, error) {
	if !artifact.IsExecutable(n.Format) {
		return nil, nil
	} else if e := ReadEngine(data); e != nil {
		return e, nil
	} else if found := Snapshots(data); found != nil {
		return SnapshotFile{Snapshot: found[0], packages: DartPackages(data)}, nil
	}
	return nil, nil
}

// FlutterOf sums up a scan whose visitor was ReadFlutter.
func FlutterOf(root *artifact.Node) *FlutterBuild {
	b := &FlutterBuild{}
	for n := range root.All() {
		if n.Inside != nil { // a universal file's slices speak for it
			continue
		}
		switch found := n.Value.(type) {
		case *Engine:
			b.Engines, b.DartVersion = append(b.Engines, EngineFile{n.Logical, found}), cmp.Or(b.DartVersion, found.DartVersion)
		case SnapshotFile:
			found.Path = n.Logical
			b.Hash, b.Mode = cmp.Or(b.Hash, found.Hash), cmp.Or(b.Mode, found.Mode())
			b.Snapshots, b.Packages = append(b.Snapshots, found), append(b.Packages, found.packages...)
		}
		if strings.Contains(n.Logical, "flutter_assets/") && n.Kind.HasContent() {
			b.Assets++
			if path.Base(n.Logical) == "kernel_blob.bin" {
				b.Kernels, b.Mode = append(b.Kernels, n.Logical), "debug"
			}
		}
	}
	slices.Sort(b.Packages)
	b.Packages, b.Flutter = slices.Compact(b.Packages), b.Assets > 0 || b.Engines != nil || b.Snapshots != nil
	return b
}
