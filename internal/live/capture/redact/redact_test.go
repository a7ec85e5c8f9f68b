package redact

import (
	"strings"
	"testing"
)

func swept(text string) string {
	New(false).Sweep(&text)
	return Unseal(text)
}

// In each, ¤ is the secret.
var hidden = []string{
	`https://a.example/cb?access_token=¤&page=2`,
	`https://a.example/cb?code=¤#id_token=¤`,
	`https://a.example/f?X-Amz-Signature=¤&X-Amz-Expires=60`,
	`https://ada:¤@a.example/`,
	`https://¤@a.example/`,
	`https://a.example/reset-password/¤?lang=en`,
	`https://a.example/?next=%2Fhome%3Ftoken%3D¤`,
	`user%5Bpassword%5D=¤&user[password_confirmation]=¤`,
	`{"a": [{"clientSecret" : "¤", "n": 1}]}`,
	`{"headers":[{"name":"X-Api-Key","value":"¤"}]}`,
	`{"cookies":[{"name":"theme","value":"¤"}]}`,
	`{"headers":{"Authorization":"Bearer ¤","Cookie":"a=¤"}}`,
	`{"body":"{\"password\":\"¤\"}"}`,
	`{"session":{"id":"¤","title":"Keynote"}}`,
	`{"echo":"it was ¤","password":"¤"}`,
	`42["login",{"token":"¤"}]`,
	`{"cut":true,"apiKey":"¤","more":`,
	`mutation { login(password: "¤") { id } }`,
	"GET / HTTP/1.1\r\nAuthorization: Basic ¤\r\nCookie: a=¤\r\n",
	`curl -H "X: Bearer ¤"`,
	`<input value="¤" type=hidden name='authenticity_token'>`,
	`<meta name="csrf-token" content="¤">`,
	`<wsse:Password>¤</wsse:Password>`,
	"--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n¤\r\n--b--",
	"-----BEGIN EC PRIVATE KEY-----¤-----END EC PRIVATE KEY-----",
}

func TestSecretsAreHiddenAndNothingElse(t *testing.T) {
	for _, form := range hidden {
		if got, want := swept(strings.ReplaceAll(form, "¤", "k7Qz91mXv0Lp4d")), strings.ReplaceAll(form, "¤", Unsealed); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for text, want := range map[string]string{
		"saw eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln here": "saw [redacted] here",
		"ghp_" + strings.Repeat("a1", 18):                   "[redacted]",
		`{"pin":1234,"pw":"x y"}`:                           `{"pin":"[redacted]","pw":"[redacted]"}`,
		"password=it's,odd)&a=1":                            "password=[redacted]&a=1",
	} {
		if got := swept(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOrdinaryDataStays(t *testing.T) {
	for _, text := range []string{
		`{"token_type":"bearer","max_tokens":100,"author":"Ada","code":"NOT_FOUND","key":"title","auth":true,"password":null}`,
		`{"token_url":"https://a.example/oauth2/token","state":"Schleswig-Holstein"}`,
		`https://a.example/auth/login?code=DE&key=name&passenger=2`,
		`signIn (https://a.example/auth/main.3f9a81c2d4e5.js:1:20)`,
		`https://auth:8443/session/new`,
		`<input name="q" value="shoes">`,
	} {
		if got := swept(text); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestASecretKeepsItsNumberWhereverItGoes(t *testing.T) {
	value := struct {
		URL     string
		Headers []Header
		Code    string `redact:"code"`
	}{
		"/files/a%2Bb%2F9c81d0e7f3?lang=dark",
		[]Header{{"Set-Cookie", "visit=a+b/9c81d0e7f3; Path=/"}, {"Cookie", "theme=dark; visit=a+b/9c81d0e7f3"}},
		`token = next(); form = {password: "Your password", v: "a+b/9c81d0e7f3"}`,
	}
	New(false).Sweep(&value)
	got := strings.Join([]string{value.URL, value.Headers[0].Value, value.Headers[1].Value, value.Code}, "\n")
	const want = `/files/[redacted:1]?lang=dark
visit=[redacted:1]; Path=/
theme=[redacted:2]; visit=[redacted:1]
token = next(); form = {password: "Your password", v: "[redacted:1]"}`
	if got != want {
		t.Error(got)
	}
}
