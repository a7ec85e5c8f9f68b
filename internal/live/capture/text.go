package capture

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decode reads JSON as browsers and their tools write it: names match fields whatever
// their case and underscores, and lone surrogates and repeated names pass.
func Decode(data []byte, into any) error {
	return json.Unmarshal(data, into, json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// Explain words an error of Decode by its place. It quotes no value, since that might be a secret.
func Explain(data []byte, err error) error {
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		before := data[:min(int(e.ByteOffset), len(data))]
		line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')
		return fmt.Errorf("invalid JSON at line %d, column %d: %w", line, column, e.Err)
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok && e.JSONPointer != "" {
		return fmt.Errorf("%s has the wrong type", e.JSONPointer)
	} else if ok {
		return errors.New("it is JSON, but not an object")
	}
	return err
}
