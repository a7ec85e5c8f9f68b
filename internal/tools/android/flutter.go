package android

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/lang/android"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

type snapshotFile struct {
	Path string `json:"path"`
	android.Snapshot
	packages []string
}

type engineFile struct {
	Path string `json:"path"`
	*android.Engine
}

type flutterBuild struct {
	Flutter     bool           `json:"is_flutter"`
	Mode        string         `json:"build_mode,omitzero"`
	DartVersion string         `json:"dart_version,omitzero"`
	Hash        string         `json:"snapshot_hash,omitzero"`
	Snapshots   []snapshotFile `json:"app_snapshots"`
	Engines     []engineFile   `json:"engines"`
	Kernels     []string       `json:"kernel_blobs"`
	Assets      int            `json:"asset_count"`
	Packages    []string       `json:"dart_packages"`
}

var _ = tool.Declare(&Tools, tool.Spec[files.PathInput, *flutterBuild]{
	Info: tool.Info{
		Name: "identify_flutter_build", Family: tool.Flutter, Confidence: evidence.Derived,
		Command: tool.Command{Operands: []string{"path"}},
		Description: "Say whether an app or a library was built with Flutter, and give its Dart version, " +
			"snapshot hash, build mode and packages. It does not decompile Dart.",
	},
	Run:  identifyFlutter,
	Text: printFlutter,
})

// readFlutter returns what a file is to Flutter, or nil. The engine holds a snapshot of its own, which is not the app's.
func readFlutter(_ string, n *artifact.Node, data []byte) (any, error) {
	if !artifact.IsExecutable(n.Format) {
		return nil, nil
	} else if e := android.ReadEngine(data); e != nil {
		return e, nil
	} else if found := android.Snapshots(data); found != nil {
		return snapshotFile{Snapshot: found[0], packages: android.DartPackages(data)}, nil
	}
	return nil, nil
}

func identifyFlutter(ctx context.Context, call *tool.Call, in files.PathInput) (*flutterBuild, error) {
	it, err := in.Resolve(call)
	if err != nil {
		return nil, err
	}
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{Visit: readFlutter})
	if err != nil {
		return nil, err
	}
	if !it.IsDirectory() {
		call.About(it.Path, evidence.SHA256(it.Data), root.Format)
	}
	b := &flutterBuild{}
	for n := range root.All() {
		if n.Inside != nil { // a universal file's slices speak for it
			continue
		}
		switch found := n.Value.(type) {
		case *android.Engine:
			b.Engines, b.DartVersion = append(b.Engines, engineFile{n.Logical, found}), cmp.Or(b.DartVersion, found.DartVersion)
		case snapshotFile:
			found.Path, b.Hash, b.Mode = n.Logical, cmp.Or(b.Hash, found.Hash), cmp.Or(b.Mode, found.Mode())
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
	if problems, complete := root.Problems(); !complete {
		call.Limit(problems...)
	}
	if b.Flutter && b.Engines == nil {
		call.Limit("The Dart version is in Flutter's engine library, which is not here; it may be in another split.")
	}
	return b, nil
}

func printFlutter(p *term.Printer, b *flutterBuild) {
	if !b.Flutter {
		p.Line(term.Plain, "No sign of Flutter was found.")
		return
	}
	p.Line(term.Bold, "Flutter, %s build, Dart %s", cmp.Or(b.Mode, "unknown"), cmp.Or(b.DartVersion, "of an unknown version"))
	for _, s := range b.Snapshots {
		p.Field("snapshot", s.Hash+" in "+s.Path)
	}
	for _, e := range b.Engines {
		p.Field("engine", e.Target+" in "+e.Path)
	}
	for _, kernel := range b.Kernels {
		p.Field("kernel", kernel)
	}
	if b.Packages != nil {
		p.Field("packages", strings.Join(b.Packages, ", "))
	}
}
