// Package cdp is a client of the Chrome DevTools Protocol. It connects to loopback addresses only.
package cdp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"rea/internal/base/fault"
	"rea/internal/live/capture"
)

const (
	discoveryTimeout = 10 * time.Second
	maxListingBytes  = 16 << 20
)

// An Endpoint is the debugging port of a browser, of Electron or of Node.
type Endpoint struct{ address netip.AddrPort }

// ParseEndpoint accepts http://HOST:PORT on loopback. It makes no connection and looks up no name.
func ParseEndpoint(text string) (Endpoint, error) {
	u, address, err := loopback(text, "http")
	if err == nil && (strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "") {
		err = errors.New("it must end with the port")
	}
	return Endpoint{address}, err
}

func loopback(text, scheme string) (*url.URL, netip.AddrPort, error) {
	var none netip.AddrPort
	u, err := url.Parse(text)
	if err != nil || u.Scheme != scheme {
		return nil, none, fmt.Errorf("it must be a URL that starts with %s://", scheme)
	} else if u.User != nil {
		return nil, none, errors.New("it must hold no credentials")
	}
	host := u.Hostname()
	if host == "localhost" {
		host = "127.0.0.1" // never asked of a resolver, which could answer anything
	}
	ip, err := netip.ParseAddr(host)
	if err != nil || !ip.IsLoopback() || ip.Zone() != "" || ip.Is4In6() {
		return nil, none, fmt.Errorf("its host %.80q is not a loopback address", u.Hostname())
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	if err != nil || port == 0 {
		return nil, none, errors.New("it must have a port")
	}
	return u, netip.AddrPortFrom(ip, uint16(port)), nil
}

func (e Endpoint) String() string { return "http://" + e.address.String() }

// Socket checks a WebSocket URL that the endpoint handed back: it must lead to the endpoint itself.
func (e Endpoint) Socket(text string) (string, error) {
	u, address, err := loopback(text, "ws")
	if err == nil && (address.Port() != e.address.Port() || address != e.address && u.Hostname() != "localhost") {
		err = fmt.Errorf("it leads to %s", address)
	}
	if err != nil {
		return "", fault.New(fault.AccessDenied, "%s offered a WebSocket URL that is not its own: %v", e, err).
			Try("Give the debugging port itself. If it is forwarded, use the same port number at both ends.")
	}
	return "ws://" + e.address.String() + u.RequestURI(), nil
}

// client can reach nothing but the endpoint: it has no proxy, follows no redirect, and dials one address.
func (e Endpoint) client() *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error {
			return fault.New(fault.AccessDenied, "%s answered with a redirect, which is never followed", e).Try("Give the debugging port itself.")
		},
		Transport: &http.Transport{
			DisableKeepAlives: true,
			DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
				return new(net.Dialer).DialContext(ctx, network, e.address.String())
			},
		},
	}
}

func (e Endpoint) unreachable(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	} else if refusal, ok := errors.AsType[*fault.Error](cause); ok {
		return refusal
	} else if inner, ok := errors.AsType[*url.Error](cause); ok {
		cause = inner.Err
	}
	return fault.New(fault.TargetUnavailable, "%s is not a DevTools endpoint: %v", e, cause).
		Try("Start Chrome with --remote-debugging-port=9222 and a --user-data-dir of its own, Electron with --remote-debugging-port=9222, or Node with --inspect.")
}

func (e Endpoint) get(ctx context.Context, path string, into any) error {
	limited, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(limited, http.MethodGet, e.String()+path, nil)
	if err != nil {
		return err
	}
	response, err := e.client().Do(request)
	if err != nil {
		return e.unreachable(ctx, err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxListingBytes))
	if err == nil && (response.StatusCode != http.StatusOK || capture.Decode(data, into) != nil) {
		err = fmt.Errorf("%s gave status %d and not the JSON that was expected", path, response.StatusCode)
	}
	if err != nil {
		return e.unreachable(ctx, err)
	}
	return nil
}

// A Version says what is behind an endpoint.
type Version struct{ Browser, UserAgent, WebSocketDebuggerURL string }

// Version asks the endpoint what it is.
func (e Endpoint) Version(ctx context.Context) (Version, error) {
	var v Version
	err := e.get(ctx, "/json/version", &v)
	return v, err
}

// A Target is something that can be attached to: a page, a worker or a Node process.
type Target struct{ ID, Type, Title, URL, WebSocketDebuggerURL string }

// Targets lists what can be attached to.
func (e Endpoint) Targets(ctx context.Context) ([]Target, error) {
	var targets []Target
	err := e.get(ctx, "/json/list", &targets)
	return targets, err
}
