// Package assembly describes a .NET assembly in the shapes that records have: its identity, its members
// with their bodies, where it leaves IL, and all of that as an application graph.
package assembly

import (
	"errors"

	"rea/internal/lang/dotnet"
)

// An Artifact is the file that an assembly is in.
type Artifact struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Length int    `json:"byte_length"`
	Format string `json:"format"`
}

// Coverage says how much of an assembly could be read.
type Coverage struct {
	State  string         `json:"state"`
	Issues []dotnet.Issue `json:"issues"`
}

// An Origin is what every inspection says of its file.
type Origin struct {
	Artifact Artifact           `json:"artifact"`
	Module   *dotnet.ModuleInfo `json:"module"`
	Metadata struct {
		Status  string         `json:"status"`
		Version string         `json:"version"`
		Rows    map[string]int `json:"table_row_counts"`
	} `json:"metadata"`
	Coverage    Coverage `json:"coverage"`
	Limitations []string `json:"limitations"`
}

// originOf describes a file; a is nil if it has no metadata that can be read.
func originOf(file Artifact, a *dotnet.Assembly) (o Origin) {
	o.Artifact = file
	o.Metadata.Status, o.Coverage.State = "absent", "unavailable"
	if a != nil {
		o.Module, o.Metadata.Version, o.Metadata.Rows = a.Module(), a.Version, a.RowCounts()
		o.Metadata.Status, o.Coverage.State = "complete", "complete"
		for _, issue := range a.Issues {
			o.Metadata.Status = "partial"
			o.damaged(issue)
		}
	}
	return o
}

const maxIssues = 60

func (o *Origin) damaged(cause error) {
	var issue dotnet.Issue
	o.Coverage.State = "partial"
	if errors.As(cause, &issue) && len(o.Coverage.Issues) < maxIssues {
		o.Coverage.Issues = append(o.Coverage.Issues, issue)
		if len(o.Limitations) < 5 {
			o.Limitations = append(o.Limitations, "The file is damaged in "+issue.Error()+".")
		}
	}
}
