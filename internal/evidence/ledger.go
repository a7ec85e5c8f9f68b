package evidence

import (
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/fault"
)

// A Ledger retains records as canonical bytes, and evicts none. The zero value is
// ready, and it is safe for concurrent use.
type Ledger struct {
	mu      sync.RWMutex
	records map[string]jsontext.Value
	bytes   int
}

// Add seals r, retains it, and returns its canonical bytes.
func (l *Ledger) Add(r *Record) (jsontext.Value, error) {
	data, err := r.Seal()
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.records == nil {
		l.records = map[string]jsontext.Value{}
	}
	if l.records[r.ID] == nil {
		l.records[r.ID] = data
		l.bytes += len(data)
	}
	return data, nil
}

// Get returns a retained record.
func (l *Ledger) Get(id string) (*Record, error) {
	l.mu.RLock()
	data := l.records[id]
	l.mu.RUnlock()
	if data == nil {
		err := fault.New(fault.EvidenceMismatch, "this session holds no record %q", id).
			Try("Use an evidence_id that this session returned, or give the record inline or as a file.")
		err.Details.Reason = "missing"
		return nil, err
	}
	var r Record
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("read record %s: %w", id, err)
	}
	return &r, nil
}

// Size returns the number of records and their total length.
func (l *Ledger) Size() (records, bytes int) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.records), l.bytes
}
