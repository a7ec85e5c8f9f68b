package evidence

import "github.com/go-json-experiment/json/jsontext"

// A Subject is the file that a record is about. Only its Identity is hashed.
type Subject struct {
	Identity
	Name      string `json:"name"`
	LocalPath string `json:"local_path"`
}

// An Identity is what a file is, wherever it lies.
type Identity struct {
	Digest       FileDigest `json:"digest"`
	Format       string     `json:"format"`
	Architecture *string    `json:"architecture"`
}

// A FileDigest is the hash of a file's bytes.
type FileDigest struct {
	SHA256 string `json:"sha256"`
}

// A Provider is the engine or workflow that made a record.
type Provider struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Version *string `json:"version"`
}

// A Profile holds the settings that an engine's answers depend on.
type Profile struct {
	Provider   Provider       `json:"provider"`
	Parameters jsontext.Value `json:"parameters"`
	Digest     string         `json:"digest,omitzero"`
}

// NewProfile returns the profile of provider under the given settings.
func NewProfile(provider Provider, settings any) (*Profile, error) {
	parameters, err := Canonical(settings)
	if err != nil {
		return nil, err
	}
	p := &Profile{Provider: provider, Parameters: parameters}
	p.Digest, err = Digest(p)
	return p, err
}

// An Environment is where a run was observed.
type Environment struct {
	ID           string `json:"id"`
	Platform     string `json:"platform"`
	Architecture string `json:"architecture"`
	Isolation    string `json:"isolation"`
}

// Coverage says how much of a relationship, such as "calls", a record lists.
// Status is about reading what the engine found; Discovery is about what it may have missed.
type Coverage struct {
	Status            string     `json:"status"`
	Reason            string     `json:"reason,omitzero"`
	Limitations       []string   `json:"limitations,omitzero"`
	Diagnostics       []string   `json:"diagnostics,omitzero"`
	LimitedDirections []string   `json:"limited_directions,omitzero"`
	Discovery         *Discovery `json:"discovery,omitzero"`
}

// Discovery says, for each direction examined, whether every call was found.
type Discovery struct {
	Callers *Extent `json:"callers,omitzero"`
	Callees *Extent `json:"callees,omitzero"`
}

// An Extent is complete, partial or unknown, and why.
type Extent struct {
	Status string `json:"status"`
	Reason string `json:"reason,omitzero"`
}

// A Location is a place in the subject. Start and End are addresses or file offsets, by Kind.
type Location struct {
	Kind    string         `json:"kind"`
	Address string         `json:"address,omitzero"`
	Path    string         `json:"path,omitzero"`
	Offset  *int64         `json:"offset,omitzero"`
	Start   jsontext.Value `json:"start,omitzero"`
	End     jsontext.Value `json:"end,omitzero"`
}
