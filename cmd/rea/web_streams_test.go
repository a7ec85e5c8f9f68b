package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"

	"rea/internal/fixture"
	"rea/internal/live/capture"
	"rea/internal/live/web"
)

const streamsPage = `<script>
const events = new EventSource("/events")
const heard = new Promise(resolve => events.addEventListener("last", resolve))
const read = path => fetch(path).then(r => r.arrayBuffer())
Promise.all([heard, read("/huge"), read("/packed"), read("/small")]).then(() => {
	events.close()
	document.body.innerHTML = "<p id=done>done"
})
</script>`

func TestALiveRecordingHasServerSentEventsAndNamesBodiesThatAreTooLarge(t *testing.T) {
	parallel(t)
	huge := bytes.Repeat([]byte("row "), 33<<20/4)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		switch r.URL.Path {
		case "/events":
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: {\"token\":\"SECRET-4f3a9c11\"}\n\nevent: last\ndata: bye\n\n")
			// A stream that ends is requested again after a few seconds, which a slow run would record too.
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		case "/huge":
			_, _ = w.Write(huge)
		case "/packed":
			w.Header().Set("Content-Encoding", "gzip")
			packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			_, _ = packer.Write(huge)
			_ = packer.Close()
		case "/small":
			fmt.Fprint(w, "small")
		default:
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, streamsPage)
		}
	}))
	t.Cleanup(site.Close)
	run := result[web.Scenario](connect(t, nil), "capture_browser_scenario",
		`{"cdp_endpoint":%q,"start_url":%q,"detail":"complete","action_timeout_ms":120000,"actions":[{"action":"wait_for","selector":"#done"}]}`, fixture.Chromium(t), site.URL)
	requests := map[string]capture.Exchange{}
	for _, e := range run.Requests {
		requests[path.Base(e.URL)] = e
	}
	events := requests["events"].Messages
	if len(events) != 2 || events[0].Text != `{"token":"[redacted:1]"}` || events[1].Text != "bye" || events[1].Direction != "received" {
		t.Errorf("the events are %+v", events)
	}
	for name, want := range map[string]string{"huge": capture.NotRecorded, "packed": capture.NotRecorded, "small": capture.Retained} {
		body := requests[name].ResponseBody
		if body == nil {
			t.Fatalf("%s has no body", name)
		}
		if body.State != want || name != "small" && body.Bytes < len(huge) {
			t.Errorf("%s is %s, with %d bytes", name, body.State, body.Bytes)
		}
	}
}
