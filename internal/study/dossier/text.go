package dossier

import (
	"rea/internal/analysis"
)

// A String is text in the target, as replies give it.
type String struct {
	Address analysis.Address `json:"address"`
	Value   string           `json:"value"`
	String  Storage          `json:"string"`
}

// Storage says how a String is held.
type Storage struct {
	Encoding    string `json:"encoding"`
	Status      string `json:"encoding_status"`
	Termination string `json:"termination"`
	Bytes       int    `json:"byte_length"`
}

// StringOf gives a string its shape in a reply.
func StringOf(s analysis.String) String {
	row := String{s.Address, s.Value, Storage{s.Encoding, "inferred", "missing", s.Size}}
	if s.Terminated {
		row.String.Termination = "present_or_not_required"
	}
	return row
}
