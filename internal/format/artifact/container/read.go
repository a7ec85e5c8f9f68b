package container

import (
	"bytes"
	"io"

	"rea/internal/base/memory"
)

// Read returns an entry's content, in buffer if it must be decoded and fits. The caller has
// spent the declared size already; whatever comes beyond that is spent here.
func (e *Entry) Read(budget *Budget, buffer []byte) ([]byte, error) {
	if e.Damage != nil || e.Open == nil {
		return e.Data, e.Damage
	}
	r, err := e.Open()
	if err != nil {
		return nil, Explain(err)
	}
	if c, ok := r.(io.Closer); ok {
		defer c.Close()
	}
	// A declared size is trusted only so far, since memory for it is taken at once.
	const trusted = 64 << 20
	const work = "unpacking an entry"
	paid := max(e.Size, 0)
	out := memory.Grow(work, buffer[:0], min(paid, trusted)+1)
	for {
		if len(out) == cap(out) {
			more := len(out) + 512
			if len(out) < paid {
				more = paid + 1 - len(out) // it has filled what was trusted, so the rest is likely true
			}
			out = memory.Grow(work, out, more)
		}
		if err := budget.Err(); err != nil {
			return nil, err
		}
		n, err := r.Read(out[len(out):min(cap(out), len(out)+1<<20)])
		if out = out[:len(out)+n]; len(out) > paid {
			if err := budget.Spend(len(out) - paid); err != nil {
				return nil, err
			}
			paid = len(out)
		}
		// A size that is a little wrong is tolerated. One that is far too small hides a bomb.
		if e.Size != Unknown && len(out) > e.Size {
			if err := budget.Ratio(len(out), e.Size); err != nil {
				return nil, err
			}
		}
		if err == io.EOF {
			return out, nil
		} else if err != nil {
			return nil, Explain(err)
		}
	}
}

// Lazily sets the entry's content to what decode returns when it is asked for.
func (e *Entry) Lazily(decode func() ([]byte, error)) {
	e.Data, e.Open = nil, func() (io.Reader, error) {
		data, err := decode()
		return bytes.NewReader(data), err
	}
}
