package web

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"rea/internal/live/capture"
	"rea/internal/live/web/cdp"
)

const maxSourceMapBytes = 128 << 20

// SourceMap has the browser fetch a script's map, without cookies. It asks only the script's
// own origin, or one that the scope names. Reason says why there is no data, for a script that names a map.
func (o *Observer) SourceMap(ctx context.Context, s *Script) (data []byte, reason string, err error) {
	if s.sourceMap == "" || strings.HasPrefix(s.sourceMap, "data:") {
		return nil, "", nil
	}
	address, err := url.Parse(s.URL)
	if err == nil {
		address, err = address.Parse(s.sourceMap)
	}
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return nil, "it is not at an http or https URL", nil
	}
	if origin := capture.Origin(address.String()); origin != capture.Origin(s.URL) && (len(o.scope.Origins) == 0 || !o.scope.Allows(origin)) {
		return nil, origin + " is not in allowed_origins", nil
	}
	var reply struct {
		Resource struct {
			Success              bool
			HTTPStatusCode       int
			Stream, NetErrorName string
		}
	}
	options := cdp.Params{"disableCache": false, "includeCredentials": false}
	err = o.conn.Call(ctx, "Network.loadNetworkResource", cdp.Params{"frameId": o.mainFrame, "url": address.String(), "options": options}, &reply)
	if r := reply.Resource; err == nil && !r.Success {
		return nil, fmt.Sprintf("status %d, %s", r.HTTPStatusCode, r.NetErrorName), nil
	} else if err == nil {
		data, err = o.stream(ctx, r.Stream)
	}
	if refusal, ok := errors.AsType[*cdp.Refusal](err); ok {
		return nil, refusal.Message, nil
	}
	return data, "", err
}

func (o *Observer) stream(ctx context.Context, handle string) (data []byte, err error) {
	defer func() { _ = o.conn.Send(ctx, "IO.close", cdp.Params{"handle": handle}) }() // detaching closes it too
	for {
		var reply struct {
			Data               string
			Base64Encoded, EOF bool
		}
		if err := o.conn.Call(ctx, "IO.read", cdp.Params{"handle": handle, "size": 4 << 20}, &reply); err != nil {
			return nil, err
		}
		chunk := []byte(reply.Data)
		if reply.Base64Encoded {
			if chunk, err = base64.StdEncoding.DecodeString(reply.Data); err != nil {
				return nil, err
			}
		}
		if data = append(data, chunk...); len(data) > maxSourceMapBytes || !o.affords(len(chunk)) {
			return nil, &cdp.Refusal{Method: "IO.read", Message: "it is too large"}
		} else if reply.EOF {
			return data, nil
		}
	}
}
