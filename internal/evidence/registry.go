package evidence

import (
	"fmt"
	"maps"
	"slices"

	"rea/internal/base/fault"
)

const (
	mutationPredicate = "rea.residual-unknown-mutation"
	dependsOn         = "depends-on"
)

// mutation returns the record of a change to an unknown, and adds it to u, which it seals.
func mutation(u *Unknown, subject *Subject) (entry, error) {
	r := &Record{Subject: subject, Claim: Claim{
		Provider:  Provider{"rea-unknown-registry", "REA residual unknown registry", new("1")},
		Predicate: mutationPredicate, Confidence: Derived, Authority: AnalystInference, Links: u.cited(),
		Limitations: []string{"This records a change to a question; it does not answer it."},
	}}
	var parameters, result any
	if u.Revision == 1 {
		r.Operation = "record_unknown"
		parameters = struct {
			Domain   string `json:"domain"`
			Severity string `json:"severity"`
		}{u.Domain, u.Severity}
		result = struct {
			Action     string     `json:"action"`
			Question   string     `json:"question"`
			Authority  *string    `json:"required_authority"`
			Confidence Confidence `json:"required_confidence"`
		}{"record", u.Text, u.Authority, u.Confidence}
	} else {
		r.Operation = "update_unknown"
		parameters = struct {
			ID       string `json:"unknown_id"`
			Expected int    `json:"expected_revision"`
		}{u.ID, u.Revision - 1}
		result = struct {
			Action string `json:"action"`
			Status string `json:"status"`
		}{"update", u.Status}
	}
	var err error
	if r.Parameters, err = Canonical(parameters); err != nil {
		return entry{}, err
	}
	if r.Result, err = Canonical(result); err != nil {
		return entry{}, err
	}
	data, err := r.Seal()
	if err != nil {
		return entry{}, err
	}
	u.Mutations = append(slices.Clone(u.Mutations), r.ID)
	return entryOf(r, data), u.seal()
}

// opened returns the first revision of a question about subject, and its mutation record.
func opened(subject *Subject, q Question, a Assessment) (*Unknown, entry, error) {
	if a.Status = Open; len(a.Contradicting) > 0 {
		a.Status = Contradicted
	}
	if subject != nil {
		q.Scope = &subject.Digest.SHA256
	}
	u := &Unknown{Revision: 1, Question: q, Assessment: a}
	if err := u.seal(); err != nil {
		return nil, entry{}, err
	}
	record, err := mutation(u, subject)
	return u, record, err
}

// questionsOf returns the unknowns, and their mutation records, that r adds to those held.
func (l *Ledger) questionsOf(r *Record, questions []string) (records []entry, revisions []*Unknown, err error) {
	for _, text := range questions {
		// The record's ID keeps the same doubt about two results apart.
		u, record, err := opened(r.Subject, Question{Text: fmt.Sprintf("%s (%s)", text, r.ID), Domain: r.Operation},
			Assessment{Severity: "medium", Supporting: []string{r.ID}, Confidence: Observed})
		if err != nil {
			return nil, nil, err
		}
		if l.unknowns[u.ID] == nil && !slices.ContainsFunc(revisions, func(v *Unknown) bool { return v.ID == u.ID }) {
			records, revisions = append(records, record), append(revisions, u)
		}
	}
	return records, revisions, nil
}

// Ask opens a question, scoped to subject if there is one.
func (l *Ledger) Ask(subject *Subject, q Question, a Assessment) (*Unknown, error) {
	u, record, err := opened(subject, q, a)
	if err != nil {
		return nil, err
	}
	done, err := l.change()
	if err != nil {
		return nil, err
	}
	defer done()
	if head := l.head(u.ID); head != nil {
		return nil, Violation{Kind: "duplicate_unknown", Unknown: u.ID}.refusal("this question is already recorded as %s", u.ID).
			Try("Change it with update_unknown and expected_revision %d.", head.Revision)
	}
	return u, l.revise(u, record)
}

// Revise replaces the assessment of an unknown whose latest revision is the expected one.
func (l *Ledger) Revise(subject *Subject, id string, expected int, a Assessment) (*Unknown, error) {
	done, err := l.change()
	if err != nil {
		return nil, err
	}
	defer done()
	head := l.head(id)
	if head == nil {
		return nil, noUnknown(id)
	}
	if head.Revision != expected {
		return nil, fault.New(fault.RevisionConflict, "%s is at revision %d, not %d", id, head.Revision, expected).
			Try("Read it again with list_unknowns, and base the change on revision %d.", head.Revision)
	}
	u := &Unknown{ID: id, Revision: expected + 1, Previous: &head.Digest, Question: head.Question, Assessment: a, Mutations: head.Mutations}
	record, err := mutation(u, subject)
	if err != nil {
		return nil, err
	}
	return u, l.revise(u, record)
}

func (l *Ledger) revise(u *Unknown, record entry) error {
	heads := l.heads()
	heads[u.ID] = u
	if err := l.supports(u, heads, record.ID); err != nil {
		return err
	}
	if err := acyclic(heads, u.ID); err != nil {
		return err
	}
	return l.commit([]entry{record}, []*Unknown{u})
}

func noUnknown(id string) error {
	return Violation{Kind: "missing_unknown", Unknown: id}.refusal("this session holds no unknown %q", id).Try("Take an unknown_id from list_unknowns.")
}

func (l *Ledger) head(id string) *Unknown {
	if revisions := l.unknowns[id]; len(revisions) > 0 {
		return revisions[len(revisions)-1]
	}
	return nil
}

func (l *Ledger) heads() map[string]*Unknown {
	heads := make(map[string]*Unknown, len(l.unknowns)+1)
	for id := range l.unknowns {
		heads[id] = l.head(id)
	}
	return heads
}

// Unknowns returns the latest revision of each unknown, by ID.
func (l *Ledger) Unknowns() (latest []*Unknown) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	for _, id := range slices.Sorted(maps.Keys(l.unknowns)) {
		latest = append(latest, l.head(id))
	}
	return latest
}

// Recheck returns an unknown's latest revision, and the rule that it now breaks, if any.
func (l *Ledger) Recheck(id string) (u *Unknown, broken, err error) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if u = l.head(id); u == nil {
		return nil, nil, noUnknown(id)
	}
	return u, l.supports(u, l.heads(), ""), nil
}

// supports checks u against the records held, and pending, which is about to be.
func (l *Ledger) supports(u *Unknown, heads map[string]*Unknown, pending string) error {
	if err := u.wellFormed(); err != nil {
		return err
	}
	for _, id := range slices.Concat(u.cited(), u.Mutations) {
		if _, held := l.records[id]; !held && (id != pending || pending == "") {
			return Violation{Kind: "missing_evidence", Unknown: u.ID, Evidence: id}.refusal("the cited record %q is not retained", id).
				Try("Cite a record of this session, or import the bundle that holds it first.")
		}
	}
	for _, r := range u.Relationships {
		if r.ID == u.ID {
			return Violation{Kind: "self_relationship", Unknown: u.ID, Related: r.ID}.refusal("an unknown cannot be related to itself")
		} else if heads[r.ID] == nil {
			return Violation{Kind: "missing_related_unknown", Unknown: u.ID, Related: r.ID}.refusal("there is no unknown %q to relate to", r.ID)
		}
	}
	if u.Resolution == nil || u.Resolution.Disposition != Verified {
		return nil
	}
	unproven := Violation{Kind: "unproven_resolution", Unknown: u.ID}
	if len(u.Contradicting) > 0 {
		return unproven.refusal("a question with contradicting records cannot be verified")
	}
	for _, id := range u.Resolution.IDs {
		if r, err := l.records[id].record(); err != nil || u.proves(r) {
			return err
		}
	}
	return unproven.refusal("no record of the resolution is a supporting observation with the required authority, confidence and environment").
		Try("Cite such a record in both supporting_evidence_ids and resolution.evidence_ids, or close the question as withdrawn or out-of-scope.")
}

// acyclic refuses a circle of depends-on that can be reached from starts. It keeps
// its own stack, since a bundle may hold a chain of any length.
func acyclic(heads map[string]*Unknown, starts ...string) error {
	type frame struct {
		id   string
		next int
	}
	const entered, finished = 1, 2
	state := map[string]int{}
	for _, start := range starts {
		for stack := []frame{{id: start}}; len(stack) > 0; {
			top := &stack[len(stack)-1]
			state[top.id] = entered
			related := heads[top.id].Relationships
			if top.next == len(related) {
				state[top.id], stack = finished, stack[:len(stack)-1]
				continue
			}
			r := related[top.next]
			top.next++
			if r.Type == dependsOn && state[r.ID] == entered {
				return Violation{Kind: "dependency_cycle", Unknown: top.id, Related: r.ID}.refusal("%s would depend on itself", r.ID)
			} else if r.Type == dependsOn && state[r.ID] == 0 {
				stack = append(stack, frame{id: r.ID})
			}
		}
	}
	return nil
}
