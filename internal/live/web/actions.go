package web

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// ownScript names the code that is evaluated here, to keep it out of the page's scripts.
const ownScript = "rea:action"

// prepare finds an action's element and readies it. The action is passed as JSON, never as code.
const prepare = `({action, selector, text, value}) => {
	const within = root => [...root.querySelectorAll(selector),
		...[...root.querySelectorAll("*")].flatMap(e => e.shadowRoot ? within(e.shadowRoot) : [])];
	const element = within(document).find(e => e.getClientRects().length > 0 &&
		getComputedStyle(e).visibility === "visible" && (!text || e.textContent.includes(text)));
	if (!element) return {obstacle: "no visible element matches"};
	if (action === "wait_for") return {};
	if (element.disabled) return {obstacle: "the element is disabled"};
	element.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
	const box = element.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
	if (action === "click") {
		const top = element.getRootNode().elementFromPoint(x, y);
		return element.contains(top) || top?.closest("label")?.control === element ? {x, y} : {obstacle: "another element covers it"};
	}
	element.focus();
	if (action === "select") {
		const option = [...element.options ?? []].find(o => o.value === (value ?? "") || o.label === value);
		if (!option) return {obstacle: "it has no such option"};
		element.value = option.value;
		for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, {bubbles: true}));
	} else if (action === "fill" && element.isContentEditable) {
		getSelection().selectAllChildren(element);
	} else if (action === "fill") {
		if (!element.select || element.readOnly) return {obstacle: "the element cannot be typed into"};
		element.select();
	}
	const labels = [...element.labels ?? []].map(label => label.textContent);
	return {field: [element.type, element.name, element.id, element.autocomplete, element.placeholder, element.ariaLabel, ...labels].join(" ")};
}`

type prepared struct {
	Obstacle, Field string
	X, Y            float64
}

func keyCodes() map[string]int {
	return map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "Space": 32,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
	}
}

// perform does an action, and hides its value if it went into a field for a secret.
func (o *Observer) perform(ctx context.Context, a *Action, timeout time.Duration) (err error) {
	var element prepared
	if a.Selector != "" {
		if element, err = o.element(ctx, a, timeout); err != nil {
			return err
		}
	}
	switch a.Action {
	case "goto":
		var reply struct{ ErrorText string }
		if err = o.conn.Call(ctx, "Page.navigate", cdp.Params{"url": a.URL}, &reply); reply.ErrorText != "" {
			err = stepFailure(reply.ErrorText)
		}
	case "reload":
		err = o.conn.Call(ctx, "Page.reload", nil, nil)
	case "wait":
		err = o.wait(ctx, time.Duration(a.Duration)*time.Millisecond, nil)
	case "press":
		err = o.press(ctx, a.Key)
	case "click":
		err = o.click(ctx, element.X, element.Y)
	case "fill":
		typed := a.Value
		if redact.Mentions(a.Selector + " " + element.Field) {
			a.Value = o.redactor.Hide(typed)
		}
		if typed == "" {
			return o.press(ctx, "Delete")
		}
		err = o.conn.Call(ctx, "Input.insertText", cdp.Params{"text": typed}, nil)
	}
	return err
}

func (o *Observer) element(ctx context.Context, a *Action, timeout time.Duration) (prepared, error) {
	argument, err := json.Marshal(a, jsontext.EscapeForJS(true))
	if err != nil {
		return prepared{}, err
	}
	params := cdp.Params{"expression": fmt.Sprintf("(%s)(%s)\n//# sourceURL=%s", prepare, argument, ownScript), "returnByValue": true, "silent": true}
	for deadline := time.Now().Add(timeout); o.Coverage.Ended == ""; {
		var reply struct {
			Result           remoteObject
			ExceptionDetails *exceptionDetails
		}
		// It is refused while one document gives way to the next.
		if err := cdp.Optional(o.conn.Call(ctx, "Runtime.evaluate", params, &reply)); err != nil {
			return prepared{}, err
		} else if reply.ExceptionDetails != nil {
			cause, _, _ := strings.Cut(cmp.Or(reply.ExceptionDetails.Exception.Description, reply.ExceptionDetails.Text), "\n")
			return prepared{}, stepFailure(cause)
		}
		var element prepared
		if capture.Decode(reply.Result.Value, &element) != nil {
			element.Obstacle = "the page is still loading"
		}
		if element.Obstacle == "" {
			return element, nil
		} else if time.Now().After(deadline) {
			return element, stepFailure(fmt.Sprintf("%s after %v", element.Obstacle, timeout))
		}
		if err := o.wait(ctx, tick, nil); err != nil {
			return element, err
		}
	}
	return prepared{}, outOfScope()
}

func (o *Observer) click(ctx context.Context, x, y float64) error {
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		if err := o.conn.Call(ctx, "Input.dispatchMouseEvent", cdp.Params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}, nil); err != nil {
			return err
		}
	}
	return nil
}

func (o *Observer) press(ctx context.Context, key string) error {
	event := cdp.Params{"type": "keyDown", "key": key, "code": key, "windowsVirtualKeyCode": keyCodes()[key]}
	switch key {
	case "Enter":
		event["text"] = "\r"
	case "Space":
		event["key"], event["text"] = " ", " "
	}
	if err := o.conn.Call(ctx, "Input.dispatchKeyEvent", event, nil); err != nil {
		return err
	}
	event["type"] = "keyUp"
	return o.conn.Call(ctx, "Input.dispatchKeyEvent", event, nil)
}
