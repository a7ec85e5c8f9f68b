package javascript

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/sourcemap"
	"rea/internal/tool"
)

type recoverInput struct {
	Path      string `json:"input_path" format:"path" help:"An application, or one script."`
	Directory string `json:"output_directory,omitzero" format:"path" help:"A directory to make; by default a temporary one."`
}

type recovery struct {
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

var _ = tool.Declare(&Tools, tool.Spec[recoverInput, *recovery]{
	Info: tool.Info{
		Name: "recover_javascript_sources", Family: tool.Application, Effects: tool.WritesFiles, Confidence: evidence.Derived,
		Description: "Write an application's code out as readable files. " +
			"sources/ gets the original sources that its maps hold, scripts/ each script formatted and unminified, and modules/ a file for each module of a bundle.",
		Command: tool.Command{Operands: []string{"input_path", "output_directory"}},
	},
	Run: recoverSources,
	Text: func(p *term.Printer, r *recovery) {
		p.Line(term.Bold, "%s", r.Directory)
		p.Field("sources/", fmt.Sprintf("%d original files; %d more are named without their text", r.Sources, r.Missing))
		p.Field("scripts/", fmt.Sprintf("%d formatted", r.Scripts))
		p.Field("modules/", fmt.Sprintf("%d split from bundles", r.Modules))
	},
})

func recoverSources(ctx context.Context, call *tool.Call, in recoverInput) (*recovery, error) {
	input, code, err := load(ctx, in.Path, false, nil)
	if err != nil {
		return nil, err
	}
	source, err := artifact.Resolve(in.Path, container.Limits{})
	if err != nil {
		return nil, err
	}
	output, err := artifact.NewOutput(in.Directory, source)
	if err != nil {
		return nil, err
	}
	about(call, input)
	w := &writer{output: output, recovery: recovery{Directory: output.Path}}
	call.Limit(input.Problems...)
	call.Limit(code.UnreadSummary()...)
	err = w.sources(ctx, originals(code, call))
	for i := 0; i < len(code.Scripts) && err == nil; i++ {
		err = w.script(ctx, code.Scripts[i])
		for _, failure := range code.Scripts[i].Failures[:min(1, len(code.Scripts[i].Failures))] {
			call.Limit(code.Scripts[i].Describe(failure))
		}
	}
	call.Limit(output.Limitations()...)
	w.Renamed = output.Renamed
	err = output.Finish(err)
	call.Committed = err == nil
	return &w.recovery, err
}

// originals returns the sources of every map that can be used, and says which cannot.
func originals(code *app.Application, call *tool.Call) (sources []sourcemap.Source) {
	const shown = 10
	var problems []string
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
			sources = append(sources, slices.DeleteFunc(m.Sources, func(s sourcemap.Source) bool { return s.Content == nil })...)
		} else {
			problems = append(problems, fmt.Sprintf("%s is not used: %.200v.", file.Path, err))
		}
	}
	if len(problems) > shown {
		problems = append(problems[:shown], fmt.Sprintf("%d more source maps are missing or unusable.", len(problems)-shown))
	}
	call.Limit(problems...)
	return sources
}

type writer struct {
	recovery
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
