package web

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

func TestAMissingRequestIsRemovedOnlyIfItCouldNotHaveBeenMissed(t *testing.T) {
	before, after := &Capture{}, &Capture{}
	before.Requests = []capture.Exchange{{Method: "GET", URL: "https://a.example/b"}}
	same := func(text string) string { return text }
	if c := Compare(before, after, same); c.Status != "unknown" || c.Changes[0].Classification != "only-before" {
		t.Errorf("%+v", c)
	}
	after.Status = "passed"
	if c := Compare(before, after, same); c.Status != "changed" || c.Changes[0].Classification != "removed" {
		t.Errorf("%+v", c)
	}
	after.Requests = []capture.Exchange{{Method: "GET", URL: "https://a.example/c"}}
	if c := Compare(before, after, strings.NewReplacer("/c", "/b").Replace); c.Status != "unchanged" {
		t.Errorf("%+v", c)
	}
}

func TestChangedPixelsAreGatheredIntoRegions(t *testing.T) {
	before, after := image.NewNRGBA(image.Rect(0, 0, 100, 100)), image.NewNRGBA(image.Rect(0, 0, 100, 100))
	for at, red := range map[image.Point]uint8{{90, 2}: 9, {14, 40}: 200, {18, 50}: 9, {60, 90}: 3} {
		after.SetNRGBA(at.X, at.Y, color.NRGBA{R: red})
	}
	if d := ComparePixels(before, after, 3); fmt.Sprint(*d) != "{different 10000 3 0.0003 200 [{14 40 5 11} {90 2 1 1}]}" {
		t.Error(*d)
	}
}

func FuzzDecodePNG(f *testing.F) {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 3, 2)))
	f.Add(data.Bytes())
	f.Fuzz(func(_ *testing.T, data []byte) {
		if pixels, err := DecodePNG(data); err == nil {
			ComparePixels(pixels, image.NewNRGBA(image.Rect(0, 0, 2, 3)), 0)
		}
	})
}

func FuzzEvents(f *testing.F) {
	f.Add(`Network.requestWillBeSentExtraInfo {"requestId":"1","headers":{"Cookie":"a=b"}}
Network.requestWillBeSent {"requestId":"1","request":{"url":"http://a/","hasPostData":true,"postData":"{}"},"redirectResponse":{}}
Network.webSocketFrameSent {"requestId":"1","response":{"opcode":1,"payloadData":"[]"}}
Network.loadingFinished {"requestId":"1"}
Runtime.consoleAPICalled {"args":[{"preview":{"properties":[{"name":"a"}]}}]}
Debugger.scriptParsed {"url":"data:,a"}
WebMCP.toolsAdded {"tools":[{"inputSchema":{}}]}
Page.frameNavigated {"frame":{"url":"http://b/"}}`)
	f.Fuzz(func(t *testing.T, events string) {
		o := newObserver(Scope{Origins: []string{"http://a"}}, Options{ConsoleText: true}, redact.New(false))
		for line := range strings.Lines(events) {
			method, params, _ := strings.Cut(line, " ")
			o.event(t.Context(), method, jsontext.Value(params))
		}
		o.finishRequests()
		o.redactor.Sweep(&o.Recording)
	})
}
