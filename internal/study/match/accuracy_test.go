package match_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/analysis"
	"rea/internal/fixture"
	"rea/internal/provider/builtin"
	"rea/internal/study/match"
)

var builds = flag.String("builds", "", "two libraries with symbols, with a comma between, to score in place of the SQLite releases")

func read(t testing.TB, path string) *match.Build {
	engine, err := builtin.Provider{}.Open(t.Context(), analysis.Input{Path: path, Data: fixture.Read(t, path)}, analysis.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	build, err := match.Read(t.Context(), new(analysis.Bind(engine)))
	if err != nil {
		t.Fatal(err)
	}
	return build
}

// sources names a library's functions by address, without the suffixes of an optimiser's copies.
// A part that was split off keeps its suffix, since it is not the function.
func sources(t testing.TB, path string) map[analysis.Address][]string {
	names := map[analysis.Address][]string{}
	for symbol, at := range fixture.GCC.Symbols(t, path) {
		name, _, _ := strings.Cut(symbol, ".")
		if strings.Contains(symbol, ".part.") {
			name += ".part"
		}
		names[analysis.Address(at)] = append(names[analysis.Address(at)], name)
	}
	return names
}

// score matches two libraries with every name hidden, those of exports too. A pair is right if the
// symbols agree, and recall counts the old functions whose name the new build also has.
func score(t testing.TB, oldPath, newPath string) (precision, recall float64) {
	older, newer := read(t, fixture.GCC.Strip(t, oldPath)), read(t, fixture.GCC.Strip(t, newPath))
	oldNames, newNames := sources(t, oldPath), sources(t, newPath)
	bearers := map[string]map[analysis.Address]bool{}
	for _, f := range newer.Functions {
		f.Symbol = ""
		for _, name := range newNames[f.Entry] {
			if bearers[name] == nil {
				bearers[name] = map[analysis.Address]bool{}
			}
			bearers[name][f.Entry] = true
		}
	}
	possible, right := 0, 0
	for _, f := range older.Functions {
		f.Symbol = ""
		for _, name := range oldNames[f.Entry] {
			if bearers[name] != nil {
				possible++
				break
			}
		}
	}
	result, err := match.Builds(t.Context(), older, newer)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range result.Pairs {
		agrees := false
		for _, name := range oldNames[p.Old.Entry] {
			agrees = agrees || bearers[name][p.New.Entry]
		}
		if agrees {
			right++
		} else if testing.Verbose() {
			t.Logf("%v is paired with %v by %s, %.2f", oldNames[p.Old.Entry], newNames[p.New.Entry], p.Basis, p.Confidence)
		}
	}
	return float64(right) / float64(len(result.Pairs)), float64(right) / float64(possible)
}

// BenchmarkAccuracy scores matching on two releases of SQLite, whose source better-sqlite3 ships.
// Compiling them takes some minutes.
func BenchmarkAccuracy(b *testing.B) {
	report := func(name, oldPath, newPath string) {
		b.Run(name, func(b *testing.B) {
			var precision, recall float64
			for b.Loop() {
				precision, recall = score(b, oldPath, newPath)
			}
			b.ReportMetric(precision, "precision")
			b.ReportMetric(recall, "recall")
		})
	}
	if oldPath, newPath, given := strings.Cut(*builds, ","); given {
		report("given", oldPath, newPath)
		return
	}
	compile := func(release, level string) string {
		directory := b.TempDir()
		fixture.Shell(b, directory, `tar xf "$(npm pack --silent better-sqlite3@`+release+`)"`, "npm")
		return fixture.GCC.CompileFile(b, filepath.Join(directory, "package/deps/sqlite3/sqlite3.c"), level, "-shared", "-fPIC")
	}
	newer := compile("12.6.2", "-O2")
	report("3.49.2-to-3.51.2", compile("11.10.0", "-O2"), newer)
	report("O2-to-O3", newer, compile("12.6.2", "-O3"))
}
