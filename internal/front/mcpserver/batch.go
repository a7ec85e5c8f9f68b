package mcpserver

import (
	"bytes"
	"slices"
)

// maxBatch bounds the messages of a batch, whose replies are all held until the last is ready.
const maxBatch = 256

// A batch gathers the replies to requests that came in one array. Nil stands for a request that came alone.
type batch struct {
	// awaited counts the replies still to come, and one more until the whole batch has been read.
	awaited int
	replies [][]byte
}

func (b *batch) expect() {
	if b != nil {
		b.awaited++
	}
}

// settle takes an expected reply, or nil when there will be none, and returns the line to send now, if any.
func (b *batch) settle(reply []byte) []byte {
	if b == nil {
		return reply
	}
	if reply != nil {
		b.replies = append(b.replies, reply)
	}
	b.awaited--
	if b.awaited > 0 || len(b.replies) == 0 {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(b.replies, []byte(",")), []byte("]"))
}
