package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/atomicfile"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web"
	"rea/internal/session"
	"rea/internal/tool"
)

const screenshotTool = "capture_web_screenshot"

type screenshotInput struct {
	targetInput
	Output   string `json:"output_path,omitzero" format:"path" help:"A new PNG file to write. By default one in a temporary directory."`
	FullPage bool   `json:"full_page,omitzero" help:"Take the whole page, not only what is in view."`
}

type picture struct {
	Path   string `json:"path,omitzero" redact:"-"`
	SHA256 string `json:"sha256"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

type screenshot struct {
	Target web.Target `json:"target"`
	picture
	redact.Sealed
}

var _ = tool.Declare(&Tools, tool.Spec[screenshotInput, *screenshot]{
	Info: tool.Info{
		Name: screenshotTool, Family: tool.Browser, Effects: tool.UsesNetwork | tool.WritesFiles, Command: onTarget,
		Description: "Save a picture of an open page as a PNG file.",
	},
	Run: func(ctx context.Context, call *tool.Call, in screenshotInput) (*screenshot, error) {
		call.Limit("Nothing that the page shows is hidden in the picture.")
		return observe(ctx, call, in.targetInput, web.Options{}, func(o *web.Observer) (*screenshot, error) {
			data, err := o.Screenshot(ctx, in.FullPage)
			if err != nil {
				return nil, err
			}
			size, err := png.DecodeConfig(bytes.NewReader(data))
			if err != nil {
				return nil, fmt.Errorf("the browser's picture is not a PNG: %w", err)
			}
			path, err := in.save(data)
			call.Committed = err == nil
			return &screenshot{Target: o.Target, picture: picture{path, evidence.SHA256(data), size.Width, size.Height}}, err
		})
	},
	Text: func(p *term.Printer, s *screenshot) { p.Line(term.Plain, "%s (%d by %d)", s.Path, s.Width, s.Height) },
})

func (in screenshotInput) save(data []byte) (string, error) {
	path := in.Output
	if path == "" {
		directory, err := os.MkdirTemp("", "rea-screenshot-")
		if err != nil {
			return "", err
		}
		path = filepath.Join(directory, "page.png")
	}
	err := atomicfile.Create(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if errors.Is(err, fs.ErrExist) {
		err = fault.Argument("output_path", "%s exists, and is not overwritten", path)
	}
	return path, err
}

type picturesInput struct {
	Before     jsontext.Value `json:"before,omitzero" help:"A capture_web_screenshot result, record or reference, or {data_base64}."`
	After      jsontext.Value `json:"after,omitzero" help:"The later one."`
	BeforePath string         `json:"before_path,omitzero" format:"path" help:"A PNG file, instead of before."`
	AfterPath  string         `json:"after_path,omitzero" format:"path" help:"A PNG file, instead of after."`
	Threshold  int            `json:"channel_threshold" default:"0" min:"0" max:"255" help:"The largest difference in a colour channel that is no change."`
}

type pictures struct {
	Before picture `json:"before"`
	After  picture `json:"after"`
	web.PixelDifference
}

var _ = tool.Declare(&Tools, tool.Spec[picturesInput, *pictures]{
	Info: tool.Info{
		Name: "compare_web_screenshots", Family: tool.Browser, Confidence: evidence.Derived,
		Parts:       tool.Pages("page", "regions"),
		Description: "Say where two screenshots differ, and in how many pixels. No browser is contacted.",
		Command:     tool.Command{Operands: []string{"before_path", "after_path"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in picturesInput) (*pictures, error) {
		const shownRegions = 100
		before, left, err := readPicture(ctx, call, "before", in.Before, in.BeforePath)
		if err != nil {
			return nil, err
		}
		after, right, err := readPicture(ctx, call, "after", in.After, in.AfterPath)
		if err != nil {
			return nil, err
		}
		result := &pictures{before, after, *web.ComparePixels(left, right, in.Threshold)}
		if len(result.Regions) > shownRegions {
			call.Limit(fmt.Sprintf("Only the largest %d of %d regions are listed.", shownRegions, len(result.Regions)))
			result.Regions = result.Regions[:shownRegions]
		}
		call.Record.Parameters, err = evidence.Canonical(map[string]any{
			"before": before.SHA256, "after": after.SHA256, "channel_threshold": in.Threshold,
		})
		return result, err
	},
	Text: func(p *term.Printer, d *pictures) {
		p.Line(term.Bold, "%s: %d of %d pixels changed", d.Status, d.Changed, d.Compared)
		term.Section(p, "Regions", d.Regions, func(r web.Region) []string {
			return []string{fmt.Sprintf("at %d,%d", r.X, r.Y), fmt.Sprintf("%d by %d", r.Width, r.Height)}
		})
	},
})

func readPicture(
	ctx context.Context, call *tool.Call, argument string, given jsontext.Value, path string,
) (picture, *image.NRGBA, error) {
	type source struct {
		picture
		Data []byte `json:"data_base64"`
	}
	from, err := &source{picture: picture{Path: path}}, error(nil)
	if given != nil && path == "" {
		from, err = resultOf[source](ctx, call, argument, given, screenshotTool)
	}
	if err != nil {
		return picture{}, nil, err
	} else if given != nil && path != "" || from.Data == nil && !filepath.IsAbs(from.Path) {
		return picture{}, nil, fault.Argument(argument,
			"give either %s, with an absolute path or data_base64, or %[1]s_path", argument)
	}
	if from.Data == nil {
		file, err := session.ReadFile(from.Path)
		if err != nil {
			return picture{}, nil, err
		}
		from.Data = file.Data
	}
	digest := evidence.SHA256(from.Data)
	if from.SHA256 != "" && from.SHA256 != digest {
		return picture{}, nil, fault.New(fault.ArtifactMismatch, "the picture of %s has changed since it was taken", argument).
			Try("Take it again.")
	}
	pixels, err := web.DecodePNG(from.Data)
	if err != nil {
		return picture{}, nil, fault.New(fault.UnsupportedTarget, "%s cannot be compared: %v", argument, err).
			Try("Give a PNG file.")
	}
	return picture{SHA256: digest, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}, pixels, nil
}
