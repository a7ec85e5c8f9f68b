package records

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/atomicfile"
	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/evidence"
	"rea/internal/session"
	"rea/internal/tool"
)

var byteOrderMark = []byte("\ufeff")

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
	in := bufio.NewReader(source)
	if start, _ := in.Peek(len(byteOrderMark)); bytes.Equal(start, byteOrderMark) {
		_, _ = in.Discard(len(start)) // they are in the buffer
	}
	d := jsontext.NewDecoder(growingRead{in})
	err := read(d)
	if err == nil {
		if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
			return fault.New(fault.EvidenceMismatch, "%s goes on after its end", path).Try("Use the file exactly as it was saved.")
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
		err = errors.Join(fault.Argument("path", "%s: %v", path, err).Try("Give a file from export_evidence_bundle, or read the record with inspect_analysis_view."), err)
	} else if err != nil && ledger != nil {
		err = errors.Join(err, ledger.Close())
	}
	return ledger, err
}

// viewFile is Ledger.View for a bundle file.
func viewFile(ctx context.Context, path string, read func(*evidence.Bundle) error) error {
	ledger, err := ReadBundle(ctx, path)
	if err != nil {
		return err
	}
	defer ledger.Close()
	return ledger.View(read)
}

type counter struct {
	io.Writer
	bytes int64
}

func (c *counter) Write(data []byte) (int, error) {
	n, err := c.Writer.Write(data)
	c.bytes += int64(n)
	return n, err
}

// Publish writes a whole file or none at the path given as argument, and returns its size.
func Publish(call *tool.Call, argument, path string, overwrite bool, fill func(io.Writer) error) (int64, error) {
	if existing, err := os.Stat(path); err == nil {
		isTarget := func(t *session.Document) bool {
			info, err := os.Stat(t.Path)
			return err == nil && os.SameFile(existing, info)
		}
		if !existing.Mode().IsRegular() || slices.ContainsFunc(call.Session.Documents(), isTarget) || call.Session.Owns(existing) {
			return 0, fault.Argument(argument, "%s is a directory, a device, an open target or the workspace's journal", path).Try("Name another file.")
		}
	}
	write := atomicfile.Create
	if overwrite {
		write = atomicfile.Replace
	}
	var written counter
	err := write(path, func(w io.Writer) error {
		written.Writer = w
		return fill(&written)
	})
	if err != nil {
		return 0, NotWritten(argument, path, err)
	}
	call.Committed = true
	return written.bytes, nil
}

// NotWritten explains a failure to write the file given as argument.
func NotWritten(argument, path string, cause error) error {
	switch {
	case errors.Is(cause, fs.ErrExist):
		return fault.Argument(argument, "%s already exists", path).Try("Choose a new path, or set overwrite.")
	case errors.Is(cause, fs.ErrNotExist):
		return fault.Argument(argument, "the directory %s does not exist", filepath.Dir(path)).Try("Create it, or choose another path.")
	}
	e := *fault.From(cause)
	e.Message = path + " was not written: " + e.Message
	return &e
}
