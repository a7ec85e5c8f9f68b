package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/savedtext"
	"rea/internal/evidence"
	"rea/internal/session"
)

// ReadJSON lets read decode the one JSON value of a file. A regular file is
// streamed, so that whatever was small enough to write can be read back.
func ReadJSON(path string, read func(*jsontext.Decoder) error) error {
	var source io.Reader
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	} else if file, err := session.ReadFile(path); err == nil {
		source = bytes.NewReader(file.Data)
	} else if e := fault.From(err); e.Code == fault.TargetUnavailable {
		return fault.Argument("path", "%s", e.Message).Try("%s", e.Remediation.Action)
	} else {
		return err
	}
	d := jsontext.NewDecoder(growingRead{savedtext.Reader(source)})
	err := read(d)
	if err == nil {
		if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
			return fault.New(fault.EvidenceMismatch, "%s goes on after its end", path).
				Try("Use the file exactly as it was saved.")
		}
	} else if e, ok := errors.AsType[*fault.Error](err); ok {
		e.Message = path + ": " + e.Message
	}
	return err
}

// A growingRead feeds a decoder, whose buffer doubles until it holds a whole record.
type growingRead struct{ io.Reader }

func (r growingRead) Read(free []byte) (int, error) {
	// At least half of the buffer is free, so this covers its next size.
	memory.Need("reading a record", 4*len(free))
	return r.Reader.Read(free)
}

// ReadBundle checks a bundle file and returns it as a ledger, which the caller closes.
func ReadBundle(ctx context.Context, path string) (ledger *evidence.Ledger, err error) {
	err = ReadJSON(path, func(d *jsontext.Decoder) (err error) {
		ledger, err = evidence.ReadBundle(ctx, d)
		return err
	})
	if errors.Is(err, evidence.ErrSingleRecord) {
		err = errors.Join(fault.Argument("path", "%s: %v", path, err).
			Try("Give a file from export_evidence_bundle, or read the record with inspect_analysis_view."), err)
	} else if err != nil && ledger != nil {
		err = errors.Join(err, ledger.Close())
	}
	return ledger, err
}

// ReadRecord checks and returns the one record that a file holds.
func ReadRecord(path string) (*evidence.Record, error) {
	file, err := session.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return evidence.Parse(savedtext.UTF8(file.Data))
}
