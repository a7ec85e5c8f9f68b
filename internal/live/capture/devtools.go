package capture

import (
	"encoding/base64"
	"fmt"
)

// These are shapes of the DevTools protocol, which Chrome also copies into the archives that it saves.

// A CallFrame is a place in a script, counted from 0.
type CallFrame struct {
	FunctionName, URL        string
	LineNumber, ColumnNumber int
}

// String counts from 1, as editors do.
func (f CallFrame) String() string {
	place := fmt.Sprintf("%s:%d:%d", f.URL, f.LineNumber+1, f.ColumnNumber+1)
	if f.FunctionName == "" {
		return place
	}
	return f.FunctionName + " (" + place + ")"
}

// A Stack lists its innermost frame first.
type Stack struct{ CallFrames []CallFrame }

// Top returns the innermost frame that belongs to a script with a URL.
func (s Stack) Top() CallFrame {
	for _, frame := range s.CallFrames {
		if frame.URL != "" {
			return frame
		}
	}
	return CallFrame{}
}

// An Initiator is what caused a request.
type Initiator struct{ Stack Stack }

// String is the place in a script that made the request, or "".
func (i Initiator) String() string {
	if top := i.Stack.Top(); top.URL != "" {
		return top.String()
	}
	return ""
}

// NewMessage reads a WebSocket frame, whose payload is base64 unless it is text.
func NewMessage(sent bool, opcode int, payload string) Message {
	const text = 1
	m := Message{Direction: "received", Body: Body{State: Retained}}
	if sent {
		m.Direction = "sent"
	}
	if opcode > text {
		data, _ := base64.StdEncoding.DecodeString(payload) // only the size is kept
		m.Body = Body{State: Binary, Bytes: len(data)}
	} else if body := NewBody("", []byte(payload)); body != nil {
		m.Body = *body
	}
	return m
}
