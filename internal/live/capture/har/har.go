// Package har reads HTTP Archives, as browsers, proxies and Playwright write them.
package har

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/memory"
	"rea/internal/base/savedtext"
	"rea/internal/format/artifact/container"
	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

// An Archive is a HAR file.
type Archive struct {
	Version  string             `json:"har_version"`
	Creator  string             `json:"creator"`
	Pages    []string           `json:"pages"`
	Requests []capture.Exchange `json:"requests"`
	Problems []string           `json:"problems"`
}

// Bodies says how to get at the bodies of entries.
type Bodies struct {
	// Attached reads one that Playwright stored beside the entries, and returns nil if there is none. It may be nil.
	Attached func(name string) []byte
	// Budget bounds the expansion of those that were saved compressed.
	Budget *container.Budget
}

// A scalar is a string or a number, which writers mix up.
type scalar string

func (s *scalar) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if kind := d.PeekKind(); kind != '"' && kind != '0' {
		return d.SkipValue()
	}
	token, err := d.ReadToken()
	if err == nil {
		*s = scalar(token.String())
	}
	return err
}

// number is 0 for what is unknown, which HAR writes as -1.
func (s scalar) number() float64 {
	if n, err := strconv.ParseFloat(string(s), 64); err == nil && n > 0 && n < 1<<50 {
		return n
	}
	return 0
}

type pair struct{ Name, Value scalar }

type content struct {
	MimeType, Text, Encoding string
	Size                     scalar
	Params                   []pair
	File, SHA1               string
}

type message struct {
	Headers, Cookies []pair
}

type entry struct {
	StartedDateTime, Time scalar
	ResourceType          string
	Request               struct {
		message
		Method, URL string
		PostData    content
	}
	Response struct {
		message
		Status, Error, FailureText scalar
		Content                    content
	}
	Initiator         jsontext.Value
	WebSocketMessages []struct {
		Type, Data string
		Opcode     int
	}
}

// Parse reads an archive. An entry that is malformed is named in Problems, and the rest are kept.
func Parse(ctx context.Context, data []byte, bodies Bodies) (*Archive, error) {
	var file struct {
		Log struct {
			Version scalar
			Creator struct{ Name, Version scalar }
			Pages   []struct{ Title string }
			Entries []jsontext.Value
		}
	}
	data = savedtext.UTF8(data)
	const entryBytes = 64 // at the least, for each value that may be an entry
	memory.NeedForJSON("reading the recording", data, entryBytes)
	if err := capture.Decode(data, &file); err != nil {
		return nil, capture.Explain(data, err)
	}
	log := file.Log
	if log.Entries == nil {
		return nil, errors.New("it has no log.entries")
	}
	a := &Archive{Version: string(log.Version), Creator: strings.TrimSpace(string(log.Creator.Name + " " + log.Creator.Version))}
	for _, page := range log.Pages {
		a.Pages = append(a.Pages, page.Title)
	}
	for i, raw := range log.Entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		x, err := Entry(raw, bodies)
		if x.Index, x.Source = i, fmt.Sprintf("/log/entries/%d", i); err != nil {
			a.Problems = append(a.Problems, fmt.Sprintf("%s is left out: %v.", x.Source, err))
		} else {
			a.Requests = append(a.Requests, x)
		}
	}
	return a, nil
}

// Entry reads one element of log.entries.
func Entry(raw []byte, bodies Bodies) (capture.Exchange, error) {
	var e entry
	if err := capture.Decode(raw, &e); err != nil {
		return capture.Exchange{}, capture.Explain(raw, err)
	}
	if e.Request.URL == "" || e.Request.Method == "" {
		return capture.Exchange{}, errors.New("its request has no method or no URL")
	}
	x := capture.Exchange{
		Started: string(e.StartedDateTime), DurationMS: e.Time.number(), ResourceType: strings.ToLower(e.ResourceType),
		Method: strings.ToUpper(e.Request.Method), URL: e.Request.URL,
		Status: int(e.Response.Status.number()), Failure: string(cmp.Or(e.Response.FailureText, e.Response.Error)),
		RequestHeaders: e.Request.headers("Cookie"), ResponseHeaders: e.Response.headers("Set-Cookie"),
	}
	x.RequestBody, x.ResponseBody = e.Request.PostData.body(bodies, x.RequestHeaders), e.Response.Content.body(bodies, x.ResponseHeaders)
	x.MediaType = capture.MediaType(cmp.Or(capture.Header(x.ResponseHeaders, "Content-Type"), e.Response.Content.MimeType))
	var initiator capture.Initiator
	if capture.Decode(e.Initiator, &initiator) == nil {
		x.Initiator = initiator.String()
	}
	for _, m := range e.WebSocketMessages {
		x.Messages = append(x.Messages, capture.NewMessage(m.Type == "send", m.Opcode, m.Data))
	}
	return x, nil
}

// headers adds the cookies if the writer listed them only apart.
func (m message) headers(cookieHeader string) (headers []redact.Header) {
	for _, h := range m.Headers {
		headers = append(headers, redact.Header{Name: string(h.Name), Value: string(h.Value)})
	}
	if capture.Header(headers, cookieHeader) == "" {
		for _, c := range m.Cookies {
			headers = append(headers, redact.Header{Name: cookieHeader, Value: string(c.Name + "=" + c.Value)})
		}
	}
	return headers
}

func (c content) body(bodies Bodies, headers []redact.Header) *capture.Body {
	data, attached := []byte(c.Text), cmp.Or(c.File, c.SHA1)
	switch {
	case c.Text != "" && c.Encoding == "base64":
		var err error
		if data, err = base64.StdEncoding.DecodeString(c.Text); err != nil {
			return &capture.Body{State: capture.NotRecorded, Bytes: int(c.Size.number())}
		}
	case c.Text != "":
	case attached != "" && bodies.Attached != nil:
		data = bodies.Attached(attached)
	default:
		var pairs []string
		for _, p := range c.Params {
			pairs = append(pairs, url.QueryEscape(string(p.Name))+"="+url.QueryEscape(string(p.Value)))
		}
		data = []byte(strings.Join(pairs, "&"))
	}
	if len(data) == 0 && (c.Size.number() > 0 || attached != "") {
		return &capture.Body{State: capture.NotRecorded, Bytes: int(c.Size.number())}
	}
	// Browsers save a body decoded, but some proxies save it as it was sent.
	if encoding := capture.Header(headers, "Content-Encoding"); encoding != "" && (c.Encoding == "base64" || attached != "") {
		if expanded, err := capture.Decompress(encoding, data, bodies.Budget); err == nil && len(expanded) > 0 {
			data = expanded
		}
	}
	return capture.NewBody(capture.MediaType(cmp.Or(c.MimeType, capture.Header(headers, "Content-Type"))), data)
}
