package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow fourfold between collections, since analysis makes much
// short-lived garbage over it, and a large one only twofold. It runs again after each collection.
func paceCollector(struct{}) {
	const room = 128 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*room/(1+live[0].Value.Uint64()), 100), 300)))
	runtime.AddCleanup(new([64]byte), paceCollector, struct{}{})
}
