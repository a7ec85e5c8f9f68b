package ghidra

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/evidence"
)

// A project is an existing one, of which Ghidra only ever sees a copy.
type project struct {
	repository string // its .rep directory
	program    string // a path within it
	digest     string
	target     string // the SHA-256 of what that program must have been imported from
}

func chosenProject(in analysis.Input) (*project, error) {
	file := os.Getenv("REA_GHIDRA_PROJECT_PATH")
	if file == "" {
		return nil, nil
	}
	p := &project{repository: strings.TrimSuffix(file, ".gpr") + ".rep", program: cmp.Or(os.Getenv("REA_GHIDRA_PROGRAM_NAME"), filepath.Base(in.Path))}
	p.target = evidence.SHA256(in.Data)
	var err error
	if p.digest, err = fingerprint(p.repository); err != nil || !filepath.IsAbs(file) {
		return nil, fault.New(fault.ConfigurationInvalid, "REA_GHIDRA_PROJECT_PATH does not lead to a project: %v", cmp.Or(err, fs.ErrInvalid)).
			Try("Set it to the absolute path of a .gpr file that has its .rep directory beside it.")
	}
	return p, nil
}

func fingerprint(directory string) (string, error) {
	h, files := sha256.New(), os.DirFS(directory)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if !entry.Type().IsRegular() {
			return fmt.Errorf("%s is not a plain file", name) // through a link, Ghidra could write to the original
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		size, err := io.Copy(h, file)
		fmt.Fprintf(h, "\x00%s\x00%d", name, size)
		return err
	})
	return hex.EncodeToString(h.Sum(nil)), err
}

// copyTo makes the copy, and returns the launcher's arguments that open it.
func (p *project) copyTo(root string) ([]string, error) {
	repository := filepath.Join(root, "project.rep")
	if err := os.CopyFS(repository, os.DirFS(p.repository)); err != nil {
		return nil, err
	}
	if digest, err := fingerprint(repository); err != nil || digest != p.digest {
		return nil, fault.New(fault.ArtifactChanged, "the project %s has changed since the target was opened", p.repository).
			Try("Save and close it in Ghidra, then close the target and open it again.")
	}
	// Ghidra refuses a project that names another user, and would ask a server about a shared one.
	settings := filepath.Join(repository, "project.prp")
	text, err := os.ReadFile(settings)
	if err == nil {
		text = regexp.MustCompile(`<STATE NAME="(?:OWNER|SERVER|PORT_NUMBER|REPOSITORY_NAME)"[^>]*/>`).ReplaceAll(text, nil)
		err = cmp.Or(os.WriteFile(settings, text, 0o600), os.WriteFile(filepath.Join(root, "project.gpr"), nil, 0o600))
	}
	// A name that starts with a dash would be taken for an option, so a wildcard stands for that.
	folder, name := path.Split(p.program)
	if strings.HasPrefix(name, "-") {
		name = "?" + name[1:]
	}
	return []string{root, path.Join("project", path.Clean("/"+folder)), "-process", name, "-noanalysis", "-readOnly"}, err
}
