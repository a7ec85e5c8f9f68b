package tool

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/evidence"
)

// A Setting is a number that the environment sets at launch and an agent may change later.
type Setting struct {
	ID         string   `json:"setting"`
	Default    int64    `json:"default_value"`
	Unit       string   `json:"unit"`
	Min        int64    `json:"minimum"`
	Max        int64    `json:"maximum"`
	Operations []string `json:"operations"`
	// Parameter is the argument that it is the default of, and that takes precedence.
	Parameter string `json:"parameter,omitzero"`
}

// Variable names the environment variable that gives the launch value.
func (s Setting) Variable() string {
	return "REA_" + strings.ToUpper(strings.ReplaceAll(s.ID, ".", "_"))
}

// callTimeout bounds every call that does not change the session; 0 is no bound.
var callTimeout = Setting{ID: "analysis.call_timeout_ms", Unit: "ms", Max: 1<<31 - 1}

// memoryBudget bounds the whole process; 0 takes it from the machine and the process's limits.
var memoryBudget = Setting{ID: memory.Setting, Unit: "mib", Max: 1 << 30}

// engineSettings hold for every tool that needs a target, when an outside engine serves it.
var engineSettings = []Setting{
	{ID: analysis.GhidraStartup, Unit: "ms", Default: 330_000, Min: 1, Max: 1<<31 - 1},
	{ID: analysis.GhidraDecompile, Unit: "seconds", Default: 120, Min: 1, Max: 2_147_483},
	{ID: analysis.GhidraPayload, Unit: "mib", Default: 50, Min: 1, Max: 2047},
}

func (o Overrides) engineSetting(id string) (int64, error) {
	return o.valid(engineSettings[slices.IndexFunc(engineSettings, func(s Setting) bool { return s.ID == id })])
}

// setting returns the setting that f takes its default from.
func (f *Field) setting() Setting {
	s := Setting{ID: f.Setting, Parameter: f.Name, Unit: f.Name[strings.LastIndex(f.Name, "_")+1:], Max: maxSafeInteger}
	s.Default, _ = strconv.ParseInt(string(f.Default), 10, 64) // a test checks every declaration
	s.Min, s.Max = *cmp.Or(f.Min, &s.Min), *cmp.Or(f.Max, &s.Max)
	return s
}

// Settings returns those of the advertised tools, by ID.
func (c *Catalog) Settings() []Setting {
	byID := map[string]Setting{}
	serve := func(s Setting, t *Tool) {
		s.Operations = append(byID[s.ID].Operations, t.Name)
		byID[s.ID] = s
	}
	for _, t := range c.Tools {
		if t.timed() {
			serve(callTimeout, t)
			serve(memoryBudget, t)
		}
		for _, s := range engineSettings {
			if t.Needs&analysis.CanDecompile != 0 || t.Needs&^analysis.CanOpen != 0 && s.ID == analysis.GhidraStartup {
				serve(s, t)
			}
		}
		for _, f := range t.Input().Members {
			if f.Setting != "" {
				serve(f.setting(), t)
			}
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b Setting) int { return cmp.Compare(a.ID, b.ID) })
}

func (t *Tool) timed() bool { return t.Shape == AsEvidence && t.Effects&ChangesSession == 0 }

// Overrides are the values that an agent has given to settings. They never change once made.
type Overrides struct {
	Revision int
	Values   map[string]int64
}

// Launch returns a setting's value without any override, and its source: default, setting or invalid.
func (s Setting) Launch() (value int64, source string) {
	text := os.Getenv(s.Variable())
	if text == "" {
		return s.Default, "default"
	}
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil || value < s.Min || value > s.Max {
		return s.Default, "invalid"
	}
	return value, "setting"
}

// Value returns a setting's value and its source, which is runtime for an override.
func (o Overrides) Value(s Setting) (value int64, source string) {
	if value, ok := o.Values[s.ID]; ok {
		return value, "runtime"
	}
	return s.Launch()
}

// valid is Value for use in a call, which a bad environment variable refuses.
func (o Overrides) valid(s Setting) (int64, error) {
	value, source := o.Value(s)
	if source == "invalid" {
		return 0, fault.New(fault.ConfigurationInvalid, "%s is %q", s.Variable(), os.Getenv(s.Variable())).
			Try("Set it to a decimal integer from %d to %d, or unset it.", s.Min, s.Max)
	}
	return value, nil
}

// Settings holds the overrides of one process. The zero value has none.
type Settings struct {
	mu      sync.Mutex
	current Overrides
}

// Current returns the overrides that a call starting now works under.
func (s *Settings) Current() Overrides {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

// Change lets edit work on a copy of the values, and keeps that unless it fails.
func (s *Settings) Change(edit func(revision int, values map[string]int64) error) (before, after Overrides, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before = s.current
	values := map[string]int64{}
	maps.Copy(values, before.Values)
	if err = edit(before.Revision, values); err == nil && !maps.Equal(values, before.Values) {
		s.current = Overrides{before.Revision + 1, values}
	}
	return before, s.current, err
}

// deadline applies callTimeout to a call. The context's cause says how to raise it.
func (c *Call) deadline(ctx context.Context, o Overrides) (context.Context, context.CancelFunc, error) {
	if !c.Tool.timed() {
		return ctx, func() {}, nil
	}
	limit, err := o.valid(callTimeout)
	if err != nil || limit == 0 {
		return ctx, func() {}, err
	}
	editable := c.Catalog.Find("update_analysis_settings") != nil
	e := fault.New(fault.ProviderTimeout, "%s ran past the deadline of %d ms", c.Tool.Name, limit).
		Try("Ask for less, or restart with a larger %s.", callTimeout.Variable())
	if editable {
		e.Remediation.Action = "Ask for less, or raise " + callTimeout.ID + " with update_analysis_settings or " + callTimeout.Variable() + ", and call again."
	}
	e.Recovery = &fault.Recovery{Kind: "inspect_timeout_state", Operation: c.Tool.Name, Timeout: limit}
	_, source := o.Value(callTimeout)
	e.Details.Setting, err = evidence.Canonical(struct {
		Setting
		Value    int64  `json:"effective_value"`
		Source   string `json:"source"`
		Editable bool   `json:"agent_editable"`
	}{callTimeout, limit, source, editable})
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(limit)*time.Millisecond, e)
	return ctx, cancel, err
}

// watchMemory applies the memory budget to a call.
func (c *Call) watchMemory(ctx context.Context, o Overrides) (context.Context, func(), error) {
	mebibytes, err := o.valid(memoryBudget)
	if err != nil && c.Tool.Shape != Bare {
		return nil, nil, err // the settings tools are Bare, and must work in order to show and mend it
	}
	memory.Limit(mebibytes << 20)
	ctx, stop := memory.Watch(ctx, c.Tool.Name, c.Tool.Effects&(RunsForeignCode|UsesNetwork) != 0)
	return ctx, stop, nil
}

// interruption returns why ctx has ended, or nil.
func interruption(ctx context.Context) error {
	if cause, ok := errors.AsType[*fault.Error](context.Cause(ctx)); ok {
		return cause
	}
	return ctx.Err()
}
