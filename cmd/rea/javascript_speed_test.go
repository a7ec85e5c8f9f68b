//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rea/internal/fixture"
)

// BenchmarkJavaScript compares CPU times: the analysis of swagger-ui-dist, with its record and
// summary, against esbuild minifying the same scripts; and ten times the input against once.
func BenchmarkJavaScript(b *testing.B) {
	swagger, esbuild := filepath.Dir(fixture.Module(b, "swagger-ui-dist/index.js")), esbuildProgram(b)
	scripts, _ := filepath.Glob(filepath.Join(swagger, "*.js"))
	tenPackages, bundle := b.TempDir(), string(fixture.Read(b, filepath.Join(swagger, "swagger-ui-bundle.js")))+"\n"
	for i := range 10 {
		if err := os.CopyFS(filepath.Join(tenPackages, fmt.Sprint(i)), os.DirFS(swagger)); err != nil {
			b.Fatal(err)
		}
	}
	oneBundle, tenBundles := fixture.Write(b, "one.js", bundle), fixture.Write(b, "ten.js", strings.Repeat(bundle, 10))
	least, peak, replyBytes := map[string]time.Duration{}, 0.0, 0
	measure := func(name string, command *exec.Cmd) *os.ProcessState {
		_, state := timed(b, command)
		if cpu := state.UserTime() + state.SystemTime(); least[name] == 0 || cpu < least[name] {
			least[name] = cpu
		}
		return state
	}
	for b.Loop() {
		measure("esbuild", exec.Command(esbuild, append([]string{"--minify", "--log-level=error", "--outdir=" + b.TempDir()}, scripts...)...))
		for _, path := range []string{swagger, tenPackages, oneBundle, tenBundles} {
			var reply strings.Builder
			command := exec.Command(binary, "js", path, "--json", "--detail", "summary", "--workspace", b.TempDir())
			command.Stdout = &reply
			if state := measure(path, command); path == swagger {
				peak, replyBytes = max(peak, peakMegabytes(state)), reply.Len()
			}
		}
	}
	b.ReportMetric(float64(least[swagger]), "ns/op")
	b.ReportMetric(least[swagger].Seconds()/least["esbuild"].Seconds(), "x-esbuild")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(float64(replyBytes)/4, "summary-tokens")
	b.ReportMetric(least[tenPackages].Seconds()/least[swagger].Seconds(), "x-for-10-packages")
	b.ReportMetric(least[tenBundles].Seconds()/least[oneBundle].Seconds(), "x-for-10x-file")
}
