package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
)

// manyFunctions builds a program of n functions, each of which calls the next.
func manyFunctions(b *testing.B, n int) string {
	var source strings.Builder
	name := func(i int) string {
		return fmt.Sprintf("%s_%s_%d", []string{"parse", "render", "check", "load", "send"}[i%5], []string{"header", "page", "licence"}[i%3], i)
	}
	for i := range n {
		fmt.Fprintf(&source, ".type %s,@function\n%[1]s: add $%d, %%edi\ncall %s\nret\n", name(i), i, []string{name(i + 1), "main"}[min(i%50/49+i/(n-1), 1)])
	}
	source.WriteString(".globl main\n.type main,@function\nmain: lea 1(%rdi), %eax\nret\n.section .note.GNU-stack\n")
	program := filepath.Join(b.TempDir(), "many")
	fixture.Run(b, "gcc", "-o", program, fixture.Write(b, "many.s", source.String()))
	return program
}

// browsing measures in the page. Each step of scrolling lands on rows that were never drawn, and
// a keystroke counts until its result is laid out.
const browsing = `(async () => {
	const frame = () => new Promise(requestAnimationFrame);
	const list = document.querySelector('aside .list'), input = document.querySelector('aside input');
	const frames = [], keys = [];
	for (let i = 0, last = await frame(); i < 120; i++) {
		list.scrollTop = (i * 37 % 120) / 120 * list.scrollHeight;
		const now = await frame();
		frames.push(now - last);
		last = now;
	}
	const query = 'check licence 12';
	for (let n = 1; n <= query.length + 1; n++) {
		await frame();
		const start = performance.now();
		input.value = n > query.length ? '' : query.slice(0, n);
		input.dispatchEvent(new Event('input'));
		list.getBoundingClientRect();
		keys.push(performance.now() - start);
	}
	const at = (times, part) => times.sort((a, b) => a - b)[Math.floor((times.length - 1) * part)];
	return {
		'frame-ms': at(frames, 0.5), 'p95-frame-ms': at(frames, 0.95), 'key-ms': at(keys, 0.5), 'worst-key-ms': at(keys, 1),
		elements: document.querySelectorAll('*').length,
	};
})()`

// BenchmarkViewer browses 100,000 functions in Chromium, and 1,000 in the same run to compare with.
func BenchmarkViewer(b *testing.B) {
	tab := openViewerTab(b)
	measure := func(n int) map[string]float64 {
		program := manyFunctions(b, n)
		start := time.Now()
		tab.visit(view(b, program).link)
		tab.shows("aside .current", "main")
		ready := time.Since(start)
		figures := decode[map[string]float64](b, tab.evaluate(browsing))
		start = time.Now()
		tab.answer("/", "load_header_993")
		tab.shows("h1", "load_header_993")
		figures["ready-ms"], figures["open-ms"] = float64(ready.Milliseconds()), float64(time.Since(start).Milliseconds())
		return figures
	}
	for b.Loop() {
		small, large := measure(1000), measure(100_000)
		for unit, figure := range large {
			b.ReportMetric(figure, unit)
		}
		b.ReportMetric(large["p95-frame-ms"]/small["p95-frame-ms"], "x-small-p95-frame")
	}
}
