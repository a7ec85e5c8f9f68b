// Package secrets hides cookies, tokens and passwords in the result of any tool that records a run or its traffic.
package secrets

import (
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"sync"

	"rea/internal/base/atomicfile"
	"rea/internal/live/capture/redact"
	"rea/internal/session"
	"rea/internal/tool"
)

// Argument is the argument that turns redaction off.
type Argument struct {
	Include bool `json:"include_secrets,omitzero" help:"Show cookies, tokens and passwords, which are hidden by default. They then enter the Evidence."`
}

// Redactor returns what hides this call's secrets.
func (a Argument) Redactor() *redact.Redactor { return redact.New(a.Include) }

// HiddenNote is the limitation of a record in which something is hidden.
const HiddenNote = "Secrets are replaced by [redacted:N]; equal numbers mean equal values. include_secrets shows them."

// A sealed result keeps the seals by which its hidden values are compared with another's.
type sealed interface{ SetSeals(*redact.Seals) }

// Redact hides the secrets in results, and notes that in the record.
func Redact(call *tool.Call, r *redact.Redactor, results ...any) {
	r.Sweep(results...)
	Seal(call, r, results...)
}

// Seal is the end of Redact, for results that are already without their secrets.
func Seal(call *tool.Call, r *redact.Redactor, results ...any) {
	for _, result := range results {
		if s, ok := result.(sealed); ok {
			s.SetSeals(r.Seal(sealingKey))
		}
	}
	if r.Count() > 0 {
		call.Limit(HiddenNote)
	}
}

// sealingKey is made at its first use, and kept in the state directory. If it cannot be kept, it serves this
// process only, and a comparison with another's captures then says unknown.
var sealingKey = sync.OnceValue(func() []byte {
	key := []byte(rand.Text())
	directory, err := session.StateDirectory()
	if err != nil || os.MkdirAll(directory, 0o700) != nil {
		return key
	}
	path := filepath.Join(directory, "sealing.key")
	// This fails if there is a key already, which is then the one to use.
	_ = atomicfile.Create(path, func(w io.Writer) error {
		_, err := w.Write(key)
		return err
	})
	if stored, err := os.ReadFile(path); err == nil && len(stored) >= len(key) {
		return stored
	}
	return key
})
