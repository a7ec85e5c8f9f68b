package bridge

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
)

type library struct {
	file    analysis.Input
	exports map[string]uint64
	problem error
}

// Libraries finds the native libraries that ship with an assembly.
type Libraries struct {
	directory string
	read      func(path string) (analysis.Input, error)
	byName    map[string][]library
}

// Beside returns the libraries around an assembly's path. read gives the file at a path.
func Beside(assembly string, read func(path string) (analysis.Input, error)) *Libraries {
	return &Libraries{filepath.Dir(assembly), read, map[string][]library{}}
}

// baseName returns the file that an import names, without any directory: the name is the target's, and must not lead elsewhere.
func baseName(name string) string { return name[strings.LastIndexAny(name, `/\:!`)+1:] }

// places are where publishing and NuGet put native libraries, from the assembly's directory.
func places() []string {
	all := []string{".", "x64", "x86", "arm64"}
	for _, root := range []string{"runtimes", "../../runtimes"} {
		systems := []string{
			"linux-x64", "win-x64", "osx-arm64", "osx-x64", "osx", "linux-arm64", "win-arm64", "win-x86",
		}
		for _, system := range systems {
			all = append(all, root+"/"+system+"/native")
		}
	}
	return all
}

// maxLibraries bounds the names that are looked for.
const maxLibraries = 200

func (l *Libraries) named(name string) []library {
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
			path := filepath.Join(l.directory, filepath.FromSlash(place), fmt.Sprintf(spelling, name))
			if file, err := l.read(path); err == nil {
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

func load(file analysis.Input) library {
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

// stdcall matches _Name@8, as 32-bit Windows spells an export.
var stdcall = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^_?(\w+)@\d+$`) })

func undecorated(name string) string { return stdcall().ReplaceAllString(name, "$1") }

// entryNames returns the names that the runtime tries for an import, in its order.
func entryNames(name string, flags uint16) []string {
	const exact, charSet, unicode = 1, 6, 4
	name = undecorated(name)
	switch {
	case flags&exact != 0:
		return []string{name}
	case flags&charSet >= unicode:
		return []string{name + "W", name}
	}
	return []string{name, name + "A"}
}

// An Export is the function behind a P/Invoke.
type Export struct {
	Library analysis.Input
	Address analysis.Address
	Name    string
}

// Find returns the function behind an import, or nil and a sentence that says why there is none.
func (l *Libraries) Find(i dotnet.Import) (found *Export, why string) {
	all := l.named(baseName(i.Library))
	for _, lib := range all {
		for _, name := range entryNames(i.Name, i.Flags) {
			if at, ok := lib.exports[name]; ok {
				return &Export{lib.file, analysis.Address(at), name}, ""
			}
		}
	}
	switch at := slices.IndexFunc(all, func(lib library) bool { return lib.problem != nil }); {
	case all == nil:
		return nil, cmp.Or(i.Library, "Its library") + " is not shipped beside the assembly."
	case at >= 0:
		return nil, fmt.Sprintf("%s cannot be read: %v.", filepath.Base(all[at].file.Path), all[at].problem)
	}
	return nil, fmt.Sprintf("%s does not export %s by name.", filepath.Base(all[0].file.Path), i.Name)
}
