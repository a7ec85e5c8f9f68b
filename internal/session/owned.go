package session

import (
	"errors"
	"io"
	"maps"
	"slices"
)

// Own keeps something that outlasts a call, such as a debugger, until it is disowned or the session ends.
func (s *Session) Own(id string, resource io.Closer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.owned == nil {
		s.owned = map[string]io.Closer{}
	}
	s.owned[id] = resource
}

// Owned returns what the session keeps, by ID.
func (s *Session) Owned() map[string]io.Closer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.owned)
}

// Disown closes something. If that fails it is kept, to be tried again.
func (s *Session) Disown(id string) error {
	if resource := s.Owned()[id]; resource != nil {
		if err := resource.Close(); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.owned, id)
	return nil
}

func (s *Session) disownAll() (err error) {
	for _, id := range slices.Sorted(maps.Keys(s.Owned())) {
		err = errors.Join(err, s.Disown(id))
	}
	return err
}
