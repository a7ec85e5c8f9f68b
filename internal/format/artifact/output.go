package artifact

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"rea/internal/base/fault"
)

// An Output is a new directory that files are extracted into. Nothing is written outside it,
// no link is made in it, and nothing in it gets a name that other programs act on.
type Output struct {
	Path string
	// Renamed lists the files and directories that could not have their own name.
	Renamed     []Renaming
	root        *os.Root
	directories map[string]string // each one that was made, by the name that was asked for
}

// A Renaming says what something was written as, and why.
type Renaming struct {
	From string `json:"path"`
	To   string `json:"written_as"`
	// Reason is active, for a name that programs act on, or unavailable.
	Reason string `json:"reason"`
}

// NewOutput makes the directory, or a temporary one for "". It may not exist, or lie inside source.
func NewOutput(directory string, source *Item) (*Output, error) {
	if directory == "" {
		directory = filepath.Join(os.TempDir(), "rea-extracted-"+strings.ToLower(rand.Text()))
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(filepath.Clean(directory)))
	if err != nil {
		return nil, fault.Argument("output_root", "the parent of %s does not exist", directory)
	}
	if resolved, err := filepath.EvalSymlinks(storedPath(source.Path)); err == nil && source.IsDirectory() {
		if relative, err := filepath.Rel(resolved, parent); err == nil && filepath.IsLocal(relative) {
			return nil, fault.Argument("output_root", "%s is inside the directory being extracted", directory)
		}
	}
	if err := os.Mkdir(directory, 0o700); errors.Is(err, fs.ErrExist) {
		return nil, fault.Argument("output_root", "%s already exists", directory).Try("Choose a path that does not exist; nothing is overwritten.")
	} else if err != nil {
		return nil, fault.From(err)
	}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, errors.Join(err, os.Remove(directory))
	}
	return &Output{Path: directory, root: root, directories: map[string]string{".": "."}}, nil
}

// Write makes a new file, and returns its path in the output.
func (o *Output) Write(name string, data []byte, executable bool) (written string, err error) {
	mode := fs.FileMode(0o644)
	if executable {
		mode = 0o755
	}
	return o.create(name, data, func(at string) error {
		file, err := o.root.OpenFile(at, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		return errors.Join(err, file.Close())
	})
}

// Directory makes a directory and returns its path in the output. Of a file and a directory
// with one name, the first keeps it.
func (o *Output) Directory(name string) (made string, err error) {
	if made, ok := o.directories[name]; ok {
		return made, nil
	}
	made, err = o.create(name, nil, func(at string) error {
		if info, err := o.root.Lstat(at); err == nil && info.IsDir() {
			return nil // the file system takes the name for an earlier one
		}
		return o.root.Mkdir(at, 0o755)
	})
	if err == nil {
		o.directories[name] = made
	}
	return made, err
}

// create calls try with harmless paths for name, until one is not taken.
func (o *Output) create(name string, content []byte, try func(at string) error) (string, error) {
	parent, err := o.Directory(path.Dir(name))
	if err != nil {
		return "", err
	}
	own := path.Base(name)
	stem, reason := storable(own), "unavailable"
	if isActive(own, content) {
		stem, reason = storable(windowsSyntax.Replace(own))+inertSuffix, "active"
	}
	chosen := stem
	for n := 2; ; n++ {
		err = try(filepath.FromSlash(path.Join(parent, chosen)))
		if !errors.Is(err, fs.ErrExist) {
			break
		}
		chosen = fmt.Sprintf("%s~%d", stem, n)
	}
	if chosen != own {
		o.Renamed = append(o.Renamed, Renaming{name, path.Join(parent, chosen), reason})
	}
	return path.Join(parent, chosen), err
}

// windowsSyntax escapes the characters that end a name on Windows.
var windowsSyntax = strings.NewReplacer(`\`, "%5C", ":", "%3A")

// windowsRefuses matches the signs that no name on Windows may have, and the start of a name that it takes for a device.
var windowsRefuses = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\\:*?"<>|]|[. ]$|^(?i:con|conin\$|conout\$|prn|aux|nul|com\d|lpt\d) *(?:\.|$)`)
})

// forWindows escapes what would make Windows refuse a name, such as the App.vue?3f2a of a source map.
func forWindows(name string) string {
	return windowsRefuses().ReplaceAllStringFunc(name, func(part string) string { return fmt.Sprintf("%%%02X%s", part[0], part[1:]) })
}

// storable returns a name that this system can give to one file.
func storable(name string) string {
	if runtime.GOOS == "windows" {
		name = forWindows(name)
	}
	const longest, kept = 255, 200
	if len(name) > longest {
		// The digest keeps such names apart, and leaves no ending that a program knows.
		return fmt.Sprintf("%s~%08x", strings.ToValidUTF8(name[:kept], ""), crc32.ChecksumIEEE([]byte(name)))
	}
	return name
}

// Limitations tell the user what was renamed.
func (o *Output) Limitations() (lines []string) {
	const shown = 10
	slices.SortFunc(o.Renamed, func(a, b Renaming) int { return comparePaths(a.To, b.To) })
	for _, r := range o.Renamed[:min(len(o.Renamed), shown)] {
		why := "its name is taken or cannot be used here"
		if r.Reason == "active" {
			why = "programs such as Git, shells, editors and agents act on that name unasked"
		}
		lines = append(lines, fmt.Sprintf("%s was written as %s, because %s.", r.From, r.To, why))
	}
	if more := len(o.Renamed) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("%d more were written under another name; renamed lists them all.", more))
	}
	return lines
}

// Finish closes the output. After a failure it removes all that was written.
func (o *Output) Finish(failure error) error {
	if failure = errors.Join(failure, o.root.Close()); failure == nil {
		return nil
	}
	e := *fault.From(failure)
	if err := os.RemoveAll(o.Path); err != nil {
		e.Message += fmt.Sprintf("; and %s could not be removed: %v", o.Path, err)
	}
	return &e
}
