package tool

import (
	"slices"

	"rea/internal/analysis"
)

// Programs reports on each outside program that a provider or a tool can use.
func (d *Dispatcher) Programs() (programs []analysis.Readiness) {
	for _, provider := range d.Session.Providers {
		if outside, ok := provider.(analysis.Outside); ok {
			programs = append(programs, outside.Readiness())
		}
	}
	for _, t := range d.Catalog.Tools {
		if t.Program == nil {
			continue
		}
		if r := t.Program(); !slices.Contains(programs, r) {
			programs = append(programs, r)
		}
	}
	return programs
}
