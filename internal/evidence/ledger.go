package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"unique"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
)

// residentBytes is how much a ledger holds in memory. The rest goes to a file.
const residentBytes = 4 << 20

// A Ledger retains records and the history of unknowns, and evicts none. The zero value
// is ready, and it is safe for concurrent use.
type Ledger struct {
	// reading is shared by those who read records, so that Reset cannot cut the file under them.
	reading sync.RWMutex

	mu              sync.RWMutex
	records         map[string]entry
	unknowns        map[string][]*Unknown // the revisions of each, in order
	bytes, resident int
	journal         *journal
	warnings        []string
}

// A Heading is what a ledger knows of a record without reading it.
type Heading struct{ ID, Operation, Predicate string }

func heading(id, operation, predicate string) Heading {
	return Heading{id, unique.Make(operation).Value(), unique.Make(predicate).Value()}
}

// An entry is a record's canonical bytes, or their place in a file.
type entry struct {
	Heading
	data   []byte
	file   *os.File
	offset int64
	length int
}

func entryOf(r *Record, data []byte) entry {
	return entry{Heading: heading(r.ID, r.Operation, r.Predicate), data: data, length: len(data)}
}

func (e entry) bytes() ([]byte, error) {
	if e.file == nil {
		return e.data, nil
	}
	data, err := memory.Make("reading a record", e.length)
	if err != nil {
		return nil, err
	}
	if _, err := e.file.ReadAt(data, e.offset); err != nil {
		return nil, fmt.Errorf("read record %s: %w", e.ID, err)
	}
	return data, nil
}

func (e entry) record() (*Record, error) {
	data, err := e.bytes()
	if err != nil {
		return nil, err
	}
	release, err := memory.Reserve("reading a record", len(data))
	if err != nil {
		return nil, err
	}
	defer release()
	var r Record
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("read record %s: %w", e.ID, err)
	}
	return &r, nil
}

// Add seals r, retains it, and returns its canonical bytes. Each question that r
// leaves open becomes an unknown in the same step.
func (l *Ledger) Add(r *Record, questions ...string) (jsontext.Value, error) {
	data, err := r.Seal()
	if err != nil {
		return nil, err
	}
	done, err := l.change()
	if err != nil {
		return nil, err
	}
	defer done()
	records, revisions, err := l.questionsOf(r, questions)
	if err != nil {
		return nil, err
	}
	return data, l.commit(append(records, entryOf(r, data)), revisions)
}

// commit retains all of a batch or none. The caller has begun a change.
func (l *Ledger) commit(records []entry, revisions []*Unknown) error {
	size, seen := 0, map[string]bool{}
	records = slices.DeleteFunc(records, func(e entry) bool {
		if _, held := l.records[e.ID]; held || seen[e.ID] {
			return true
		}
		size, seen[e.ID] = size+e.length, true
		return false
	})
	switch {
	case len(records)+len(revisions) == 0:
		return nil
	case l.journal != nil && l.journal.durable:
		moved, err := l.journal.append(records, revisions)
		if err != nil {
			return fmt.Errorf("the workspace could not retain the result: %w", err)
		}
		records = moved
	case l.resident+size > residentBytes && l.spill(records):
	default:
		for i, e := range records {
			data, err := e.bytes()
			if err != nil {
				return err
			}
			records[i].data, records[i].file = data, nil
		}
		l.resident += size
	}
	l.apply(records, revisions)
	return nil
}

// spill moves records to a temporary file. Without room there, memory has to do.
func (l *Ledger) spill(records []entry) bool {
	if l.journal == nil {
		if l.journal, _ = scratchJournal(); l.journal == nil {
			return false
		}
	}
	moved, err := l.journal.append(records, nil)
	if err == nil {
		copy(records, moved)
	}
	return err == nil
}

func (l *Ledger) apply(records []entry, revisions []*Unknown) {
	if l.records == nil {
		l.records, l.unknowns = map[string]entry{}, map[string][]*Unknown{}
	}
	for _, e := range records {
		l.records[e.ID] = e
		l.bytes += e.length
	}
	for _, u := range revisions {
		l.unknowns[u.ID] = append(l.unknowns[u.ID], u)
	}
}

// Get returns a retained record.
func (l *Ledger) Get(id string) (*Record, error) {
	l.reading.RLock()
	defer l.reading.RUnlock()
	l.mu.RLock()
	e, ok := l.records[id]
	l.mu.RUnlock()
	if !ok {
		return nil, Missing("this session", id).Try("Use an evidence_id that this session returned, import a bundle that holds it, or give the record inline or as a file.")
	}
	return e.record()
}

// Has reports whether a record is retained.
func (l *Ledger) Has(id string) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	_, held := l.records[id]
	return held
}

// Missing is the error for a reference that leads nowhere.
func Missing(holder, id string) *fault.Error {
	err := fault.New(fault.EvidenceMismatch, "%s holds no record %q", holder, id)
	err.Details.Reason = "missing"
	return err
}

// A Census counts what a ledger holds.
type Census struct {
	Records, Bytes      int
	Unknowns, Revisions int
	Durable             bool
}

// Census counts what l holds.
func (l *Ledger) Census() Census {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.census()
}

func (l *Ledger) census() Census {
	c := Census{Records: len(l.records), Bytes: l.bytes, Unknowns: len(l.unknowns), Durable: l.journal != nil && l.journal.durable}
	for _, revisions := range l.unknowns {
		c.Revisions += len(revisions)
	}
	return c
}

// View calls read with the ledger's present content, which later additions do not change.
// The bundle is good only until read returns, and read must not call Get.
func (l *Ledger) View(read func(*Bundle) error) error {
	l.reading.RLock()
	defer l.reading.RUnlock()
	l.mu.RLock()
	b := l.bundle()
	l.mu.RUnlock()
	return read(b)
}

func (l *Ledger) bundle() *Bundle {
	b := &Bundle{records: slices.SortedFunc(maps.Values(l.records), func(a, b entry) int { return cmp.Compare(a.ID, b.ID) })}
	for _, id := range slices.Sorted(maps.Keys(l.unknowns)) {
		b.Revisions = append(b.Revisions, l.unknowns[id]...)
	}
	return b
}

// Reset empties the ledger if save succeeds, and returns what it held. Nothing can be added in between.
func (l *Ledger) Reset(save func(*Bundle) error) (Census, error) {
	l.reading.Lock()
	defer l.reading.Unlock()
	done, err := l.change()
	if err != nil {
		return Census{}, err
	}
	defer done()
	held := l.census()
	err = save(l.bundle())
	if err == nil && held.Durable {
		err = l.journal.restart()
	} else if err == nil && l.journal != nil {
		err = l.journal.cut(0)
	}
	if err == nil {
		l.records, l.unknowns, l.bytes, l.resident = nil, nil, 0, 0
	}
	return held, err
}

// Close releases the ledger's file.
func (l *Ledger) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.journal == nil {
		return nil
	}
	return l.journal.close()
}
