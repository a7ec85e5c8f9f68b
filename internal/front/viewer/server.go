package viewer

import (
	"crypto/subtle"
	"embed"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/tool"
)

//go:embed page
var embedded embed.FS

const maxRequestBytes = 1 << 20

// policy lets the page load only its own files. Trusted Types make the browser refuse any
// string that would be parsed as markup or code, so target text cannot become either.
const policy = "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types layout"

// contentTypes do not depend on the host's tables, which on Windows may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

type server struct {
	*tool.Dispatcher
	files       *files
	token, port string
}

func (s *server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.Handle("POST /api/start", s.api(func(*http.Request, request) (any, error) { return s.files.start(), nil }))
	mux.Handle("POST /api/reread", s.api(func(r *http.Request, _ request) (any, error) { return true, s.files.readEvidence(r.Context()) }))
	mux.Handle("POST /api/open", s.api(func(r *http.Request, in request) (any, error) { return s.files.reopen(r.Context(), in.Path) }))
	mux.Handle("POST /api/tools/{name}", s.api(func(r *http.Request, in request) (any, error) { return s.call(r.Context(), r.PathValue("name"), in) }))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
			"Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		switch origin := r.Header.Get("Origin"); {
		case !s.isOwnHost(r.Host):
			// Another name for this address is how a web site would reach it.
			refuse(w, http.StatusForbidden, fault.New(fault.InvalidRequest, "the Host header does not name this server").Try("Use the link that rea view printed."))
		case origin != "" && origin != "http://"+r.Host:
			refuse(w, http.StatusForbidden, fault.New(fault.InvalidRequest, "the request comes from another origin").Try("Use the link that rea view printed."))
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

func (s *server) isOwnHost(host string) bool {
	name, port, explicit := strings.Cut(host, ":")
	return (name == "127.0.0.1" || name == "localhost") && (port == s.port || !explicit && s.port == "80")
}

// servePage needs no token: the page's files are the same for everyone, and hold nothing of a target.
func servePage(w http.ResponseWriter, r *http.Request) {
	name := "page" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	data, err := fs.ReadFile(embedded, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if kind := contentTypes[path.Ext(name)]; kind != "" {
		w.Header().Set("Content-Type", kind)
	}
	_, _ = w.Write(data) // the browser may have gone
}

// A request is the body of every call.
type request struct {
	// Path is the file that the call is about.
	Path      string                    `json:"path"`
	Arguments map[string]jsontext.Value `json:"arguments"`
}

func (s *server) api(answer func(*http.Request, request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+s.token)) != 1 {
			refuse(w, http.StatusUnauthorized, fault.New(fault.InvalidRequest, "the token is missing, or is that of another run").Try("Open the link that rea view printed."))
			return
		}
		var (
			in    request
			reply any
		)
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err == nil {
			err = json.Unmarshal(body, &in, json.RejectUnknownMembers(true))
		}
		if err != nil {
			err = fault.New(fault.InvalidRequest, "cannot read the request: %v", err)
		} else {
			reply, err = answer(r, in)
		}
		if err != nil {
			refuse(w, http.StatusBadRequest, fault.From(err))
			return
		}
		send(w, http.StatusOK, reply)
	})
}

func refuse(w http.ResponseWriter, status int, cause *fault.Error) {
	send(w, status, struct {
		Error *fault.Error `json:"error"`
	}{cause})
}

func send(w http.ResponseWriter, status int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, reply, jsontext.AllowInvalidUTF8(true), json.Deterministic(true)) // the browser may have gone
}
