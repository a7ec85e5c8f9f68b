package web

import (
	"cmp"
	"context"
	"errors"
	"time"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// maxRows bounds each list of a recording, and maxKeptBytes all its bodies and sources together.
const (
	maxRows      = 10_000
	maxKeptBytes = 256 << 20
)

// Options say what content to keep, beyond names, sizes and places.
type Options struct {
	AccessibilityText   bool `json:"include_accessibility_text,omitzero" help:"Keep the text of the page and the labels of its controls."`
	ConsoleText         bool `json:"include_console_text,omitzero" help:"Keep the text of console messages and exceptions."`
	BodyShapes          bool `json:"include_json_body_shapes,omitzero" help:"Describe JSON bodies, without their values."`
	SocketShapes        bool `json:"include_websocket_shapes,omitzero" help:"Describe JSON WebSocket messages, without their values."`
	Bodies              bool `json:"include_bodies,omitzero" help:"Keep the text of bodies and WebSocket messages."`
	StorageKeys         bool `json:"include_storage_keys,omitzero" help:"List the keys of cookies and storage."`
	StorageFingerprints bool `json:"include_storage_fingerprints,omitzero" help:"Add a fingerprint of each stored value, for comparing."`
	ScriptSources       bool `json:"include_script_sources,omitzero" help:"Keep the source of each script."`
}

// A Recording is what a target did while it was observed.
type Recording struct {
	Product  string             `json:"product"`
	Electron string             `json:"electron_version,omitzero"`
	Target   Target             `json:"target"`
	Contexts []Context          `json:"contexts"`
	Scripts  []*Script          `json:"scripts"`
	Requests []capture.Exchange `json:"requests"`
	Console  []Message          `json:"console"`
	Timeline []Event            `json:"timeline"`
	Coverage Coverage           `json:"coverage"`
	redact.Sealed
}

// Coverage says what a recording lacks.
type Coverage struct {
	// Ended says why it stopped early: target-closed or left-allowed-origins.
	Ended    string `json:"ended_early,omitzero"`
	Excluded int    `json:"excluded_by_origin"`
	Dropped  int    `json:"dropped_over_limit"`
	Pending  int    `json:"unfinished_requests"`
	// Internal counts the scripts of Node and Electron themselves, which are not listed.
	Internal int `json:"internal_scripts,omitzero"`
}

// Complete reports whether everything in scope was recorded to its end.
func (c Coverage) Complete() bool { return c.Ended == "" && c.Dropped == 0 && c.Pending == 0 }

// An Observer is attached to one target.
type Observer struct {
	Recording
	scope    Scope
	options  Options
	redactor *redact.Redactor
	conn     *cdp.Conn
	began    time.Time
	kept     int
	others   []Target

	network
	contexts  map[int]Context
	scripts   map[string]*Script
	tools     []WebMCPTool
	mainFrame string
	loading   bool
	driving   bool
	ownsTab   bool
}

// Attach connects to a target, and enables nothing yet. The redactor learns the secrets that the
// observer sees, including those that it does not keep; the caller sweeps the result with it.
func (s Scope) Attach(ctx context.Context, id string, options Options, redactor *redact.Redactor) (*Observer, error) {
	listing, err := s.List(ctx)
	if err != nil {
		return nil, err
	}
	target, err := listing.find(id)
	if err != nil {
		return nil, err
	}
	conn, err := s.Endpoint.Dial(ctx, target.socket)
	if err != nil {
		return nil, err
	}
	o := newObserver(s, options, redactor)
	o.Product, o.Electron, o.Target, o.others = listing.Product, listing.Electron, target, listing.Targets
	o.conn, conn.OnEvent = conn, o.event
	return o, nil
}

func newObserver(s Scope, options Options, redactor *redact.Redactor) *Observer {
	return &Observer{
		scope: s, options: options, redactor: redactor, began: time.Now(),
		network: network{chains: map[string]*chain{}}, contexts: map[int]Context{}, scripts: map[string]*Script{},
	}
}

// Close detaches, and leaves the target running.
func (o *Observer) Close() {
	if o.conn.OnEvent = nil; o.Target.Type == "node" {
		o.silence()
	}
	o.conn.Close()
}

// silence keeps Node from crashing, as it does if it has an event to write just as the socket closes.
// It may answer a disable in the middle of reporting an event, so it is asked twice, with a pause.
func (o *Observer) silence() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	for range 2 {
		// Errors mean that it is gone, and then there is nothing to protect.
		_ = o.conn.Call(ctx, "Debugger.disable", nil, nil)
		_ = o.conn.Call(ctx, "Runtime.disable", nil, nil)
		_ = o.conn.Call(ctx, "Network.disable", nil, nil)
		_ = o.conn.Wait(ctx, tick)
	}
}

// start subscribes to events. The target replays its scripts, contexts and console.
func (o *Observer) start(ctx context.Context) error {
	// Without this, a debugger statement would freeze the target for as long as it is observed.
	skipPauses := func() error {
		return cdp.Optional(o.conn.Call(ctx, "Debugger.setSkipAllPauses", cdp.Params{"skip": true}, nil))
	}
	if o.Target.IsPage() {
		if _, err := o.frames(ctx); err != nil {
			return err
		}
		if err := o.conn.Call(ctx, "Page.enable", nil, nil); err != nil {
			return err
		}
	}
	if err := skipPauses(); err != nil {
		return err
	}
	for _, domain := range []string{"Runtime", "Debugger"} {
		if err := o.conn.Call(ctx, domain+".enable", nil, nil); err != nil {
			return err
		}
	}
	if err := skipPauses(); err != nil {
		return err
	}
	return cdp.Optional(o.conn.Call(ctx, "Network.enable", cdp.Params{"maxPostDataSize": capture.MaxBodyBytes}, nil))
}

// tick is how often a wait stops to fetch bodies and sources, which a navigation would discard.
const tick = 50 * time.Millisecond

// wait records until done, which may be nil, or until the time is up or the recording has ended.
func (o *Observer) wait(ctx context.Context, limit time.Duration, done func() bool) error {
	for deadline := time.Now().Add(limit); ; {
		err := o.conn.Wait(ctx, min(tick, time.Until(deadline)))
		if err == nil {
			err = o.collect(ctx)
		}
		if err != nil || o.Coverage.Ended != "" || time.Now().After(deadline) || done != nil && done() {
			return err
		}
	}
}

// Watch records for a while without acting on the target. If the target closes meanwhile, what was seen is kept.
func (o *Observer) Watch(ctx context.Context, duration time.Duration) (*Recording, error) {
	if err := o.start(ctx); err != nil {
		return nil, err
	}
	err := o.wait(ctx, duration, nil)
	if err == nil && o.Target.IsPage() && o.Coverage.Ended == "" {
		_, err = o.storage(ctx) // to learn secrets that the console or a URL may repeat
	}
	if errors.Is(err, cdp.ErrClosed) {
		o.Coverage.Ended, err = cmp.Or(o.Coverage.Ended, "target-closed"), nil
	}
	return o.finish(), err
}

func (o *Observer) finish() *Recording {
	o.conn.OnEvent = nil
	o.finishRequests()
	return &o.Recording
}

func (o *Observer) requirePage() error {
	if o.Target.IsPage() {
		return nil
	}
	return fault.New(fault.UnsupportedTarget, "target %s is of type %s, not a page", o.Target.ID, o.Target.Type).Try("Use observe_javascript_runtime.")
}

func outOfScope() error {
	return fault.New(fault.AccessDenied, "the page has left the allowed origins").Try("List the targets again, or add its origin to allowed_origins.")
}

// admits reports whether something of an origin is to be added to a list of that length, and counts it if not.
func (o *Observer) admits(address string, length int) bool {
	switch {
	case !o.scope.Allows(address):
		o.Coverage.Excluded++
	case length >= maxRows:
		o.Coverage.Dropped++
	default:
		return true
	}
	return false
}

// affords reports whether there is room to keep some more text.
func (o *Observer) affords(size int) bool {
	// What is kept is copied several times on its way into a record, and a recording cannot be made again.
	const copies = 10
	if int64(o.kept+size) > min(maxKeptBytes, memory.Room()/copies) {
		o.Coverage.Dropped++
		return false
	}
	o.kept += size
	return true
}
