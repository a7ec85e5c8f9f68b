package emu

import "fmt"

// A Reason is why a machine stopped.
type Reason string

// The reasons.
const (
	StepLimit     Reason = "step_limit"
	MemoryLimit   Reason = "memory_limit"
	UnmappedRead  Reason = "unmapped_read"
	UnmappedWrite Reason = "unmapped_write"
	ReadOnlyWrite Reason = "read_only_write"
	UnmappedCode  Reason = "unmapped_code"
	Undecodable   Reason = "undecodable_instruction"
	Unmodelled    Reason = "unmodelled_instruction"
	DivideError   Reason = "divide_error"
	Trapped       Reason = "trap"
	SystemCall    Reason = "system_call"
)

// A Stop says where and why a machine could not go on. Hooks may add reasons of their own.
type Stop struct {
	Reason Reason
	// PC is the instruction that did not complete. For UnmappedCode it is the one that led there.
	PC uint64
	// Address is the memory at fault, for the reasons that concern memory.
	Address uint64
	Detail  string
}

// HasAddress reports whether Address means anything.
func (s *Stop) HasAddress() bool {
	return s.Reason == UnmappedRead || s.Reason == UnmappedWrite || s.Reason == ReadOnlyWrite || s.Reason == UnmappedCode
}

func (s *Stop) Error() string {
	text := string(s.Reason)
	if s.HasAddress() {
		text += fmt.Sprintf(" of %#x", s.Address)
	}
	text += fmt.Sprintf(" at %#x", s.PC)
	if s.Detail != "" {
		text += ": " + s.Detail
	}
	return text
}
