package shipped

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"rea/internal/base/term"
	"rea/internal/format/artifact"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/sourcemap"
)

// A Recovery counts the files that were written.
type Recovery struct {
	Directory string `json:"output_directory"`
	// Sources are written under sources/, as the maps hold them.
	Sources int `json:"original_sources"`
	Missing int `json:"sources_without_content"`
	// Scripts are written under scripts/, and their modules under modules/.
	Scripts int `json:"formatted_scripts"`
	Modules int `json:"modules"`
	// Unparsed scripts are written under scripts/ as they were shipped.
	Unparsed int                 `json:"unparsed_scripts,omitzero"`
	Renamed  []artifact.Renaming `json:"renamed,omitzero"`
}

// Recover writes an application's original sources, its scripts and their modules, and says what it had to leave out.
func Recover(ctx context.Context, code *app.Application, output *artifact.Output) (*Recovery, []string, error) {
	w := &writer{output: output, Recovery: Recovery{Directory: output.Path}}
	sources, problems := originals(code)
	problems = slices.Concat(code.UnreadSummary(), problems)
	if err := w.sources(ctx, sources); err != nil {
		return nil, nil, err
	}
	for _, s := range code.Scripts {
		if err := w.script(ctx, s); err != nil {
			return nil, nil, err
		}
		if len(s.Failures) > 0 {
			problems = append(problems, s.Describe(s.Failures[0]))
		}
	}
	w.Renamed = output.Renamed
	return &w.Recovery, append(problems, output.Limitations()...), nil
}

// originals returns the sources of every map that can be used, and says which cannot.
func originals(code *app.Application) (sources []sourcemap.Source, problems []string) {
	const shown = 10
	for _, s := range code.Scripts {
		if s.Map != nil {
			sources = append(sources, s.Map.Sources...)
		} else if s.MapProblem != "" {
			problems = append(problems, s.MapProblem)
		}
	}
	for _, file := range code.LooseMaps() {
		if m, err := sourcemap.Parse(file.Data); err == nil {
			// Maps of type declarations name the same sources again, without their text.
			sources = append(sources, slices.DeleteFunc(m.Sources, func(s sourcemap.Source) bool {
				return s.Content == nil
			})...)
		} else {
			problems = append(problems, fmt.Sprintf("%s is not used: %.200v.", file.Path, err))
		}
	}
	if len(problems) > shown {
		problems = append(problems[:shown], fmt.Sprintf("%d more source maps are missing or unusable.", len(problems)-shown))
	}
	return sources, problems
}

type writer struct {
	Recovery
	output *artifact.Output
}

func (w *writer) sources(ctx context.Context, sources []sourcemap.Source) error {
	// Bundlers name a directory as a source too. The directory comes first, so that it keeps the name.
	for _, source := range sources {
		if source.Content == nil {
			w.Missing++
		} else if _, err := w.output.Directory(path.Dir("sources/" + portable(source.Path))); err != nil {
			return err
		}
	}
	written := map[string]bool{}
	for _, source := range sources {
		if source.Content == nil {
			continue
		}
		if key := source.Path + app.SourceDigest(*source.Content); !written[key] {
			written[key] = true
			if err := w.write(ctx, &w.Sources, "sources", source.Path, *source.Content); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) script(ctx context.Context, s *script.Script) error {
	if s.Trees == nil && s.Failures != nil {
		return w.write(ctx, &w.Unparsed, "scripts", s.Path, s.Source)
	} else if s.Trees == nil {
		return nil
	}
	for _, m := range s.Modules {
		if err := w.write(ctx, &w.Modules, "modules", s.Path+"/"+asScript(m.Label()), m.Function().Unfolded()); err != nil {
			return err
		}
	}
	return w.write(ctx, &w.Scripts, "scripts", asScript(s.Path), s.Functions[0].Unfolded())
}

func asScript(name string) string {
	if extension := path.Ext(name); extension == ".js" || extension == ".mjs" || extension == ".cjs" {
		return name
	}
	return name + ".js"
}

func (w *writer) write(ctx context.Context, count *int, directory, name, text string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	*count++
	_, err := w.output.Write(directory+"/"+portable(name), []byte(text), false)
	return err
}

// portable keeps of a target's name only what every file system accepts.
func portable(name string) string {
	parts := strings.Split(sourcemap.CleanPath(name), "/")
	parts = parts[max(0, len(parts)-16):]
	for i, part := range parts {
		parts[i] = strings.ToValidUTF8(strings.Map(func(r rune) rune {
			if r < ' ' || term.Steers(r) || strings.ContainsRune(`<>:"|*!`, r) {
				return '_'
			}
			return r
		}, part[max(0, len(part)-120):]), "_")
	}
	return cmp.Or(strings.Join(parts, "/"), "unnamed")
}
