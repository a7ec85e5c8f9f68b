// Package viewer serves a page on which a person browses targets and Evidence. Like the
// other front ends, it answers by calling the catalog's tools.
package viewer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/tool"
)

const (
	headerPatience   = 10 * time.Second
	shutdownPatience = 2 * time.Second
)

// Options say what to show, and where.
type Options struct {
	// Paths are absolute: up to two files, packages or directories, and any bundles and workspaces.
	Paths []string
	// Opening holds further arguments of open_binary for those files, such as a raw image's CPU.
	Opening map[string]jsontext.Value
	At      string // the name or address to start at
	Port    uint16 // 0 for a free one
}

// Serve answers on a loopback port until ctx ends. It gives announce the link, which holds the token.
func Serve(ctx context.Context, d *tool.Dispatcher, options Options, announce func(link string) error) error {
	// An outside engine is a process, and the page may start none.
	d.Session.Providers = slices.DeleteFunc(slices.Clone(d.Session.Providers), func(p analysis.Provider) bool {
		_, outside := p.(analysis.Outside)
		return outside
	})
	files, err := load(ctx, d, options)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", options.Port))
	if err != nil {
		return fault.Argument("port", "cannot listen: %v", err).Try("Choose another port, or leave out --port.")
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	s := &server{Dispatcher: d, files: files, token: rand.Text(), port: port}
	// A fragment is never sent, so the token reaches no log and no other port.
	link := "http://" + listener.Addr().String() + "/#token=" + s.token
	if options.At != "" {
		link += "&at=" + url.QueryEscape(options.At)
	}
	if err := announce(link); err != nil {
		return errors.Join(err, listener.Close())
	}
	web := &http.Server{Handler: s.handler(), ReadHeaderTimeout: headerPatience, BaseContext: func(net.Listener) context.Context { return ctx }}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownPatience)
		defer cancel()
		_ = web.Shutdown(finishing) // a signal is how it is meant to end
		return nil
	}
}
