package cdp

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"rea/internal/base/fault"
)

// The guard is tested as a check of text. Nothing here is connected to.
func TestOnlyLoopbackIsAnEndpoint(t *testing.T) {
	for text, want := range map[string]string{
		"http://127.0.0.1:9222": "http://127.0.0.1:9222", "http://[::1]:9222/": "http://[::1]:9222", "http://localhost:9222": "http://127.0.0.1:9222",
	} {
		if e, err := ParseEndpoint(text); err != nil || e.String() != want {
			t.Errorf("%s: %v, %v", text, e, err)
		}
	}
	for _, text := range []string{
		"http://192.0.2.1:9222", "http://0.0.0.0:9222", "http://[::]:9222", "http://[2001:db8::1]:9222", "http://[::ffff:127.0.0.1]:9222",
		"http://a.example:9222", "http://127.0.0.1.a.example:9222", "http://localhost.a.example:9222", "http://127.0.0.1:9222@a.example:80",
		"http://2130706433:9222", "http://127.1:9222", "http://127.0.0.1", "http://127.0.0.1:0", "http://127.0.0.1:65536",
		"https://127.0.0.1:9222", "ws://127.0.0.1:9222", "127.0.0.1:9222", "http://127.0.0.1:9222/json", "http://u@127.0.0.1:9222", "",
	} {
		if _, err := ParseEndpoint(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestAWebSocketMustLeadToItsEndpoint(t *testing.T) {
	e, _ := ParseEndpoint("http://127.0.0.1:9222")
	if got, err := e.Socket("ws://localhost:9222/devtools/page/A"); got != "ws://127.0.0.1:9222/devtools/page/A" {
		t.Error(got, err)
	}
	for _, text := range []string{
		"ws://192.0.2.1:9222/a", "ws://a.example:9222/a", "ws://127.0.0.1:9223/a", "ws://127.0.0.2:9222/a", "ws://127.0.0.1:9222@a.example:9222/", "wss://127.0.0.1:9222/a", "",
	} {
		if _, err := e.Socket(text); err == nil || fault.From(err).Code != fault.AccessDenied {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func serve(t *testing.T, handler http.HandlerFunc) (e Endpoint, socket string) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	e, err := ParseEndpoint(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return e, strings.Replace(server.URL, "http", "ws", 1) + "/a"
}

func TestNoRedirectIsFollowed(t *testing.T) {
	e, socket := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			t.Error("it was followed")
		}
		http.Redirect(w, r, "/moved", http.StatusFound)
	})
	_, listing := e.Targets(t.Context())
	_, dialling := e.Dial(t.Context(), socket)
	for _, err := range []error{listing, dialling} {
		if err == nil || fault.From(err).Code != fault.AccessDenied {
			t.Error(err)
		}
	}
}

func TestACallEndsWhenCancelledOrCutOff(t *testing.T) {
	e, socket := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if silent, err := websocket.Accept(w, r, nil); err == nil {
			defer func() { _ = silent.CloseNow() }()
			_, _, _ = silent.Read(r.Context())
			_, _, _ = silent.Read(r.Context())
		}
	})
	conn, err := e.Dial(t.Context(), socket)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(300*time.Millisecond, cancel)
	if err := conn.Call(ctx, "A.b", nil, nil); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if err := conn.Call(t.Context(), "A.b", nil, nil); !errors.Is(err, ErrClosed) {
		t.Error(err)
	}
}

func FuzzParseEndpoint(f *testing.F) {
	f.Add("http://127.0.0.1:9222", "ws://localhost:9222/a?b")
	f.Fuzz(func(t *testing.T, endpoint, socket string) {
		e, err := ParseEndpoint(endpoint)
		if err != nil {
			return
		}
		checked, err := e.Socket(socket)
		if !e.address.Addr().IsLoopback() || err == nil && !strings.HasPrefix(checked, "ws://"+e.address.String()+"/") {
			t.Error(e, checked)
		}
	})
}
