package tool

import (
	"context"
	"sync"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/session"
)

// withoutAnalysis are the capabilities that rest on the target's bytes alone.
const withoutAnalysis = analysis.CanOpen | analysis.CanRead

// consulted gathers the libraries that a call's record names.
type consulted struct {
	sync.Mutex
	libraries []evidence.Library
	// byTarget says that those of the call's own target count.
	byTarget bool
}

// Analysed says that the result rests on the analysis of a target that the call has borrowed, so that the record
// names the libraries which that consults. It names all of them, since which ones a single answer has needed
// would depend on what earlier calls left in the caches.
func (c *Call) Analysed(ctx context.Context, target *session.Target) error {
	consulter, ok := target.Engine.(analysis.Consulter)
	if !ok {
		return nil
	}
	libraries, err := consulter.Consulted(ctx)
	c.consulted.Lock()
	defer c.consulted.Unlock()
	c.consulted.libraries = append(c.consulted.libraries, libraries...)
	return err
}

func (c *Call) noteLibraries(r *evidence.Record) error {
	if c.consulted.byTarget && c.Target != nil {
		if err := c.Analysed(c.caller, c.Target); err != nil {
			return err
		}
	}
	c.consulted.Lock()
	defer c.consulted.Unlock()
	return r.WithLibraries(c.consulted.libraries)
}
