package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
	"rea/internal/live/web/cdp"
)

// manyFunctions builds a program of n functions, which call each other in chains of 50.
func manyFunctions(b *testing.B, n int) string {
	var source strings.Builder
	name := func(i int) string {
		return fmt.Sprintf("%s_%s_%d", []string{"parse", "render", "check", "load", "send"}[i%5], []string{"header", "page", "licence"}[i%3], i)
	}
	for i := range n {
		callee := name(i + 1)
		if (i+1)%50 == 0 || i+1 == n {
			callee = "main"
		}
		fmt.Fprintf(&source, ".type %s,@function\n%[1]s: add $%d, %%edi\ncall %s\nret\n", name(i), i, callee)
	}
	source.WriteString(".globl main\n.type main,@function\nmain: lea 1(%rdi), %eax\nret\n.section .note.GNU-stack\n")
	program := filepath.Join(b.TempDir(), "many")
	fixture.Run(b, "gcc", "-o", program, fixture.Write(b, "many.s", source.String()))
	return program
}

// scrolling gives the time of each frame. Every step lands on rows that were never drawn.
const scrolling = `(async () => {
	const frame = () => new Promise(requestAnimationFrame), list = document.querySelector('aside .list'), times = [];
	for (let i = 0, last = await frame(); i < 120; i++) {
		list.scrollTop = (i * 37 % 120) / 120 * list.scrollHeight;
		const now = await frame();
		times.push(now - last);
		last = now;
	}
	return times;
})()`

// workMilliseconds returns the CPU time of the page's main thread for an action, which other load affects little.
func (b viewerTab) workMilliseconds(action func()) float64 {
	read := func() float64 {
		var reply struct {
			Metrics []struct {
				Name  string  `json:"name"`
				Value float64 `json:"value"`
			} `json:"metrics"`
		}
		if err := b.conn.Call(b.t.Context(), "Performance.getMetrics", cdp.Params{}, &reply); err != nil {
			b.t.Fatal(err)
		}
		for _, metric := range reply.Metrics {
			if metric.Name == "ThreadTime" {
				return metric.Value * 1000
			}
		}
		b.t.Fatal("the browser reports no ThreadTime")
		return 0
	}
	before := read()
	action()
	b.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
	return read() - before
}

// BenchmarkViewer browses 100,000 functions in Chromium, and 1,000 in the same run to compare with.
func BenchmarkViewer(b *testing.B) {
	tab := openViewerTab(b)
	tab.do("Performance.enable", cdp.Params{})
	measure := func(n int) map[string]float64 {
		program, start := manyFunctions(b, n), time.Now()
		tab.visit(view(b, program).link)
		tab.shows("aside .current", "main")
		figures := map[string]float64{"ready-ms": float64(time.Since(start).Milliseconds())}

		var frames, keys []float64
		work := tab.workMilliseconds(func() { frames = decode[[]float64](b, tab.evaluate(scrolling)) })
		tab.press("/")
		for _, key := range "load header 993" {
			keys = append(keys, tab.workMilliseconds(func() { tab.press(string(key)) }))
		}
		slices.Sort(frames)
		slices.Sort(keys)
		figures["frame-cpu-ms"], figures["frame-ms"] = work/float64(len(frames)), frames[len(frames)/2]
		figures["key-cpu-ms"], figures["worst-key-cpu-ms"] = keys[len(keys)/2], slices.Max(keys)
		figures["open-cpu-ms"] = tab.workMilliseconds(func() {
			tab.press("Enter")
			tab.shows("h1", "load_header_993")
		})
		return figures
	}
	for b.Loop() {
		small, large := measure(1000), measure(100_000)
		for unit, figure := range large {
			b.ReportMetric(figure, unit)
		}
		b.ReportMetric(large["frame-cpu-ms"]/small["frame-cpu-ms"], "x-small-frame")
		b.ReportMetric(large["key-cpu-ms"]/small["key-cpu-ms"], "x-small-key")
	}
}
