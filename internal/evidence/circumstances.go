package evidence

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// These parameters are not the caller's. They say what a result rests on besides its subject.
const (
	annotationsParameter = "annotations_sha256"
	librariesParameter   = "consulted_libraries"
)

// A Library is a file that was read to understand the calls that a subject makes into it.
type Library struct {
	Name   string `json:"name"` // as the subject has it
	SHA256 string `json:"sha256"`
}

// UnderAnnotations notes in r's parameters which annotations its result reflects.
func (r *Record) UnderAnnotations(digest string) error {
	return r.setParameter(annotationsParameter, digest)
}

// WithLibraries notes in r's parameters which libraries were consulted, if any.
func (r *Record) WithLibraries(libraries []Library) error {
	if len(libraries) == 0 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(libraries), func(a, b Library) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.SHA256, b.SHA256))
	})
	return r.setParameter(librariesParameter, slices.Compact(sorted))
}

func (r *Record) setParameter(name string, value any) (err error) {
	parameters := map[string]jsontext.Value{}
	if err := json.Unmarshal(r.Parameters, &parameters); err != nil {
		return err
	}
	parameters[name], err = Canonical(value)
	if err != nil {
		return err
	}
	r.Parameters, err = Canonical(parameters)
	return err
}

// Question returns r's parameters as the caller chose them, whatever annotations and libraries were at hand.
func (r *Record) Question() jsontext.Value {
	var parameters map[string]jsontext.Value
	if json.Unmarshal(r.Parameters, &parameters) == nil {
		delete(parameters, annotationsParameter)
		delete(parameters, librariesParameter)
		if asked, err := Canonical(parameters); err == nil {
			return asked
		}
	}
	return r.Parameters
}
