package managed

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/analysis"
	"rea/internal/format/image"
	"rea/internal/lang/dotnet"
	"rea/internal/session"
	"rea/internal/tool/methods"
)

type library struct {
	file    *session.File
	exports map[string]uint64
	problem error
}

// libraries finds the native libraries that ship with an assembly.
type libraries struct {
	directory string
	byName    map[string][]library
}

func newLibraries(assembly *session.File) *libraries {
	return &libraries{filepath.Dir(assembly.Path), map[string][]library{}}
}

// baseName returns the file that an import names, without any directory: the name is the target's, and must not lead elsewhere.
func baseName(name string) string { return name[strings.LastIndexAny(name, `/\:!`)+1:] }

// places are where publishing and NuGet put native libraries, from the assembly's directory.
func places() []string {
	all := []string{".", "x64", "x86", "arm64"}
	for _, root := range []string{"runtimes", "../../runtimes"} {
		for _, system := range []string{"linux-x64", "win-x64", "osx-arm64", "osx-x64", "osx", "linux-arm64", "win-arm64", "win-x86"} {
			all = append(all, root+"/"+system+"/native")
		}
	}
	return all
}

// maxLibraries bounds the names that are looked for.
const maxLibraries = 200

func (l *libraries) named(name string) []library {
	found, searched := l.byName[name]
	if searched || name == "" || len(l.byName) > maxLibraries {
		return found
	}
	for _, place := range places() {
		// Stepping out of a package's lib/<framework> is the one way up.
		if strings.HasPrefix(place, "..") && filepath.Base(filepath.Dir(l.directory)) != "lib" {
			continue
		}
		for _, spelling := range []string{"%s", "%s.dll", "lib%s.so", "%s.so", "lib%s.dylib", "%s.dylib"} {
			if file, err := session.ReadFile(filepath.Join(l.directory, filepath.FromSlash(place), fmt.Sprintf(spelling, name))); err == nil {
				found = append(found, load(file))
			}
		}
		if found != nil {
			break
		}
	}
	l.byName[name] = found
	return found
}

func load(file *session.File) library {
	m, err := image.Load(file.Data, image.Options{})
	if err != nil {
		return library{file: file, problem: err}
	}
	exports := map[string]uint64{}
	for _, s := range m.Symbols {
		if s.Exported {
			exports[undecorated(s.Name)] = s.Address
		}
	}
	return library{file: file, exports: exports}
}

var stdcall = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^_?(\w+)@\d+$`) })

func undecorated(name string) string { return stdcall().ReplaceAllString(name, "$1") }

// entryNames returns the names that the runtime tries for an import, in its order.
func entryNames(name string, flags uint16) []string {
	const exact, charSet, unicode = 1, 6, 4
	switch name = undecorated(name); {
	case flags&exact != 0:
		return []string{name}
	case flags&charSet >= unicode:
		return []string{name + "W", name}
	}
	return []string{name, name + "A"}
}

// A lookup is the function behind an import, or why there is none.
type lookup struct {
	function *methods.Function
	library  *session.File
	why      string
}

func (l *libraries) find(i dotnet.Import) lookup {
	all := l.named(baseName(i.Library))
	for _, lib := range all {
		for _, name := range entryNames(i.Name, i.Flags) {
			if at, ok := lib.exports[name]; ok {
				return lookup{function: &methods.Function{Library: lib.file.Path, Address: analysis.Address(at), Name: name}, library: lib.file}
			}
		}
	}
	switch at := slices.IndexFunc(all, func(lib library) bool { return lib.problem != nil }); {
	case all == nil:
		return lookup{why: cmp.Or(i.Library, "Its library") + " is not shipped beside the assembly."}
	case at >= 0:
		return lookup{why: fmt.Sprintf("%s cannot be read: %v.", filepath.Base(all[at].file.Path), all[at].problem)}
	}
	return lookup{why: fmt.Sprintf("%s does not export %s by name.", filepath.Base(all[0].file.Path), i.Name)}
}
