//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"rea/internal/fixture"
)

func timed(b *testing.B, command *exec.Cmd) (time.Duration, *os.ProcessState) {
	b.Helper()
	// An empty state directory keeps every run cold.
	command.Env = append(os.Environ(), "REA_STATE_DIR="+b.TempDir())
	start := time.Now()
	if err := command.Run(); err != nil {
		b.Fatalf("%s: %v", command, err)
	}
	return time.Since(start), command.ProcessState
}

// BenchmarkCold times whole commands against objdump -d on the same file. The two take
// turns, and the quickest run of each counts, so that other load affects the ratio little.
func BenchmarkCold(b *testing.B) {
	objdump, library := fixture.Need(b, "objdump"), fixture.Need(b, sqlite)
	for _, c := range []struct{ command, operand string }{
		{"decompile", "sqlite3_step"},
		{"find", "database disk image is malformed"},
		{"decompile-all", ""},
	} {
		b.Run(c.command, func(b *testing.B) {
			ours, theirs, peak := time.Hour, time.Hour, 0.0
			for b.Loop() {
				operand := c.operand
				if operand == "" {
					operand = filepath.Join(b.TempDir(), "out")
				}
				baseline, _ := timed(b, exec.Command(objdump, "-d", library))
				took, state := timed(b, exec.Command(binary, c.command, library, operand))
				ours, theirs, peak = min(ours, took), min(theirs, baseline), max(peak, peakMegabytes(state))
			}
			b.ReportMetric(float64(ours), "ns/op")
			b.ReportMetric(ours.Seconds()/theirs.Seconds(), "x-objdump")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// BenchmarkInitialize reports the CPU time of a server that starts, answers initialize and exits.
func BenchmarkInitialize(b *testing.B) {
	const request = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`
	var cpu time.Duration
	for b.Loop() {
		var reply strings.Builder
		command := exec.Command(binary, "mcp")
		command.Stdin, command.Stdout = strings.NewReader(request), &reply
		_, state := timed(b, command)
		if cpu += state.UserTime() + state.SystemTime(); !strings.Contains(reply.String(), "serverInfo") {
			b.Fatalf("the reply is %q", reply.String())
		}
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms")
}

func peakMegabytes(state *os.ProcessState) float64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	return float64(usage.Maxrss) / 1024
}
