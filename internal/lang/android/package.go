// Package android reads an app as one program: an APK, its splits, an app bundle or a bare DEX file.
package android

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/lang/android/dex"
	"rea/internal/lang/android/res"
)

// ErrNotAndroid is the error for a file of another kind.
var ErrNotAndroid = errors.New("it is not an APK, an app bundle, a set of split APKs or a DEX file")

// A Package is an app's files. It reads them as they are needed, and is safe for concurrent use.
type Package struct {
	Format    string    // apk, aab, split-apks or dex
	Modules   []*Module // the base first
	Resources func() *res.Table
	Code      func() *Code
	Problems  []string
}

// A Module is one APK, or one module of a bundle.
type Module struct {
	Name     string
	Manifest *res.Element // nil if it cannot be read
	Files    []File
}

// A File is one of a module.
type File struct {
	Name string // as an APK would name it
	Path string // as tools accept it
	Read func() ([]byte, error)
}

const manifestName = "AndroidManifest.xml"

// Open lists a package. A directory or an archive of APKs is taken as the splits of one app.
func Open(it *artifact.Item) (*Package, error) {
	p := &Package{}
	p.Resources, p.Code = sync.OnceValue(p.readResources), sync.OnceValue(p.readCode)
	if dex.Is(it.Data) {
		file := File{"classes.dex", it.Path, func() ([]byte, error) { return it.Data, nil }}
		p.Format, p.Modules = "dex", []*Module{{Name: "base", Files: []File{file}}}
		return p, nil
	}
	if !it.IsDirectory() && !artifact.IsContainer(it.Data) {
		return nil, ErrNotAndroid
	}
	c, err := it.Open()
	if err != nil || c == nil {
		return nil, cmp.Or(err, ErrNotAndroid)
	}
	switch p.Format = c.Format; {
	case c.Format == "aab":
		p.addBundle(c)
	case c.Format == "apk" || slices.ContainsFunc(c.Members, func(m artifact.Member) bool { return m.Path == "classes.dex" || m.Path == manifestName }):
		p.Format = "apk"
		p.addModule("base", filesOf(c))
	default:
		p.Format = "split-apks"
		p.addSplits(c)
	}
	if p.Modules == nil {
		return nil, ErrNotAndroid
	}
	slices.SortStableFunc(p.Modules, func(a, b *Module) int { return cmp.Compare(a.rank(), b.rank()) })
	if names := p.packageNames(); len(names) > 1 {
		return nil, fmt.Errorf("it holds the APKs of several apps, such as %s and %s", names[0], names[1])
	}
	return p, nil
}

func (m *Module) rank() int {
	if m.Name == "base" {
		return 0
	}
	return 1
}

func (p *Package) packageNames() (names []string) {
	for _, m := range p.Modules {
		if name := m.attribute("package"); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (m *Module) attribute(name string) string {
	if m.Manifest == nil {
		return ""
	}
	v, _ := m.Manifest.Attribute(name)
	return v.Text
}

func filesOf(c *artifact.Container) (files []File) {
	for i := range c.Members {
		if m := &c.Members[i]; m.Kind == container.File {
			files = append(files, File{m.Path, c.Prefix + m.Path, sync.OnceValues(func() ([]byte, error) { return c.Read(m) })})
		}
	}
	return files
}

func (p *Package) addModule(name string, files []File) {
	m := &Module{Name: name, Files: files}
	if f := m.File(manifestName); f != nil {
		data, err := f.Read()
		if err == nil {
			m.Manifest, err = res.ReadXML(data)
		}
		if err != nil {
			p.Problems = append(p.Problems, fmt.Sprintf("The manifest of %s cannot be read in full: %v.", name, err))
		}
	}
	m.Name = cmp.Or(m.attribute("split"), name)
	p.Modules = append(p.Modules, m)
}

func (p *Package) addBundle(c *artifact.Container) {
	modules := map[string][]File{}
	var names []string
	for _, f := range filesOf(c) {
		module, inside, _ := strings.Cut(f.Name, "/")
		if inside == "manifest/"+manifestName {
			names = append(names, module)
		}
		f.Name = inside
		if directory, rest, _ := strings.Cut(inside, "/"); directory == "manifest" || directory == "dex" || directory == "root" {
			f.Name = rest
		}
		modules[module] = append(modules[module], f)
	}
	for _, name := range names {
		p.addModule(name, modules[name])
	}
}

func (p *Package) addSplits(c *artifact.Container) {
	for i := range c.Members {
		m := &c.Members[i]
		// bundletool also writes whole APKs for old devices, under standalones.
		if directory := path.Dir(m.Path); path.Ext(m.Path) != ".apk" || directory != "." && directory != "splits" {
			continue
		}
		it, err := c.Item(m)
		var inner *artifact.Container
		if err == nil {
			inner, err = it.Open()
		}
		if err != nil || inner == nil {
			p.Problems = append(p.Problems, fmt.Sprintf("%s cannot be read: %v.", m.Path, cmp.Or(err, ErrNotAndroid)))
			continue
		}
		p.addModule("base", filesOf(inner))
	}
}

// File returns the file with a name, or nil.
func (m *Module) File(name string) *File {
	if at := slices.IndexFunc(m.Files, func(f File) bool { return f.Name == name }); at >= 0 {
		return &m.Files[at]
	}
	return nil
}

// File returns the file with a name in the first module that has one, or nil.
func (p *Package) File(name string) *File {
	for _, m := range p.Modules {
		if f := m.File(name); f != nil {
			return f
		}
	}
	return nil
}

func (p *Package) readResources() *res.Table {
	t := &res.Table{}
	for _, m := range p.Modules {
		f := cmp.Or(m.File("resources.arsc"), m.File("resources.pb"))
		if f == nil {
			continue
		}
		if data, err := f.Read(); err != nil {
			t.Problems = append(t.Problems, fmt.Sprintf("%s of %s cannot be read: %v.", f.Name, m.Name, err))
		} else {
			t.Add(f.Name, data)
		}
	}
	return t
}

// DEXFiles returns the module's code, in the order that Android loads it.
func (m *Module) DEXFiles() []File {
	number := func(f File) int {
		digits, ok := strings.CutPrefix(f.Name, "classes")
		n, err := strconv.Atoi(cmp.Or(strings.TrimSuffix(digits, ".dex"), "1"))
		if !ok || err != nil || !strings.HasSuffix(digits, ".dex") {
			return 0
		}
		return n
	}
	files := slices.DeleteFunc(slices.Clone(m.Files), func(f File) bool { return number(f) <= 0 })
	slices.SortStableFunc(files, func(a, b File) int { return number(a) - number(b) })
	return files
}

// A Library is a native one that the app ships.
type Library struct {
	File
	ABI string
}

// Libraries returns the module's native libraries.
func (m *Module) Libraries() (all []Library) {
	for _, f := range m.Files {
		if parts := strings.Split(f.Name, "/"); len(parts) == 3 && parts[0] == "lib" && path.Ext(f.Name) == ".so" {
			all = append(all, Library{f, parts[1]})
		}
	}
	return all
}

// Libraries returns the native libraries of every module.
func (p *Package) Libraries() (all []Library) {
	for _, m := range p.Modules {
		all = append(all, m.Libraries()...)
	}
	return all
}
