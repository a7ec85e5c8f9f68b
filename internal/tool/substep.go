package tool

import (
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
)

// A Deferred result has parts that only its record needs. They are made when it is recorded,
// and not at all when it is printed as text.
type Deferred interface{ Complete(call *Call) error }

// A Noted result has remarks that a person must see even when it is not printed.
type Noted interface{ Notes() []string }

// A Raw result is bytes that the command line passes on unchanged, except to a terminal.
type Raw interface{ Bytes() []byte }

// Substep records one step of the call's work as Evidence of its own, links the reply to it, and returns it whole.
func (c *Call) Substep(operation string, parameters, result any) (id string, record jsontext.Value, err error) {
	step := evidence.Record{Subject: c.Record.Subject}
	step.Operation, step.Limitations = operation, c.Record.Limitations
	if record, err = c.record(&step, parameters, result); err == nil {
		c.Record.Links = append(c.Record.Links, step.ID)
	}
	return step.ID, record, err
}
