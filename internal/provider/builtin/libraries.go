package builtin

import (
	"context"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"rea/internal/base/memory"
	"rea/internal/evidence"
	"rea/internal/format/apple/bundle"
	"rea/internal/format/artifact"
	"rea/internal/format/image"
	"rea/internal/native/linked"
)

const (
	// largestLibrary is the size of the largest file that is read for the prototypes of another.
	largestLibrary = 256 << 20
	// mostPlaces bounds the paths that are tried for one library, since the target chooses them.
	mostPlaces = 64
)

// libraries reads what the target's libraries say of its imports, the first time.
func (e *engine) libraries(ctx context.Context) (*linked.Imports, error) {
	return e.linked.Get(ctx, func(ctx context.Context) (*linked.Imports, error) {
		search := librarySearch{target: e.image, around: sync.OnceValues(func() (*artifact.Surroundings, error) {
			return artifact.Around(e.path, bundle.Named)
		})}
		return linked.Read(ctx, e.image, search.candidates)
	})
}

// Consulted implements analysis.Consulter.
func (e *engine) Consulted(ctx context.Context) ([]evidence.Library, error) {
	imports, err := e.libraries(ctx)
	if err != nil {
		return nil, err
	}
	return convert(imports.Consulted, func(l linked.Library) evidence.Library {
		return evidence.Library{Name: legible(l.Name), SHA256: l.SHA256}
	}), nil
}

// A librarySearch finds the files that may be a target's libraries.
type librarySearch struct {
	target *image.Image
	around func() (*artifact.Surroundings, error)
}

// candidates yields the files that a library's name may mean: first those shipped with the target, then the system's.
// A file that cannot be read is not at hand. Only a want of memory is an error, since the answer must not depend on that.
func (s librarySearch) candidates(name string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		offer := func(data []byte, err error) (goOn bool) {
			return err != nil && !memory.Exceeded(err) || yield(data, err)
		}
		// The name is the target's choice, so outside its package only the last part counts.
		base := name[strings.LastIndexAny(name, `/\:`)+1:]
		if !filepath.IsLocal(base) {
			return
		}
		around, err := s.around()
		if err != nil && !offer(nil, err) {
			return
		}
		for _, place := range s.shippedPlaces(around, name, base) {
			if !offer(around.Read(place, largestLibrary)) {
				return
			}
		}
		for _, folder := range systemFolders(s.target) {
			if !offer(artifact.ReadSmall(filepath.Join(folder, base), largestLibrary)) {
				return
			}
		}
	}
}

// shippedPlaces returns where to look in the target's surroundings, which may be nil: where it says, and then by name.
func (s librarySearch) shippedPlaces(around *artifact.Surroundings, name, base string) (places []string) {
	if around == nil {
		return nil
	}
	for _, stated := range s.statedPaths(name) {
		origin, rest, _ := strings.Cut(stated, "/")
		switch origin {
		case "$ORIGIN", "${ORIGIN}", "@loader_path", "@executable_path":
			places = append(places, path.Join(around.Folder, rest))
		case "":
			if place, inside := around.Locate(stated); inside {
				places = append(places, place)
			}
		}
	}
	places = append(places[:min(len(places), mostPlaces)], path.Join(around.Folder, base))
	named := around.Named(base)
	return append(places, named[:min(len(named), mostPlaces)]...)
}

// statedPaths returns the paths that the target gives its loader for a library.
func (s librarySearch) statedPaths(name string) (paths []string) {
	rest, isSearched := strings.CutPrefix(name, "@rpath/")
	if !isSearched && strings.Contains(name, "/") {
		return []string{name}
	}
	for _, list := range s.target.SearchPaths {
		for folder := range strings.SplitSeq(list, ":") {
			if folder != "" && len(paths) < mostPlaces {
				paths = append(paths, folder+"/"+rest)
			}
		}
	}
	return paths
}

// multiarchNames are what Debian and its cross compilers call the folders of each CPU.
var multiarchNames = map[image.Architecture][]string{
	image.X8664: {"x86_64-linux-gnu"},
	image.ARM64: {"aarch64-linux-gnu"},
	image.X86:   {"i386-linux-gnu", "i686-linux-gnu"},
}

// systemFolders returns where this machine would keep the libraries of such a file.
func systemFolders(target *image.Image) (folders []string) {
	switch target.Format {
	case image.ELF:
		for _, name := range multiarchNames[target.Architecture] {
			folders = append(folders, "/usr/lib/"+name, "/lib/"+name, "/usr/"+name+"/lib")
		}
		return append(folders, "/usr/lib64", "/lib64", "/usr/lib32", "/usr/lib", "/lib", "/usr/local/lib")
	case image.MachO:
		return []string{"/usr/lib", "/usr/local/lib", "/opt/homebrew/lib"}
	case image.PE:
		if windows := os.Getenv("SystemRoot"); windows != "" {
			return []string{filepath.Join(windows, "System32"), filepath.Join(windows, "SysWOW64")}
		}
	}
	return nil
}
