package capture

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlySegmentsThatLookLikeDataAreTemplated(t *testing.T) {
	for path, want := range map[string]string{
		"/v2/companies/17/reports/2024-03-01":        "/v2/companies/{company_id}/reports/{report_id}",
		"/a/0b9f6f0e-52d1-4c59-8a57-0d2c7f1e9a33/12": "/a/{a_id}/{a_id2}",
		"/7":                        "/{id}",
		"/files/x7Kq2mN9pL4w":       "/files/{file_id}",
		"/oauth2/s3/i18n/v1beta1/x": "/oauth2/s3/i18n/v1beta1/x",
	} {
		if got, _ := Template(path); got != want {
			t.Errorf("%s became %s", path, got)
		}
	}
}

func TestShapesAreMerged(t *testing.T) {
	got := Shape([]byte(`{"a":1,"by":{"17":true,"18":false},"l":[]}`), []byte(`{"a":null,"l":[{"x":""},{}]}`), []byte(`<p>`))
	if want := `{a: null | number, by?: {*: boolean}, l: [{x?: string}]}`; got != want {
		t.Error(got)
	}
}

func recording(lines ...string) (exchanges []Exchange) {
	for i, line := range lines {
		parts := strings.SplitN(line, " ", 3)
		exchanges = append(exchanges, Exchange{
			Index: i, Method: parts[0], URL: "https://a.example" + parts[1], Status: 200, ResponseBody: NewBody("", []byte(parts[2])),
		})
	}
	return exchanges
}

func TestAPlanReproducesItsRecordingsOrSaysWhyNot(t *testing.T) {
	s := NewState(recording(
		`GET /cars [{"id":9007199254740993,"make":"A"},{"id":2,"make":"B"}]`,
		`GET /cars/2 {"make":"B","id":2,"doors":3}`,
		`GET /clock {"t":1}`,
		`GET /clock {"t":2}`,
		`POST /cars {}`,
		`GET /garage {"cars":[{"id":2,"make":"C"}]}`,
	))
	var got []string
	for _, p := range s.Plans {
		got = append(got, fmt.Sprintln(p.Tool, p.Kind, p.Reproduces, p.Reason))
	}
	const want = "get_cars list true \nget_cars_by_car_id entity true \n" +
		"get_clock document false Response 3 differs from the state, with no write recorded before it.\n" +
		"get_garage list false Response 5 differs from the state, and follows the write in request 4.\n"
	if strings.Join(got, "") != want || len(s.Entities) != 2 || s.Entities[0].ID != "9007199254740993" {
		t.Errorf("%s%+v", got, s.Entities)
	}
}

func FuzzDerivations(f *testing.F) {
	f.Add("/cars/2?a=1", `{"items":[{"id":1,"a":[{}]}],"":{"id":"x"}}`, `{"id":1,"query":"query A{a}"}`)
	f.Fuzz(func(_ *testing.T, path, first, second string) {
		NewPattern("", path)
		NewState(recording("GET /"+path+" "+first, "GET /"+path+" "+second))
	})
}

func TestAPatternFitsItsRequests(t *testing.T) {
	x := &Exchange{Method: "GET", URL: "https://a.example/api/cars/7?full=1"}
	for address, want := range map[string]string{
		"/api/cars/{}": ByPath, "https://a.example:443/api/cars/:id/": ByPath, "wss://{}/api/cars/{}?x={}": ByPath, "./api/cars/7": ByPath,
		"{}/cars/{}": BySuffix, "cars/{id}": BySuffix,
		"/api/cars": "", "ars/7": "", "https://b.example/api/cars/7": "", "https://a.example/cars/7": "",
		"{}": "unknown", "/{}/{}": "unknown",
	} {
		got := "unknown"
		if p := NewPattern("", address); p != nil {
			got = p.Fit(x)
		}
		if got != want {
			t.Errorf("%s: %s", address, got)
		}
	}
}
