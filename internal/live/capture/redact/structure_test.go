package redact

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

type body struct{ mediaType, text string }

func (b *body) Sweep(p *Pass) { p.Body(b.mediaType, b.text, &b.text) }

func sweptBody(mediaType, text string) string {
	b := body{mediaType, text}
	New(false).Sweep(&b)
	return Unseal(b.text)
}

// In each, ¤ is a password of plain words, which only the structure can give away.
var structured = []body{
	{"", `[{"v":"¤","k":"Password"},{"v":"ada","k":"user"}]`},
	{"", `{"type":"password","value":"¤","temporary":false}`},
	{"", `{"plainPassword":{"first":"¤","label":"Choose one"}}`},
	{"", `[["user","ada"],["passphrase","¤"]]`},
	{"", `{"a":"{\"b\":\"{\\\"pass\\u0077ord\\\":\\\"¤\\\"}\"}"}`},
	{"", `{"query":"mutation($x:String!){signIn(password:$x){id}}","variables":{"x":"¤"}}`},
	{"application/graphql", `mutation In($password: String!) { a(note: "é", in: {value: "¤", name: "pin"}, password: """¤""") { token } }`},
	{"", "{\"n\":1}\n{\"value\":\"¤\",\"name\":\"pin\"}\n"},
	{"", `done({"wachtwoord":"¤"});`},
	{"", `{"user":"ada","password":"¤`},
	{"", `{"user":ada,"password":"¤"}`},
	{"", `{'user': 'ada', 'password': '¤'}`},
	{"", `[{name: 'password', value: '¤'}]`},
	{"", `{"密码":"¤"}`},
	{"", `{"columns":["user","password"],"rows":[["ada","¤"],["bob","¤"]]}`},
	{"", `{"data":[["¤",1,2]],"cols":[{"name":"pin"},{"name":"a"},{"name":"b"}]}`},
	{"text/xml", `<sharedKey><keyMaterial>¤</keyMaterial></sharedKey>`},
	{"", `{"dbpass":"¤","rootpw":"¤"}`},
	{"", `{"oldPwd":"¤","post_pass":"¤"}`},
	{"", `{"keys":[{"kty":"oct","k":"¤"},{"d":"¤","kty":"EC","crv":"P-256"}]}`},
	{"text/xml", `<login user="ada" password='¤'/>`},
	{"text/xml", "<c><property value=\"¤\" name=\"db.password\"/><Password>\n  ¤\n</Password></c>"},
	{"text/xml", `<struct><member><name>password</name><value><string>¤</string></value></member></struct>`},
	{"text/xml", `<s:Attribute Name="userPassword"><s:AttributeValue>¤</s:AttributeValue></s:Attribute>`},
	{"text/xml", `<r><doc>&lt;pwd&gt;¤&lt;/pwd&gt;</doc><!-- password="¤" --></r>`},
	{"text/xml", `<r><title>x</title><passwd>¤`},
	{"text/html", `<p>Hi<input value="¤" TYPE=password><textarea name=mnemonic>¤</textarea>`},
	{"text/html", `<script type="application/json">{"props":{"password":"¤"}}</script>`},
	{"text/html", `<input type=password value="¤`},
	{"application/x-www-form-urlencoded", `f[0][name]=password&f[0][value]=¤&f[1][name]=user&f[1][value]=ada`},
	{"application/x-www-form-urlencoded", `data=%7B%22password%22%3A%22¤%22%7D&n=1`},
	{"multipart/form-data", "preamble\n--x\ncontent-disposition: form-data; name=\"a[pw]\"\n\n¤\n--x\nContent-Disposition: form-data; name=m\nContent-Type: application/json\n\n{\"pin\":\"¤\"}\n--x--\n"},
	{"multipart/form-data", "--x\r\nContent-Disposition: form-data; name=\"password\"; broken\r\n\r\n¤"},
	{"application/yaml", "env:\n  - value: ¤\n    name: DB_PASSWORD\nuser: ada # of ü\nü: {password: \"¤\"}\n"},
	{"application/yaml", "password: |\n  ¤\nuser: ada\n---\nshared: &p '¤'\npassword: *p\n"},
	{"application/yaml", "a: [\npassword: ¤\n"},
	{"text/event-stream", "id: 1\ndata: {\"value\": \"¤\",\ndata: \"name\": \"password\"}\n\n"},
	{"text/csv", "user,\"Password\",note\r\nada,\"¤\",\"a, b\"\r\nbob,¤\r\n"},
	{"", `{"card":{"number":"¤"},"password":{"digest":"¤"}}`},
	{"", `a:1:{s:8:"password";s:16:"¤";}`},
	{"", `CREATE USER ada IDENTIFIED BY '¤'; ALTER ROLE bob PASSWORD '¤'`},
	{"text/plain", "[db]\nuser = ada\npassword = ¤\n"},
	{"text/plain", `level=info body="{\"password\":\"¤\"}" status=200`},
}

func TestAPasswordIsFoundByTheStructureAroundIt(t *testing.T) {
	for _, b := range structured {
		// Each place has a value of its own, so that none is hidden only because another gave it away.
		text := b.text
		for i := 0; strings.Contains(text, "¤"); i++ {
			text = strings.Replace(text, "¤", []string{"tangerine", "blue"}[i]+" walrus", 1)
		}
		if got, want := sweptBody(b.mediaType, text), strings.ReplaceAll(b.text, "¤", Unsealed); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestATokenIsFoundByItsPlaceOrLook(t *testing.T) {
	const token = "q7Xv2LmR9tKd4WzB8nHc3YpF6sJg1AeU"
	for _, form := range []string{
		`¤`,
		`{"blob":"¤"}`,
		`https://chat.example/api/webhooks/81726354019283/¤?wait=true`,
		`https://a.example/accounts/reset/Mg/¤/`,
		`https://a.example/#/login?ticket=¤`,
		`postgres://app:¤@db.example/main`,
		`Server=db;Password=¤;Database=main`,
		`{"method":"user.login","params":["ada","¤"]}`,
		`<dl><dt>API key</dt><dd><code>¤</code></dd></dl>`,
		`<script>localStorage.setItem('jwt', '¤'); var password = form.value;</script>`,
		"event: token\ndata: ¤\n\n",
		`Your password is ¤.`,
		`WWW-Authenticate: Negotiate ¤`,
		`<methodCall><methodName>list</methodName><params><param><value><string>¤</string></value></param></params></methodCall>`,
		`run --api-key ¤ --verbose`,
		`{"primaryKey":"¤"}`,
		`curl -u ada:¤ https://a.example/`,
		"Set-Cookie: a=¤; Expires=Wed, 21 Oct 2026 07:28:00 GMT, b=¤; Secure\r\n",
	} {
		if got, want := sweptBody("", strings.ReplaceAll(form, "¤", token)), strings.ReplaceAll(form, "¤", Unsealed); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
	wrapped := base64.StdEncoding.EncodeToString([]byte(`{"password":"tangerine"}`))
	if got := sweptBody("", `{"payload":"`+wrapped+`","echo":"tangerine"}`); got != `{"payload":"[redacted]","echo":"[redacted]"}` {
		t.Error(got)
	}
}

func TestAShortTokenIsFoundByItsPlace(t *testing.T) {
	for _, form := range []string{
		`{"dsn":"root:¤@tcp(db:3306)/main"}`,
		`proxy ada:¤@proxy.example:8080`,
		`user:¤@/main`,
		`</notes?page=2&access_token=¤>; rel="next", <https://a.example/notes?access_token=¤>; rel="last"`,
		`<label>API key</label><input readonly value="¤"><input type=submit value="Copy2Clipboard3">`,
		`<input type=hidden name=_wpnonce value=¤>`,
		`https://a.example/announce?passkey=¤&api_hash=¤`,
	} {
		if got, want := sweptBody("", strings.ReplaceAll(form, "¤", "4f3a9c11d07be2")), strings.ReplaceAll(form, "¤", Unsealed); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestAShortTokenInAPathIsFoundByTheWordBeforeIt(t *testing.T) {
	if got := sweptBody("", "/auth/oAuth2Login/token/q7Xv2LmR9t/file"); got != "/auth/oAuth2Login/token/[redacted]/file" {
		t.Error(got)
	}
}

func TestOrdinaryDocumentsStay(t *testing.T) {
	for _, text := range []string{
		`{"id":"0b9f6f0e-52d1-4c59-8a57-0d2c7f1e9a33","sha":"9fceb02d0ae598e95dc970b74767f19372d61af8","customer":"cus_NffrFeUfNV2Hib"}`,
		`{"next_page_token":"q7Xv2LmR9tKd4WzB8nHc3YpF6sJg1AeU","key":"user_profile_2024","code":"ERR_404_NOT_FOUND","postal_code":"560001"}`,
		`{"session":{"user_id":"0b9f6f0e-52d1-4c59-8a57-0d2c7f1e9a33","started":"2026-01-02T03:04:05Z","title":"Keynote"},"credentials":"include"}`,
		`{"required":["password","username"],"properties":{"password":{"type":"string","format":"password","description":"At least 8 long"}}}`,
		`{"usage":{"tokens":1234567,"pass":12},"login":"https://a.example/login","auth":"https://a.example/oauth2/v1"}`,
		`https://cdn.example/assets/index-B7xQ2mKd9LpR4tZvW8nYc3HfJ6sGa1Ue.js?v=3f9a81c2d4e5`,
		`https://a.example/documents/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit?p=123456`,
		`https://a.example/auth/users/0b9f6f0e-52d1-4c59-8a57-0d2c7f1e9a33`,
		`<label id="password">Password</label><input name=password type=password placeholder="Your password"><a href="/reset">Reset</a>`,
		`<script src="a.js" integrity="sha384-q7Xv2LmR9tKd4WzB8nHc3YpF6sJg1AeU"></script><script>const token = next(), t = {password: "Your password"};</script>`,
		`<a accesskey="n">Next</a><pre>const session = http2.<b>connect</b>(a); password = prompt();</pre>`,
		`{"x-ratelimit-reset":"1507651200000","permissions":{"secrets":"read"}}`,
		`{"errors":{"password":["This field may not be blank."],"pin":"required"},"signature":"func(int) string"}`,
		`{"kty":"EC","x":"q7Xv2LmR9tKd4WzB8nHc3YpF6sJg1AeU","bypass":"cache","hotkey":"Ctrl+Shift+F12","boardingPass":{"seat":"14C"},"primary_key":"0b9f6f0e-52d1-4c59-8a57-0d2c7f1e9a33"}`,
		`from:ada77@a.example pulled app:v2@sha256:9fceb02d and npm:left-pad@1.3.0 for sip:ada@a.example:5060`,
		"event: token\ndata: Hello\n\n",
		"LANG=C\nPWD=/home/ada\nTOKEN=${TOKEN}\n",
		`{password: string, user: string}`,
	} {
		if got := sweptBody("", text); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestAKnownSecretIsHiddenInAnyEncoding(t *testing.T) {
	const secret = `t4ng/er "ü&<ine>+?`
	quoted, _ := jsontext.AppendQuote(nil, secret)
	spellings := []string{
		url.QueryEscape(secret), strings.ToLower(url.PathEscape(secret)), url.QueryEscape(url.QueryEscape(secret)), html.EscapeString(secret),
		strings.Trim(fmt.Sprintf("%+q", secret), `"`), strings.ReplaceAll(strings.Trim(string(quoted), `"`), "/", `\/`),
		hex.EncodeToString([]byte(secret)), fmt.Sprintf("% X", secret), secret[:12] + "…",
	}
	for _, spelling := range spellings {
		r, text := New(false), "saw "+spelling+" there"
		r.Hide(secret)
		r.Sweep(&text)
		if got := strings.Replace(Unseal(text), "…", "", 1); got != "saw [redacted] there" {
			t.Errorf("%s became %s", spelling, text)
		}
	}
	for before := range 70 {
		for _, inner := range []string{secret, url.QueryEscape(secret)} {
			encoded := base64.URLEncoding.EncodeToString([]byte(strings.Repeat(".", before) + inner + "...."))
			if len(encoded) > 76 {
				encoded = encoded[:76] + "\r\n" + encoded[76:]
			}
			r, text := New(false), "x/"+encoded
			r.Hide(secret)
			r.Sweep(&text)
			if left := strings.ReplaceAll(Unseal(text), "\r\n", ""); len(left) > len("x/"+Unsealed)+before*4/3+8 {
				t.Errorf("%s became %s", encoded, text)
			}
		}
	}
}

func TestALongTokenIsHiddenWhenItIsPrintedInParts(t *testing.T) {
	r := New(false)
	r.Hunt("q7Xv2LmR9tKd4WzB8nHc3YpF6sJg1AeU")
	if got := Unseal(r.Known("| q7Xv2LmR9tK | d4WzB8nHc3Y | pF6sJg1AeU |")); got != "| [redacted] | [redacted] | [redacted] |" {
		t.Error(got)
	}
}

func TestJSONStaysValidWhenANumberIsHidden(t *testing.T) {
	if got := sweptBody("", `{"otp":"481516","echo":481516,"note":"sent 481516","id":94815162}`); got != `{"otp":"[redacted]","echo":"[redacted]","note":"sent [redacted]","id":94815162}` {
		t.Error(got)
	}
}

func TestAFieldOfAPageNamesThatOfItsForm(t *testing.T) {
	page, form := body{"text/html", `<input type="password" name="f2">`}, body{"", `f1=ada&f2=tangerine`}
	New(false).Sweep(&page, &form)
	if form.text != "f1=ada&f2=[redacted:1]" {
		t.Error(form.text)
	}
}

func TestWhatIsNestedTooDeeplyIsHidden(t *testing.T) {
	text := `{"password":"tangerine"}`
	for range maxNesting + 2 {
		text = "a=" + url.QueryEscape(text)
	}
	if got := sweptBody("", text); strings.Contains(got, "tangerine") {
		t.Error(got)
	}
}

func TestHiddenValuesAreComparedByTheirSeals(t *testing.T) {
	capture := func(key string, values ...string) (*Seals, string) {
		r, text := New(false), ""
		for _, value := range values {
			text = "got " + r.Hide(value) + "."
		}
		return r.Seal(func() []byte { return []byte(key) }), text
	}
	seals, text := capture("k", "tangerine")
	compare := func(other *Seals, with string) Verdict {
		return Compare(seals.Against(other, text), other.Against(seals, with))
	}
	for name, c := range map[string][2]Verdict{
		"the same under another number": {compare(capture("k", "walrus", "tangerine")), Same},
		"another under the same number": {compare(capture("k", "walrus")), Different},
		"another key":                   {compare(capture("other", "tangerine")), Undecided},
		"no seals":                      {compare(nil, text), Undecided},
		"shown":                         {compare(&Seals{}, "got tangerine."), Undecided},
		"other text around it":          {compare(nil, "lost [redacted:1]."), Different},
		"nothing in its place":          {compare(&Seals{}, "got ."), Different},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: %v, want %v", name, c[0], c[1])
		}
	}
}

func TestArgumentsAndVariables(t *testing.T) {
	r := New(false)
	got := Unseal(strings.Join(r.Arguments("/usr/bin/mysql", []string{
		"-pwalrus", "--password", "two words", "--token=abc123", "-H", "X-Api-Key: k-1234", "--key", "/etc/a.key", "--no-password", "main", "-u", "ada:pw", "-P3306",
	}), "|"))
	if want := "-p¤|--password|¤|--token=¤|-H|X-Api-Key: ¤|--key|/etc/a.key|--no-password|main|-u|ada:¤|-P3306"; got != strings.ReplaceAll(want, "¤", Unsealed) {
		t.Error(got)
	}
	if got := Unseal(r.Arguments("sh", []string{"-c", "PGPASSWORD=swordfish psql; echo $PGPASSWORD"})[1]); got != "PGPASSWORD=[redacted] psql; echo $PGPASSWORD" {
		t.Error(got)
	}
	r.Inherit([]string{"DESKTOP_SESSION=ubuntu-wayland", "MY_PASS=hello", "AWS_SECRET_ACCESS_KEY=/k7/Qz9mXv0Lp4dR2tB8wYc1"})
	if got := Unseal(r.Known("ubuntu-wayland hello /k7/Qz9mXv0Lp4dR2tB8wYc1")); got != "ubuntu-wayland [redacted] [redacted]" {
		t.Error(got)
	}
	for _, entry := range []string{"LANG=C", "LC_ALL=en_US.UTF-8", "PWD=/tmp/x1", "USE_AUTH=1", "MODE=fast", "BUILD_ID=4f3a9c11", "SSH_AUTH_SOCK=/tmp/a1", "SSH_ASKPASS=/bin/ask", "DB=postgres://db/main"} {
		if name, value, _ := strings.Cut(entry, "="); r.Variable(name, value) != value {
			t.Errorf("%s is hidden", entry)
		}
	}
	for _, entry := range []string{"KEY=hunter3", "X=hunter2", "PGPASSWORD=a", "SSHPASS=walrus", "X=Zq8fake123456", "DB=postgres://u:walrus@db/main", "GH_TOKEN=word"} {
		if name, value, _ := strings.Cut(entry, "="); !Holds(r.Variable(name, value)) {
			t.Errorf("%s is shown", entry)
		}
	}
}
