package proto

import (
	"testing"

	"rea/internal/fixture"
)

func TestTablesHoldNoPointers(t *testing.T) { fixture.WantFlat[tables](t) }
