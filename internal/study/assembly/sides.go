package assembly

import (
	"fmt"

	"rea/internal/study/match"
)

func sideOf(r MemberRow) *match.Member {
	s := &match.Member{Token: r.Token, Type: r.Type, Name: r.Name, Declaration: r.Declaration, Flags: fmt.Sprint(r.Flags)}
	if r.Signature != nil {
		s.Signature = r.Signature.SHA256
	}
	return s
}

// MethodSides returns the methods as they are compared with those of another build.
func MethodSides(m *Members) (all []*match.Member) {
	for _, r := range m.Methods {
		s := sideOf(r.MemberRow)
		s.Flags += fmt.Sprint(" ", r.ImplFlags)
		s.Unread = r.Body == nil || r.Body.Status == "malformed"
		if !s.Unread && r.Body.Normalized != nil {
			s.Content, s.Size = *r.Body.Normalized, r.Body.Count
		}
		all = append(all, s)
	}
	return all
}

// FieldSides is MethodSides for fields.
func FieldSides(m *Members) (all []*match.Member) {
	for _, r := range m.Fields {
		s := sideOf(r.MemberRow)
		if r.Constant != nil {
			s.Content = *r.Constant
		}
		all = append(all, s)
	}
	return all
}
