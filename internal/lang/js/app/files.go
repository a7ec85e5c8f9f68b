package app

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/savedtext"
	"rea/internal/lang/js/script"
)

// files finds one input from another, as Node.js and browsers would. Its keys are clean paths.
type files struct {
	sorted    []*File
	byPath    map[string]*File
	manifests map[string]manifest // by directory
	scripts   map[string]*script.Script
	chunks    map[string][]*script.Module // by ID
	addons    []*File
}

type manifest struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Main    string `json:"main"`
}

func newFiles(inputs []File) *files {
	all := &files{byPath: map[string]*File{}, manifests: map[string]manifest{}, scripts: map[string]*script.Script{}, chunks: map[string][]*script.Module{}}
	for _, f := range slices.SortedStableFunc(slices.Values(inputs), func(a, b File) int { return strings.Compare(a.Path, b.Path) }) {
		if all.byPath[path.Clean(f.Path)] != nil {
			continue
		}
		if f.SHA256 == "" {
			f.SHA256 = digest(f.Data)
		}
		all.sorted, all.byPath[path.Clean(f.Path)] = append(all.sorted, &f), &f
		var m manifest
		if path.Ext(f.Path) == ".node" {
			all.addons = append(all.addons, &f)
		} else if path.Base(f.Path) == "package.json" && json.Unmarshal(savedtext.UTF8(f.Data), &m, jsontext.AllowDuplicateNames(true)) == nil {
			all.manifests[path.Dir(f.Path)] = m
		}
	}
	return all
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (all *files) read(name string) ([]byte, error) {
	if f := all.byPath[name]; f != nil {
		return f.Data, nil
	}
	return nil, fs.ErrNotExist
}

func (all *files) link(scripts []*script.Script) {
	for _, s := range scripts {
		all.scripts[path.Clean(s.Path)], s.Linker = s, all
		for _, m := range s.Modules {
			if m.Bundler == "webpack" || m.Bundler == "metro" || m.Bundler == "amd" {
				all.chunks[m.ID] = append(all.chunks[m.ID], m)
			}
		}
	}
}

// Script returns the script at a path, or nil.
func (all *files) Script(name string) *script.Script { return all.scripts[path.Clean(name)] }

// File implements script.Linker. A library whose API is recognised stays outside, even if it is shipped.
func (all *files) File(from *script.Script, specifier string) *script.Module {
	if name, _, _ := strings.Cut(specifier, "/"); isKnownLibrary(name) || isKnownLibrary(specifier) {
		return nil
	}
	if s := all.scripts[all.resolve(from.Path, specifier)]; s != nil {
		return s.Root
	}
	return nil
}

// Has implements script.Linker.
func (all *files) Has(from *script.Script, specifier string) bool {
	return all.resolve(from.Path, specifier) != ""
}

// Chunked implements script.Linker. IDs are only unique within a build, so a doubt gives nothing.
func (all *files) Chunked(from *script.Script, id string) *script.Module {
	found := all.chunks[id]
	if len(found) > 1 {
		found = slices.DeleteFunc(slices.Clone(found), func(m *script.Module) bool { return path.Dir(m.Script.Path) != path.Dir(from.Path) })
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// resolve returns the clean path that a specifier names, or "".
func (all *files) resolve(from, specifier string) string {
	specifier, _, _ = strings.Cut(specifier, "?")
	directory := path.Dir(from)
	switch {
	case specifier == "" || strings.Contains(specifier, script.Unknown):
		return ""
	case strings.HasPrefix(specifier, "."):
		return all.complete(path.Join(directory, specifier))
	case strings.Contains(specifier, "://"):
		return all.complete(path.Clean(specifier))
	case !strings.HasPrefix(specifier, "/"):
		specifier = "node_modules/" + specifier
	}
	return all.upwards(directory, specifier)
}

func (all *files) upwards(directory, name string) string {
	for {
		if found := all.complete(strings.TrimPrefix(path.Join(directory, name), "/")); found != "" {
			return found
		}
		if directory == path.Dir(directory) {
			return ""
		}
		directory = path.Dir(directory)
	}
}

func (all *files) complete(name string) string {
	stems := []string{name, path.Join(name, "index")}
	if main := all.manifests[name].Main; main != "" {
		stems = []string{name, path.Join(name, main), path.Join(name, main, "index"), stems[1]}
	}
	for _, stem := range stems {
		for _, extension := range []string{"", ".js", ".cjs", ".mjs", ".node"} {
			if all.byPath[stem+extension] != nil {
				return stem + extension
			}
		}
	}
	return ""
}

// locate finds the file that a window, a worker or a page names. Its start is often computed,
// and is taken to be a directory above the script.
func (all *files) locate(from, name string) string {
	if i := strings.LastIndex(name, script.Unknown); i >= 0 {
		name = name[i+len(script.Unknown):]
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "file://"), "#")
	if name, _, _ = strings.Cut(name, "?"); path.Ext(name) == "" {
		return all.resolve(from, name)
	}
	if strings.Contains(name, "://") {
		return all.complete(path.Clean(name))
	}
	return all.upwards(path.Dir(from), name)
}

// addon finds the file that a script loads: by its path, or else the only one of that name, or in that package.
func (all *files) addon(from, name string) string {
	if found := all.locate(from, name); path.Ext(found) == ".node" {
		return found
	}
	home := path.Dir(from)
	for _, ok := all.manifests[home]; !ok && home != path.Dir(home); _, ok = all.manifests[home] {
		home = path.Dir(home)
	}
	base := strings.TrimSuffix(path.Base(name), ".node") + ".node"
	anonymous := strings.Contains(base, script.Unknown) || strings.HasPrefix(base, ".")
	var found []string
	for _, f := range all.addons {
		if rest, inside := strings.CutPrefix(f.Path, strings.TrimPrefix(home+"/", "./")); path.Base(f.Path) == base || anonymous && inside && !strings.Contains(rest, "node_modules/") {
			found = append(found, f.Path)
		}
	}
	// Prebuilt copies for several platforms are one add-on.
	if found == nil || slices.ContainsFunc(found, func(other string) bool {
		return other != found[0] && path.Dir(path.Dir(other)) != path.Dir(path.Dir(found[0]))
	}) {
		return ""
	}
	return found[0]
}
