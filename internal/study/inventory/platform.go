package inventory

import (
	"path"
	"strings"

	"rea/internal/format/apple/bundle"
	"rea/internal/format/artifact"
	"rea/internal/lang/appgraph"
)

// A Platform says what the entries of an inventory are to its applications.
type Platform struct {
	Name string
	// Root is the kind of node without which the inventory is not of this platform.
	Root string
	// classify returns the kind of a file, or of a directory when o is nil; or "" to leave it out.
	classify func(logical string, o *Occurrence) string
}

// The platforms whose applications can be read from an inventory alone.
var (
	Apple   = Platform{"apple", "bundle", classifyApple}
	Harmony = Platform{"harmony", "module-manifest", classifyHarmony}
)

func classifyCode(o *Occurrence) string {
	switch {
	case o.EntryKind == "slice":
		return "slice"
	case artifact.IsExecutable(o.Format) && o.Kind != "executable":
		return "native-library"
	case artifact.IsExecutable(o.Format):
		return "native-code"
	case o.Format == "javascript" || o.Format == "wasm" || o.Format == "asar":
		return o.Format
	}
	return ""
}

func classifyApple(logical string, o *Occurrence) string {
	name := path.Base(logical)
	switch extension := path.Ext(name); {
	case o == nil && bundle.Named(name):
		return "bundle"
	case extension == ".nib" && !strings.HasSuffix(path.Dir(logical), ".nib") || extension == ".storyboardc":
		return "interface"
	case o == nil:
		return ""
	case extension == ".jsbundle":
		return "javascript"
	case o.Kind == "entitlements":
		return o.Kind
	}
	kinds := map[string]string{
		"Info.plist": "bundle-manifest", "Assets.car": "asset-catalog", "CodeResources": "code-signature",
		"PrivacyInfo.xcprivacy":    "privacy-manifest",
		"embedded.mobileprovision": "provisioning-profile", "embedded.provisionprofile": "provisioning-profile",
	}
	if kind := kinds[name]; kind != "" {
		return kind
	}
	return classifyCode(o)
}

func classifyHarmony(logical string, o *Occurrence) string {
	switch name := path.Base(logical); {
	case o == nil:
		return ""
	case o.Format == "hap":
		return "module"
	case o.Format == "ark-bytecode":
		return o.Format
	case name == "module.json" ||
		name == "config.json" && (logical == name || strings.HasSuffix(logical, artifact.Separator+name)):
		return "module-manifest"
	case name == "pack.info":
		return "package-manifest"
	case name == "resources.index":
		return "resource-index"
	case strings.Contains(logical, "resources/base/profile/"):
		return "profile"
	}
	return classifyCode(o)
}

// Add puts each part under the nearest one that holds it, and reports whether any shows the platform.
func (p Platform) Add(b *appgraph.Builder, v *Inventory, name string, links []string) (found bool) {
	if v.Coverage.Status != "complete" || len(v.Contradictions) > 0 {
		b.Omit("The inventory of %s is incomplete or fails a checksum.", v.Manifest.RootSHA256)
	}
	ids := map[string]string{}
	node := func(logical, kind string, o *Occurrence) {
		n := appgraph.Node{
			Kind: kind, Identity: v.Manifest.RootSHA256 + ":" + logical, Label: path.Base(logical), Path: logical,
			Basis: appgraph.Inferred, Evidence: links,
		}
		if o != nil && o.Artifact != nil {
			n.SHA256, n.Properties = strings.TrimPrefix(*o.Artifact, "art_"), map[string]string{"format": o.Format}
		}
		if o != nil && (kind == classifyCode(o) || kind == o.Format || logical == ".") {
			n.Basis = appgraph.Derived
		}
		ids[logical], found = b.Add(n), found || kind == p.Root
		for holder := logical; holder != "."; {
			holder = strings.TrimSuffix(path.Dir(holder), "!")
			if ids[holder] != "" || holder == "/" {
				b.Link(ids[holder], "contains", ids[logical], "", appgraph.Observed)
				break
			}
		}
	}
	rootKind := "package"
	if v.Manifest.RootFormat == "directory" && p.classify(name, nil) == p.Root {
		rootKind = p.Root
	}
	for i := range v.Occurrences {
		o := &v.Occurrences[i]
		if i == 0 {
			node(".", rootKind, o)
			continue
		}
		// An archive need not list the directories that its files are in.
		for at, c := range o.Path + "/" {
			directory := o.Path[:min(at, len(o.Path))]
			isDirectory := at < len(o.Path) || o.EntryKind == "directory"
			if c == '/' && isDirectory && ids[directory] == "" {
				if kind := p.classify(directory, nil); kind != "" {
					node(directory, kind, nil)
				}
			}
		}
		if kind := p.classify(o.Path, o); kind != "" && (o.EntryKind == "file" || o.EntryKind == "slice") {
			node(o.Path, kind, o)
		}
	}
	return found
}
