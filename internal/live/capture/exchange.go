// Package capture models HTTP traffic, however it was recorded, and derives an API from it.
package capture

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"

	"rea/internal/live/capture/redact"
)

// An Exchange is a request and its response.
type Exchange struct {
	Index int `json:"index"`
	// Source says where the recording holds it.
	Source          string          `json:"source,omitzero"`
	Started         string          `json:"started,omitzero"`
	DurationMS      float64         `json:"duration_ms,omitzero"`
	Method          string          `json:"method"`
	URL             string          `json:"url"`
	Status          int             `json:"status"` // 0 without a response
	Failure         string          `json:"failure,omitzero"`
	ResourceType    string          `json:"resource_type,omitzero"`
	MediaType       string          `json:"media_type,omitzero"`
	Initiator       string          `json:"initiator,omitzero"`
	RequestHeaders  []redact.Header `json:"request_headers"`
	ResponseHeaders []redact.Header `json:"response_headers"`
	RequestBody     *Body           `json:"request_body,omitzero"`
	ResponseBody    *Body           `json:"response_body,omitzero"`
	Messages        []Message       `json:"messages,omitzero"`
	// Incomplete names the request or the response, if a part of it is missing from a packet capture.
	Incomplete []string `json:"incomplete,omitzero"`
}

// Sweep implements redact.Subject.
func (e *Exchange) Sweep(p *redact.Pass) {
	p.Walk(&e.Source, &e.Started, &e.Method, &e.URL, &e.Failure, &e.ResourceType, &e.MediaType, &e.Initiator, &e.RequestHeaders, &e.ResponseHeaders)
	switch _, path, _ := Split(e.URL); {
	case strings.Contains(path, "/secret/") || strings.Contains(path, "/secrets/"):
		p.Credentials(e.RequestBody, e.ResponseBody) // a vault's names are its users' own
	case e.signsIn(path) || redact.NamesSecret(path, e.RequestBody != nil):
		p.Credentials(e.RequestBody)
		p.Grant(e.ResponseBody)
	default:
		p.Walk(e.RequestBody, e.ResponseBody)
	}
	p.Walk(&e.Messages)
}

// signsIn goes by the path, or by the start of the body, where a remote call has its name.
func (e *Exchange) signsIn(path string) bool {
	const examined = 200
	return e.RequestBody != nil && redact.NamesLogin(path+" "+e.RequestBody.Text[:min(len(e.RequestBody.Text), examined)])
}

// A Message is one that crossed a WebSocket, or an event that a server sent.
type Message struct {
	Direction string `json:"direction"` // sent or received
	Body
}

// Digest returns the SHA-256 of data, in hex.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// MediaType returns a Content-Type without its parameters.
func MediaType(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

func isAsset(mediaType string) bool {
	kind, subtype, _ := strings.Cut(mediaType, "/")
	return slices.Contains([]string{"image", "font", "audio", "video"}, kind) || subtype == "css" || subtype == "wasm" ||
		strings.HasSuffix(subtype, "javascript") || strings.Contains(subtype, "font")
}

// IsAsset reports whether e fetched a script, style, image or the like, and so is no call of an API.
func (e *Exchange) IsAsset() bool {
	return e.Method == "GET" && (isAsset(e.MediaType) || strings.HasSuffix(e.URL, "/favicon.ico") ||
		slices.Contains([]string{"script", "stylesheet", "image", "font", "media", "manifest"}, e.ResourceType))
}

// Header returns the first value of a header, or "".
func Header(headers []redact.Header, name string) string {
	for _, h := range headers {
		if strings.EqualFold(h.Name, name) {
			return h.Value
		}
	}
	return ""
}

// Split cuts a URL into its origin, path and query. It accepts what url.Parse would
// refuse, such as a placeholder for a password or a stray percent sign.
func Split(address string) (origin, path, query string) {
	address, _, _ = strings.Cut(address, "#")
	address, query, _ = strings.Cut(address, "?")
	scheme, rest, ok := strings.Cut(address, "://")
	if !ok || strings.ContainsAny(scheme, "/:") {
		return "", address, query
	}
	host, path, _ := strings.Cut(rest, "/")
	scheme, host = strings.ToLower(scheme), strings.ToLower(host[strings.LastIndexByte(host, '@')+1:])
	switch scheme {
	case "http", "ws":
		host = strings.TrimSuffix(host, ":80")
	case "https", "wss":
		host = strings.TrimSuffix(host, ":443")
	}
	return scheme + "://" + host, "/" + path, query
}

// Origin returns a URL's origin. A WebSocket and a blob count with the site that they belong to.
func Origin(address string) string {
	origin, _, _ := Split(strings.TrimPrefix(address, "blob:"))
	if rest, ok := strings.CutPrefix(origin, "ws"); ok {
		return "http" + rest
	}
	return origin
}

func queryNames(query string) (names []string) {
	for pair := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(pair, "=")
		if plain, err := url.QueryUnescape(name); err == nil && name != "" {
			names = append(names, plain)
		}
	}
	return names
}
