package capture

import (
	"testing"

	"rea/internal/live/capture/redact"
)

func TestAValueNeedsNoNameInARequestThatSignsIn(t *testing.T) {
	for _, c := range []struct{ path, sent, received, want string }{
		{"/login", `["ada@a.example","Walrus77!"]`, `{"result":"9fceb02d0ae598e9","id":"7a1"}`, `["ada@a.example","[redacted:1]"] {"result":"[redacted:2]","id":"7a1"}`},
		{"/rpc", `7|0|signIn|ada|Walrus77!|1|`, `[]`, `7|0|signIn|ada|[redacted:1]|1| []`},
		{"/authn/factors", `{"answer":"tangerine"}`, `[]`, `{"answer":"[redacted:1]"} []`},
		{"/v1/secret/data/db", `[]`, `{"data":{"main":"Walrus77!"}}`, `[] {"data":{"main":"[redacted:1]"}}`},
		{"/login", `{}`, `"9fceb02d0ae598e95dc970b7"`, `{} "[redacted:1]"`},
		{"/api/csrf-token", `{}`, `{"result":"9fceb02d0ae598e9"}`, `{} {"result":"[redacted:1]"}`},
		{"/users/7/password", `{"old":"Walrus77!","new":"Badger88!"}`, `OK`, `{"old":"[redacted:1]","new":"[redacted:2]"} OK`},
		{"/builds/latest", `{}`, `9fceb02d0ae598e95dc970b7`, `{} 9fceb02d0ae598e95dc970b7`},
		{"/quiz", `{"answer":"tangerine","note":"Walrus77!"}`, `{"result":"9fceb02d0ae598e9"}`, `{"answer":"tangerine","note":"Walrus77!"} {"result":"9fceb02d0ae598e9"}`},
	} {
		x := Exchange{URL: "https://a.example" + c.path, RequestBody: NewBody("", []byte(c.sent)), ResponseBody: NewBody("", []byte(c.received))}
		redact.New(false).Sweep(&x)
		if got := x.RequestBody.Text + " " + x.ResponseBody.Text; got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestReadingASessionShowsItsIDs(t *testing.T) {
	const profile = `{"org":"5f8d0d55b54764421b7156c9"}`
	x := Exchange{URL: "https://a.example/api/session", ResponseBody: NewBody("", []byte(profile))}
	redact.New(false).Sweep(&x)
	if x.ResponseBody.Text != profile {
		t.Error(x.ResponseBody.Text)
	}
}

func TestWhatIsNotKeptOfABodyStillGivesItsSecretsAway(t *testing.T) {
	upload := "--b\r\nContent-Disposition: form-data; name=pin\r\n\r\nwalrus\r\n--b\r\nContent-Type: image/png\r\n\r\n\x00\xff\r\n--b--"
	x := Exchange{
		Failure: "refused walrus and badger", RequestBody: NewBody("multipart/form-data", []byte(upload)),
		ResponseBody: PartOfBody("", []byte("{\"a\":\"\xc3"), []byte("\n"+`,"password":"badger"}`), 99),
	}
	redact.New(false).Sweep(&x)
	if x.Failure != "refused [redacted:1] and [redacted:2]" || x.ResponseBody.Text != `{"a":"` {
		t.Errorf("%s %+v", x.Failure, x.ResponseBody)
	}
}
