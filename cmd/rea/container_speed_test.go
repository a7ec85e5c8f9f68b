//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
)

// measured runs a command under GNU time, since a child's own peak counts its parent's memory too.
func measured(b *testing.B, command ...string) (took time.Duration, megabytes float64) {
	var report strings.Builder
	run := exec.Command(fixture.Need(b, "/usr/bin/time"), append([]string{"-qf", "peak %M"}, command...)...)
	run.Stderr = &report
	start := time.Now()
	_ = run.Run() // a bomb is meant to fail
	took = time.Since(start)
	_, peak, _ := strings.Cut(report.String(), "peak ")
	if _, err := fmt.Sscan(peak, &megabytes); err != nil || strings.Contains(report.String(), "error") != strings.Contains(b.Name(), "Bomb") {
		b.Fatalf("%s: %s", command, &report)
	}
	return took, megabytes / 1024
}

// against reports one command's quickest time and its memory as ratios to another's.
func against(b *testing.B, unit string, ours, theirs []string) {
	quickest, peak := [2]time.Duration{time.Hour, time.Hour}, [2]float64{}
	for b.Loop() {
		for i, command := range [][]string{ours, theirs} {
			took, megabytes := measured(b, command...)
			quickest[i], peak[i] = min(quickest[i], took), max(peak[i], megabytes)
		}
	}
	b.ReportMetric(float64(quickest[0]), "ns/op")
	b.ReportMetric(quickest[0].Seconds()/quickest[1].Seconds(), "time-x-"+unit)
	b.ReportMetric(peak[0]/peak[1], "memory-x-"+unit)
	b.ReportMetric(peak[0], "peak-MB")
}

func BenchmarkInventory(b *testing.B) {
	apk := fixture.Need(b, "/usr/share/android-framework-res/framework-res.apk")
	unzip := []string{fixture.Need(b, "unzip"), "-tq", apk}
	b.Run("text", func(b *testing.B) { against(b, "unzip", []string{binary, "inspect-artifact", apk}, unzip) })
	b.Run("json", func(b *testing.B) { against(b, "unzip", []string{binary, "inspect-artifact", apk, "--json"}, unzip) })
	b.Run("tenfold", func(b *testing.B) {
		var files []string
		for i := range 200_000 {
			files = append(files, fmt.Sprintf("d%d/f%d", i%100, i), fmt.Sprint(i))
		}
		against(b, "tenth", []string{binary, "inspect-artifact", zipped(b, files...)}, []string{binary, "inspect-artifact", zipped(b, files[:len(files)/10]...)})
	})
}

// BenchmarkBomb reports how long 10 GB of compressed zeros takes to be refused.
func BenchmarkBomb(b *testing.B) {
	for _, method := range []string{"gzip", "zstd", "xz", "bzip2"} {
		b.Run(method, func(b *testing.B) {
			directory := b.TempDir()
			fixture.Shell(b, directory, "head -c 100M /dev/zero | "+method+" >one; for i in $(seq 100); do cat one; done >bomb", method)
			quickest, peak := time.Hour, 0.0
			for b.Loop() {
				took, megabytes := measured(b, binary, "inspect-artifact", directory+"/bomb")
				quickest, peak = min(quickest, took), max(peak, megabytes)
			}
			b.ReportMetric(float64(quickest), "ns/op")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}
