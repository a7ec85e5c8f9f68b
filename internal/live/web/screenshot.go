package web

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"

	"rea/internal/base/memory"
	"rea/internal/live/web/cdp"
)

const (
	maxPixels = 64 << 20
	// cell is the side of the squares in which changed pixels are gathered into regions.
	cell = 16
)

// Screenshot returns the page's viewport, or all of the page, as a PNG.
func (o *Observer) Screenshot(ctx context.Context, fullPage bool) ([]byte, error) {
	if err := o.requirePage(); err != nil {
		return nil, err
	}
	var reply struct{ Data []byte }
	if err := o.conn.Call(ctx, "Page.captureScreenshot", cdp.Params{"format": "png", "captureBeyondViewport": fullPage}, &reply); err != nil {
		return nil, err
	}
	_, err := o.frames(ctx) // it may have left the scope meanwhile
	return reply.Data, err
}

// DecodePNG checks an image's size before it decodes it.
func DecodePNG(data []byte) (*image.NRGBA, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	} else if int64(config.Width)*int64(config.Height) > maxPixels {
		return nil, fmt.Errorf("it is %d by %d, over the limit of %d pixels", config.Width, config.Height, maxPixels)
	}
	const pixelBytes = 8 + 4 // the deepest form, and then ours
	memory.Need("decoding an image", pixelBytes*config.Width*config.Height)
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels := image.NewNRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels, nil
}

// A PixelDifference compares the area that two images share.
type PixelDifference struct {
	Status   string   `json:"status"` // identical, different or dimension_mismatch
	Compared int      `json:"compared_pixels"`
	Changed  int      `json:"changed_pixels"`
	Ratio    float64  `json:"changed_ratio"`
	MaxDelta int      `json:"maximum_channel_delta"`
	Regions  []Region `json:"regions"`
}

// A Region bounds changed pixels that are close together.
type Region struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// ComparePixels counts the pixels in which a channel differs by more than the threshold.
func ComparePixels(before, after *image.NRGBA, threshold int) *PixelDifference {
	shared := before.Rect.Intersect(after.Rect)
	d := &PixelDifference{Status: "identical", Compared: shared.Dx() * shared.Dy()}
	changed := map[image.Point]image.Rectangle{}
	var cells []image.Point
	for y := range shared.Dy() {
		for x := range shared.Dx() {
			a, b, delta := before.Pix[before.PixOffset(x, y):], after.Pix[after.PixOffset(x, y):], 0
			for channel := range 4 {
				delta = max(delta, int(a[channel])-int(b[channel]), int(b[channel])-int(a[channel]))
			}
			if d.MaxDelta = max(d.MaxDelta, delta); delta <= threshold {
				continue
			}
			square := image.Pt(x/cell, y/cell)
			if changed[square].Empty() {
				cells = append(cells, square)
			}
			d.Changed, changed[square] = d.Changed+1, changed[square].Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if d.Changed > 0 {
		d.Status, d.Ratio, d.Regions = "different", float64(d.Changed)/float64(d.Compared), regions(cells, changed)
	}
	if before.Rect != after.Rect {
		d.Status = "dimension_mismatch"
	}
	return d
}

// regions joins cells that touch, and puts the largest first.
func regions(cells []image.Point, changed map[image.Point]image.Rectangle) (all []Region) {
	for _, seed := range cells {
		var bounds image.Rectangle
		for queue := []image.Point{seed}; len(queue) > 0; queue = queue[1:] {
			part, open := changed[queue[0]]
			if !open {
				continue
			}
			bounds = bounds.Union(part)
			delete(changed, queue[0])
			for neighbour := range 9 {
				queue = append(queue, queue[0].Add(image.Pt(neighbour%3-1, neighbour/3-1)))
			}
		}
		if !bounds.Empty() {
			all = append(all, Region{bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy()})
		}
	}
	slices.SortStableFunc(all, func(a, b Region) int { return b.Width*b.Height - a.Width*a.Height })
	return all
}
