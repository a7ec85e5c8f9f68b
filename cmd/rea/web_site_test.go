package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"rea/internal/tool"
)

// notesSite serves testdata/web/site and its API. Every credential in it has the word SECRET.
func notesSite(t *testing.T) *httptest.Server {
	t.Helper()
	var renamed atomic.Bool
	title := func(id string) string {
		if id == "1" && renamed.Load() {
			return "Renamed"
		}
		return "Note " + id
	}
	mux := http.NewServeMux()
	answer := func(pattern string, body func(http.ResponseWriter, *http.Request) string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, body(w, r))
		})
	}
	answer("POST /api/login", func(w http.ResponseWriter, _ *http.Request) string {
		renamed.Store(false)
		http.SetCookie(w, &http.Cookie{Name: "visit", Value: "SECRET-cookie-3f9a", Path: "/", HttpOnly: true})
		return `{"access_token":"SECRET-access-8c41","refresh_token":"SECRET-refresh-d07e","token_type":"bearer"}`
	})
	answer("GET /api/notes", func(http.ResponseWriter, *http.Request) string {
		return fmt.Sprintf(`{"items":[{"id":1,"title":%q},{"id":2,"title":%q}],"total":2}`, title("1"), title("2"))
	})
	answer("GET /api/notes/{id}", func(_ http.ResponseWriter, r *http.Request) string {
		return fmt.Sprintf(`{"id":%s,"title":%q,"tags":["home"]}`, r.PathValue("id"), title(r.PathValue("id")))
	})
	answer("PUT /api/notes/{id}", func(http.ResponseWriter, *http.Request) string {
		renamed.Store(true)
		return `{"ok":true}`
	})
	answer("GET /api/status", func(http.ResponseWriter, *http.Request) string { return `{"unread":3}` })
	mux.HandleFunc("/live", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = socket.CloseNow() }()
		if _, _, err := socket.Read(r.Context()); err == nil && socket.Write(r.Context(), websocket.MessageText, []byte(`{"changed":[1]}`)) == nil {
			_ = socket.Close(websocket.StatusNormalClosure, "")
		}
	})
	mux.HandleFunc("/old", func(w http.ResponseWriter, r *http.Request) {
		// The same server under another name is another origin.
		http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)+"/?elsewhere", http.StatusFound)
	})
	mux.Handle("/", http.FileServer(http.Dir("testdata/web/site")))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server
}

// viewOf is the arguments that read a view of a retained record.
func viewOf(id, view string) string {
	return fmt.Sprintf(`{"source":%s,"view":%s}`, retainedRecord(id), view)
}

func (c client) viewHolds(id, view, text string) bool {
	c.t.Helper()
	return strings.Contains(string(c.record(tool.ViewTool, "%s", viewOf(id, view)).Result), text)
}

func retainedRecord(id string) string {
	return fmt.Sprintf(`{"kind":"retained-evidence","evidence_id":%q}`, id)
}

// wantNoSecrets looks through every record of the session, parameters included.
func wantNoSecrets(c client) {
	c.t.Helper()
	bundle := string(c.reply("get_evidence_bundle", `{"detail":"complete"}`))
	// The site's script has two credentials in its own code, which is shown as it is.
	bundle = strings.NewReplacer("SECRET-ticket-5521`);", "", `SECRET-key-77aa\", {`, "").Replace(bundle)
	if at := strings.Index(bundle, "SECRET"); at >= 0 || !strings.Contains(bundle, "[redacted:") {
		c.t.Errorf("a secret is shown, or none was seen: %.400s", bundle[max(at-300, 0):])
	}
}
