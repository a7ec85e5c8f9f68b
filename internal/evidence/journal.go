package evidence

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// A journal is JSON lines: a header, then batches of records and unknowns. A batch counts
// once its last line, which holds the CRC-32 of the others, is whole.
type journal struct {
	file    *os.File // nil until a shared journal that does not exist yet is first written
	end     int64    // of the last whole batch
	durable bool     // it outlives the process

	path string
	// turn is set when other processes append too. It waits until they do not.
	turn func() (io.Closer, error)
	// unterminated says that the last whole line lacks its line break, as an editor may leave it.
	unterminated bool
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
	if j.file == nil {
		return nil
	}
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
