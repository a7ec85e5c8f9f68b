package evidence

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/go-json-experiment/json"

	"rea/internal/fault"
)

// A journal is JSON lines: a header, then batches of records and unknowns. A batch counts
// once its last line, which holds the CRC-32 of the others, is whole.
type journal struct {
	file    *os.File
	end     int64 // of the last whole batch
	durable bool  // it outlives the process
}

const (
	journalHeader = `{"rea_journal":1}` + "\n"
	recordPrefix  = `{"record":`
	unknownPrefix = `{"unknown":`
	commitPrefix  = `{"commit":`
	lineSuffix    = "}\n"
)

func commitLine(sum uint32) string { return fmt.Sprintf(`%s"%08x"%s`, commitPrefix, sum, lineSuffix) }

// scratchJournal returns a journal that nothing else can see, for records that do not fit in memory.
func scratchJournal() (*journal, error) {
	file, err := os.CreateTemp("", "rea-ledger-*")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // where an open file cannot be removed, close tries again
	return &journal{file: file}, nil
}

func (j *journal) close() error {
	err := j.file.Close()
	if !j.durable {
		_ = os.Remove(j.file.Name())
	}
	return err
}

// append writes one batch and returns where its records now are. A failure leaves no trace.
func (j *journal) append(records []entry, revisions []*Unknown) (moved []entry, err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, j.file.Truncate(j.end))
		}
	}()
	out, sum, at := bufio.NewWriter(io.NewOffsetWriter(j.file, j.end)), crc32.NewIEEE(), j.end
	line := func(prefix string, data []byte) {
		for _, part := range [][]byte{[]byte(prefix), data, []byte(lineSuffix)} {
			_, _ = io.MultiWriter(sum, out).Write(part) // Flush reports the failure
			at += int64(len(part))
		}
	}
	for _, e := range records {
		data, err := e.bytes()
		if err != nil {
			return nil, err
		}
		e.data, e.file, e.offset = nil, j.file, at+int64(len(recordPrefix))
		moved = append(moved, e)
		line(recordPrefix, data)
	}
	for _, u := range revisions {
		data, err := Canonical(u)
		if err != nil {
			return nil, err
		}
		line(unknownPrefix, data)
	}
	n, _ := out.WriteString(commitLine(sum.Sum32()))
	if err = out.Flush(); err == nil && j.durable {
		err = j.file.Sync()
	}
	if err == nil {
		j.end = at + int64(n)
	}
	return moved, err
}

// cut drops everything after the first length bytes.
func (j *journal) cut(length int64) error {
	if err := j.file.Truncate(length); err != nil {
		return err
	}
	j.end = length
	return j.file.Sync()
}

// Resume makes the journal at path, which is created if need be, the store of an empty ledger.
// The caller makes sure that no other process uses it.
func (l *Ledger) Resume(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	j := &journal{file: file, durable: true}
	if err := j.replay(l.apply); err != nil {
		return errors.Join(err, file.Close())
	}
	l.journal = j
	return nil
}

// replay applies each whole batch, and drops one that a dying process left unfinished.
func (j *journal) replay(apply func([]entry, []*Unknown)) error {
	in := bufio.NewReaderSize(j.file, 1<<16)
	header, err := in.ReadString('\n')
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(header) < len(journalHeader) && header == journalHeader[:len(header)]:
		if _, err := j.file.WriteAt([]byte(journalHeader), 0); err != nil {
			return err
		}
		return j.cut(int64(len(journalHeader)))
	case header != journalHeader:
		return fault.New(fault.EvidenceMismatch, "%s is not a journal of format 1", j.file.Name()).
			Try("Use the release that wrote it, or choose another workspace.")
	}
	var (
		records   []entry
		revisions []*Unknown
		sum       uint32
	)
	j.end = int64(len(header))
	for at, number := j.end, 2; ; number++ {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return j.cut(j.end)
		} else if err != nil {
			return err
		}
		var item struct {
			Record *struct {
				ID        string `json:"evidence_id"`
				Operation string `json:"operation"`
				Predicate string `json:"predicate_type"`
			} `json:"record"`
			Unknown *Unknown `json:"unknown"`
		}
		start := at
		at += int64(len(line))
		switch err := json.Unmarshal(line, &item); {
		case string(line) == commitLine(sum):
			apply(records, revisions)
			records, revisions, sum, j.end = nil, nil, 0, at
			continue
		case err == nil && item.Record != nil && bytes.HasPrefix(line, []byte(recordPrefix)):
			records = append(records, entry{
				Heading: heading(item.Record.ID, item.Record.Operation, item.Record.Predicate),
				file:    j.file, offset: start + int64(len(recordPrefix)), length: len(line) - len(recordPrefix) - len(lineSuffix),
			})
		case err == nil && item.Unknown != nil:
			revisions = append(revisions, item.Unknown)
		default:
			return fault.New(fault.EvidenceMismatch, "%s is damaged at or before line %d", j.file.Name(), number).
				Try("Restore it from a copy. To keep only what precedes the damage, cut a copy of it to %d bytes.", j.end)
		}
		sum = crc32.Update(sum, crc32.IEEETable, line)
	}
}
