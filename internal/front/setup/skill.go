package setup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rea/internal/base/atomicfile"
	"rea/internal/evidence"
	"rea/internal/tools/guide"
)

const (
	// receiptName is the file beside the skill that holds the digest of what setup
	// wrote. It lets a later release, whose text differs, tell that from the user's edits.
	receiptName = ".rea-sha256"
	// firstSkill is the digest of the skill of release 0.1.0, which left no receipt.
	firstSkill = "9403934fd3d38b444177147e940908bc29e7f2570fbf896338f6e03b6fab7c84"
)

func (h Host) skillFiles(of []client) (paths []string) {
	for _, c := range of {
		if path := filepath.Join(c.skillDirectory(h), guide.SkillName, guide.SkillFile); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func receiptOf(skill string) string { return filepath.Join(filepath.Dir(skill), receiptName) }

// skillDigest ignores line endings, which version control may change.
func skillDigest(content []byte) string {
	return evidence.SHA256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
}

// isOwnSkill reports whether content, read from path, is as some release wrote it.
func isOwnSkill(path string, content []byte) bool {
	receipt, _ := os.ReadFile(receiptOf(path)) // without one, only the known texts are ours
	own := []string{skillDigest([]byte(guide.Skill)), firstSkill, string(bytes.TrimSpace(receipt))}
	return slices.Contains(own, skillDigest(content))
}

func installSkill(path string) Change {
	change := Change{Subject: "skill", Path: path, Action: Update}
	switch old, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
		change.Action = Create
	case err != nil:
		change.Action, change.Note = Refused, err.Error()
	case string(old) == guide.Skill:
		change.Action = Unchanged
	case !isOwnSkill(path, old):
		change.Note = "it has been edited, so a copy is kept; --skill=false leaves it alone"
	}
	change.apply = func() (backup string, err error) {
		// It may have been edited while the user read the plan.
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		own := isOwnSkill(path, old)
		backup, err = replace(path, old, []byte(guide.Skill))
		if err != nil {
			return "", err
		}
		if own && os.Remove(backup) == nil {
			backup = ""
		}
		return backup, atomicfile.WriteBytes(receiptOf(path), []byte(skillDigest([]byte(guide.Skill))+"\n"), 0o600)
	}
	return change
}

func removeSkill(path string) Change {
	change := Change{Subject: "skill", Path: path, Action: Remove}
	check := func() error {
		content, err := os.ReadFile(path)
		if err == nil && !isOwnSkill(path, content) {
			return errors.New("it is not as setup wrote it, so it stays")
		}
		return err
	}
	if err := check(); err != nil {
		change.Action, change.Note = Unchanged, err.Error()
	}
	change.apply = func() (string, error) {
		if err := check(); err != nil {
			return "", err
		}
		if err := os.Remove(path); err != nil {
			return "", err
		}
		_ = os.Remove(receiptOf(path)) // there may be none
		removeIfEmpty(filepath.Dir(path))
		return "", nil
	}
	return change
}
