package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/fixture"
	"rea/internal/live/web/cdp"
)

// A viewerTab drives the viewer in Chromium, with real key and mouse events.
type viewerTab struct {
	t    testing.TB
	conn *cdp.Conn
}

// openViewerTab starts a browser. An uncaught exception, or anything that the page's policy blocks, fails the test.
func openViewerTab(t testing.TB) viewerTab {
	t.Helper()
	endpoint, err := cdp.ParseEndpoint(fixture.Chromium(t, "--window-size=1360,900", "about:blank"))
	if err != nil {
		t.Fatal(err)
	}
	tab := viewerTab{t: t}
	for deadline := time.Now().Add(patience); tab.conn == nil; time.Sleep(20 * time.Millisecond) {
		targets, err := endpoint.Targets(t.Context())
		if i := slices.IndexFunc(targets, func(target cdp.Target) bool { return target.Type == "page" }); i >= 0 {
			tab.conn, err = endpoint.Dial(t.Context(), targets[i].WebSocketDebuggerURL)
		}
		if err != nil || time.Now().After(deadline) {
			t.Fatalf("there is no page: %v", err)
		}
	}
	t.Cleanup(tab.conn.Close)
	tab.conn.OnEvent = func(_ context.Context, method string, params jsontext.Value) {
		if method == "Runtime.exceptionThrown" || method == "Log.entryAdded" && strings.Contains(string(params), `"source":"security"`) {
			t.Errorf("%s: %.1500s", method, params)
		}
	}
	tab.do("Runtime.enable", cdp.Params{})
	tab.do("Log.enable", cdp.Params{})
	tab.do("Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": true})
	return tab
}

func (b viewerTab) in(t testing.TB) viewerTab { return viewerTab{t, b.conn} }

func (b viewerTab) do(method string, params cdp.Params) {
	b.t.Helper()
	if err := b.conn.Call(b.t.Context(), method, params, nil); err != nil {
		b.t.Fatal(err)
	}
}

// evaluate gives an expression's value, or nothing if it threw or the page was replaced meanwhile.
func (b viewerTab) evaluate(expression string) jsontext.Value {
	b.t.Helper()
	var reply struct {
		Result struct {
			Value jsontext.Value `json:"value"`
		} `json:"result"`
	}
	err := b.conn.Call(b.t.Context(), "Runtime.evaluate", cdp.Params{"expression": expression, "returnByValue": true, "awaitPromise": true}, &reply)
	if cdp.Optional(err) != nil {
		b.t.Fatal(err)
	}
	return reply.Result.Value
}

func scriptString(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// until waits for the page to be at rest and an expression to be true, and returns its value.
func (b viewerTab) until(format string, args ...any) jsontext.Value {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); ; time.Sleep(15 * time.Millisecond) {
		if value := b.evaluate("document.body.ariaBusy === 'false' && (" + expression + ") || undefined"); value != nil {
			return value
		} else if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nat %s\n%.3000s", expression, b.evaluate("location.hash"), b.evaluate("document.body.innerText"))
		}
	}
}

func holding(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%s)].find((e) => e.textContent.includes(%s))", scriptString(selector), scriptString(text))
}

// shows waits for an element that holds text.
func (b viewerTab) shows(selector, text string) {
	b.t.Helper()
	b.until("!!%s", holding(selector, text))
}

func (b viewerTab) visit(link string) {
	b.t.Helper()
	b.do("Page.navigate", cdp.Params{"url": link})
	origin, _, _ := strings.Cut(link, "/#")
	b.until("location.origin === %s", scriptString(origin))
}

func (b viewerTab) click(selector, text string) {
	b.t.Helper()
	at := decode[[2]float64](b.t, b.until("((box) => box && [box.x + Math.min(box.width / 2, 30), box.y + box.height / 2])(%s?.getBoundingClientRect())", holding(selector, text)))
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.do("Input.dispatchMouseEvent", cdp.Params{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1})
	}
}

func (b viewerTab) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		event := cdp.Params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": map[string]int{"Tab": 9, "Enter": 13, "Escape": 27}[key]}
		if len(key) == 1 {
			event["text"] = key
		}
		b.do("Input.dispatchKeyEvent", event)
	}
}

// answer presses a key that asks for text, gives it, and waits for the page to take or refuse it.
// Until then the view is the earlier one, and further keys would be typed into the same field.
func (b viewerTab) answer(key, text string) {
	b.t.Helper()
	b.press(key)
	b.until("document.activeElement.matches('input, textarea')")
	b.do("Input.insertText", cdp.Params{"text": text})
	b.press("Enter")
	b.until("!document.activeElement.matches('input, textarea') || !!document.querySelector('dialog .error')")
}
