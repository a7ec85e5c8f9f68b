package android

import (
	"cmp"
	"context"
	"strings"

	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/lang/android"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

var _ = tool.Declare(&Tools, tool.Spec[files.PathInput, *android.FlutterBuild]{
	Info: tool.Info{
		Name: "identify_flutter_build", Family: tool.Flutter, Confidence: evidence.Derived,
		Command: tool.Command{Operands: []string{"path"}},
		Description: "Say whether an app or a library was built with Flutter, and give its Dart version, " +
			"snapshot hash, build mode and packages. It does not decompile Dart.",
	},
	Run:  identifyFlutter,
	Text: printFlutter,
})

func identifyFlutter(ctx context.Context, call *tool.Call, in files.PathInput) (*android.FlutterBuild, error) {
	it, err := in.Resolve(call)
	if err != nil {
		return nil, err
	}
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{Visit: android.ReadFlutter})
	if err != nil {
		return nil, err
	}
	if !it.IsDirectory() {
		call.About(it.Path, evidence.SHA256(it.Data), root.Format)
	}
	b := android.FlutterOf(root)
	if problems, complete := root.Problems(); !complete {
		call.Limit(problems...)
	}
	if b.Flutter && b.Engines == nil {
		call.Limit("The Dart version is in Flutter's engine library, which is not here; it may be in another split.")
	}
	return b, nil
}

func printFlutter(p *term.Printer, b *android.FlutterBuild) {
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
