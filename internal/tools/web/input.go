// Package web holds the tools that observe a browser, Electron or Node over a loopback DevTools endpoint.
package web

import (
	"context"
	"fmt"
	"strings"
	"time"

	"rea/internal/base/fault"
	"rea/internal/live/capture"
	"rea/internal/live/web"
	"rea/internal/live/web/cdp"
	"rea/internal/tool"
	"rea/internal/tool/secrets"
)

// Tools are this package's tools.
var Tools tool.Set

// observedAuthority is that of what a running program showed.
const observedAuthority = "external-service"

type endpointInput struct {
	Endpoint string   `json:"cdp_endpoint" help:"The debugging port on loopback, such as http://127.0.0.1:9222."`
	Origins  []string `json:"allowed_origins,omitzero" help:"Exact origins to look at, such as https://example.com or file://. By default all."`
	secrets.Argument
}

func (in endpointInput) scope() (web.Scope, error) {
	return scopeOf("cdp_endpoint", in.Endpoint, in.Origins)
}

func scopeOf(argument, endpoint string, origins []string) (s web.Scope, err error) {
	s.Endpoint, err = cdp.ParseEndpoint(endpoint)
	if err != nil {
		return s, fault.Argument(argument, "%s is refused: %v", argument, err).
			Try("Give a URL such as http://127.0.0.1:9222. To reach another machine, forward its port to loopback.")
	}
	for _, given := range origins {
		origin, path, query := capture.Split(given)
		if strings.ContainsAny(given, "@?#") {
			given = origin + "/…" // the rest may be a credential, and is not repeated
		}
		if origin == "" || path != "/" || query != "" || strings.ContainsAny(given, "*…") {
			return s, fault.Argument("allowed_origins", "%.80q is not an exact origin, such as https://example.com", given)
		}
		s.Origins = append(s.Origins, capture.Origin(origin))
	}
	return s, nil
}

type targetInput struct {
	endpointInput
	Target string `json:"target_id,omitzero" help:"From the list of targets. It may be left out if there is only one page."`
}

type window struct {
	Duration int `json:"observation_ms" default:"500" min:"0" max:"600000" help:"How long to watch."`
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

// observe attaches, lets read produce a result, detaches, and hides the result's secrets.
func observe[T any](
	ctx context.Context, call *tool.Call, in targetInput, options web.Options, read func(*web.Observer) (*T, error),
) (*T, error) {
	scope, err := in.scope()
	if err != nil {
		return nil, err
	}
	redactor := in.Redactor()
	o, err := scope.Attach(ctx, in.Target, options, redactor)
	if err != nil {
		return nil, err
	}
	defer o.Close()
	result, err := read(o)
	if err != nil {
		return nil, err
	}
	call.Record.Authority = observedAuthority
	secrets.Redact(call, redactor, result)
	limitBy(call, o.Coverage)
	return result, nil
}

func limitBy(call *tool.Call, c web.Coverage) {
	if c.Ended != "" {
		call.Limit("The recording ended early: " + c.Ended + ".")
	}
	if c.Excluded > 0 {
		call.Limit(fmt.Sprintf("Items of other origins that are left out: %d.", c.Excluded))
	}
	if c.Dropped > 0 {
		call.Limit(fmt.Sprintf("Items that were malformed or over a limit, and are left out: %d.", c.Dropped))
	}
}
