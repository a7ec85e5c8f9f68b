package evidence

import (
	"bufio"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"strings"

	"github.com/go-json-experiment/json"

	"rea/internal/base/fault"
)

// A journalLine is one line, apart from what editors and version control add to or take from text.
type journalLine struct {
	text       []byte // with a plain line break
	start, end int64  // of the text, and of the line as it is stored
	terminated bool
}

type lineReader struct {
	*bufio.Reader
	at int64
}

// next returns io.EOF after the last line.
func (r *lineReader) next() (journalLine, error) {
	stored, err := r.ReadBytes('\n')
	if len(stored) == 0 || err != nil && !errors.Is(err, io.EOF) {
		return journalLine{}, err
	}
	line := journalLine{start: r.at, end: r.at + int64(len(stored)), terminated: err == nil}
	line.text = append(bytes.TrimRight(stored, "\r\n"), '\n')
	r.at = line.end
	return line, nil
}

// A batch is what has been read since the last commit line.
type batch struct {
	records   []entry
	revisions []*Unknown
	sum       uint32
}

// add reports whether the line is a record or an unknown.
func (b *batch) add(j *journal, line journalLine) bool {
	var item struct {
		Record *struct {
			ID        string `json:"evidence_id"`
			Operation string `json:"operation"`
			Predicate string `json:"predicate_type"`
		} `json:"record"`
		Unknown *Unknown `json:"unknown"`
	}
	switch {
	case json.Unmarshal(line.text, &item) != nil:
		return false
	case item.Record != nil && bytes.HasPrefix(line.text, []byte(recordPrefix)):
		b.records = append(b.records, entry{
			Heading: heading(item.Record.ID, item.Record.Operation, item.Record.Predicate),
			file:    j.file,
			offset:  line.start + int64(len(recordPrefix)),
			length:  len(line.text) - len(recordPrefix) - len(lineSuffix),
		})
	case item.Unknown != nil:
		b.revisions = append(b.revisions, item.Unknown)
	default:
		return false
	}
	b.sum = crc32.Update(b.sum, crc32.IEEETable, line.text)
	return true
}

// replay applies the whole batches that follow those already applied, and writes nothing. It
// returns the size of the tail: what follows them and is unfinished or damaged.
func (j *journal) replay(apply func([]entry, []*Unknown)) (tail int64, err error) {
	in := &lineReader{bufio.NewReaderSize(io.NewSectionReader(j.file, j.end, math.MaxInt64-j.end), 1<<16), j.end}
	if j.end == 0 {
		if err := j.readHeader(in); err != nil || j.end == 0 {
			return 0, err
		}
	}
	var pending batch
	damaged := false
	for {
		line, err := in.next()
		if errors.Is(err, io.EOF) {
			return in.at - j.end, nil
		} else if err != nil {
			return 0, err
		}
		commits := string(line.text) == commitLine(pending.sum)
		isBlank := len(line.text) == 1
		switch {
		case commits && damaged:
			// Later batches may build on the lost one, so neither half can stand for the whole.
			return 0, fault.New(fault.EvidenceMismatch, "%s is damaged after byte %d, and goes on after the damage", j.path, j.end).
				Try("Restore it from a copy. To keep only what precedes the damage, cut a copy of it to %d bytes.", j.end)
		case commits, isBlank && line.start == j.end:
			apply(pending.records, pending.revisions)
			pending, j.end, j.unterminated = batch{}, line.end, !line.terminated
		case !pending.add(j, line):
			pending, damaged = batch{}, true
		}
	}
}

// readHeader leaves end at 0 for a journal whose first line was never finished.
func (j *journal) readHeader(in *lineReader) error {
	line, err := in.next()
	if errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	text := strings.TrimPrefix(string(line.text), "\ufeff")
	if text == journalHeader {
		j.end, j.unterminated = line.end, !line.terminated
		return nil
	}
	if !line.terminated && strings.HasPrefix(journalHeader, strings.TrimSuffix(text, "\n")) {
		return nil
	}
	return fault.New(fault.EvidenceMismatch, "%s is not a journal of format 1", j.path).
		Try("Use the release that wrote it, or choose another workspace.")
}
