// Package fault is the error envelope that every front end reports: a code, the
// cause in words, and what to do about it.
package fault

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// A Code says what kind of failure an Error is.
type Code string

// The codes.
const (
	InvalidRequest        Code = "invalid_request"
	AccessDenied          Code = "access_denied"
	CapabilityUnavailable Code = "capability_unavailable"
	UnsupportedTarget     Code = "unsupported_target"
	TargetUnavailable     Code = "target_unavailable"
	ProviderTimeout       Code = "provider_timeout"
	ResourceConstraint    Code = "resource_constraint"
	Cancelled             Code = "cancelled"
	EvidenceMismatch      Code = "evidence_integrity_mismatch"
	Truncated             Code = "truncated"
	ConfigurationInvalid  Code = "configuration_invalid"
	RevisionConflict      Code = "revision_conflict"
	ArtifactMismatch      Code = "artifact_integrity_mismatch"
	ArtifactChanged       Code = "artifact_changed"
	ArtifactFailed        Code = "artifact_operation_failed"
	CaptureFailed         Code = "process_capture_failed"
	CleanupIncomplete     Code = "cleanup_incomplete"
	ProviderUnavailable   Code = "provider_unavailable"
	UnreadableOutput      Code = "unreadable_output"
	ExecutionFailure      Code = "execution_failure"
)

// kinds gives each code's usual category and whether the same call may succeed later.
var kinds = map[Code]struct {
	category  string
	retryable bool
}{
	InvalidRequest:        {"invalid_input", false},
	AccessDenied:          {"unavailable", false},
	CapabilityUnavailable: {"unsupported_provider", false},
	UnsupportedTarget:     {"unsupported_target", false},
	TargetUnavailable:     {"unavailable", false},
	ProviderTimeout:       {"timeout", true},
	ResourceConstraint:    {"resource_constraint", false},
	Cancelled:             {"cancelled", true},
	EvidenceMismatch:      {"integrity_mismatch", false},
	Truncated:             {"truncated", false},
	ConfigurationInvalid:  {"invalid_input", false},
	RevisionConflict:      {"execution_failure", true},
	ArtifactMismatch:      {"integrity_mismatch", false},
	ArtifactChanged:       {"integrity_mismatch", true},
	ArtifactFailed:        {"execution_failure", false},
	CaptureFailed:         {"execution_failure", false},
	CleanupIncomplete:     {"execution_failure", false},
	ProviderUnavailable:   {"unavailable", true},
	UnreadableOutput:      {"execution_failure", false},
	ExecutionFailure:      {"execution_failure", false},
}

// An Error is a failure as callers see it. Its JSON members are a closed set.
type Error struct {
	Code        Code        `json:"code"`
	Category    string      `json:"category"`
	Message     string      `json:"message"`
	Retryable   bool        `json:"retryable"`
	Remediation Remediation `json:"remediation"`
	Recovery    *Recovery   `json:"recovery,omitzero"`
	Details     Details     `json:"details,omitzero"`
}

// Remediation is what the caller should do next.
type Remediation struct {
	Action string `json:"action"`
}

// Recovery is a next step that a program can act on.
type Recovery struct {
	Kind      string `json:"kind"`
	Operation string `json:"operation"`
	Timeout   int64  `json:"timeout_ms,omitzero"`
}

// New returns an error with the code's usual category. Follow it with Try.
func New(code Code, format string, args ...any) *Error {
	kind := kinds[code]
	return &Error{Code: code, Category: kind.category, Retryable: kind.retryable, Message: fmt.Sprintf(format, args...)}
}

// Argument refuses the value of one argument.
func Argument(name, format string, args ...any) *Error {
	e := New(InvalidRequest, format, args...).Try("Correct %s and call again.", name)
	e.Details.Issues = []Issue{{Path: []string{name}, Reason: InvalidValue, Message: e.Message}}
	return e
}

// Try sets the remediation and returns e.
func (e *Error) Try(format string, args ...any) *Error {
	e.Remediation.Action = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.Message }

// From returns the Error in err's chain, or wraps err in one.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	switch {
	case errors.Is(err, context.Canceled):
		return New(Cancelled, "the call was cancelled").Try("Call again if the result is still wanted.")
	case errors.Is(err, context.DeadlineExceeded):
		return New(ProviderTimeout, "the call ran past its deadline").Try("Ask for less in one call.")
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG):
		e := New(ResourceConstraint, "%v", err).Try("Free some space or choose another disk, and call again. Nothing was overwritten.")
		e.Details.Resource = "disk"
		return e
	case errors.Is(err, fs.ErrPermission):
		return New(AccessDenied, "%v", err).Try("Give this user access to the path, or choose another.")
	}
	return New(ExecutionFailure, "%v", err).Try("Remove the cause named in the message and call again.")
}

// Recover turns a panic into an error; one with an *Error gives that error. Defer it with the address of a named result.
func Recover(err *error) {
	cause := recover()
	if refusal, ok := cause.(*Error); ok {
		*err = refusal
	} else if cause != nil {
		*err = New(ExecutionFailure, "internal error: %v", cause).
			Try("This is a defect in rea; please report it with the call that caused it. Other calls still work.")
	}
}
