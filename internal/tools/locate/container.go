package locate

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/parallel"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/session"
	"rea/internal/study/locate"
	"rea/internal/tool"
)

const (
	// Analysing a program costs about a hundred times as much as searching its bytes. Above
	// this much code, only the programs that hold the phrase are analysed, if any do.
	cheapCode = 4 << 20
	// maxCode bounds what is analysed at once, since each program takes many times its size.
	maxCode     = 256 << 20
	maxMentions = 10
)

// A scope is what a question is asked of.
type scope struct {
	corpora  []*corpus
	path     string // of the container, if there is one
	mentions []locate.Mention
	// These are set for a container, whose search decides which target is current.
	container *session.Container
	decision  session.Decision
}

// conclude makes the file of the best hit the current target. Without a hit, best is nil.
func (s *scope) conclude(best *corpus) {
	if s.container == nil {
		return
	}
	var found *session.Target
	if best != nil {
		found = best.target
	}
	s.decision.Decide(s.container, found)
}

// close lets the calls go on that wait to know the current target.
func (s *scope) close() {
	if s.container != nil {
		s.decision.Drop()
	}
}

type member struct {
	file    *session.File // of code
	mention *locate.Mention
}

// openContainer gathers the code at every depth of a container. The phrase may be "".
func openContainer(ctx context.Context, call *tool.Call, it *artifact.Item, phrase string) (*scope, error) {
	s := &scope{path: it.Path, container: &session.Container{Path: it.Path}, decision: call.Session.Deciding()}
	call.Settle()
	if err := s.gather(ctx, call, it, phrase); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *scope) gather(ctx context.Context, call *tool.Call, it *artifact.Item, phrase string) error {
	whole := s.openPackage(ctx, call, it)
	var held, altered atomic.Int64
	root, err := artifact.Scan(ctx, it, artifact.ScanOptions{Visit: func(path string, n *artifact.Node, data []byte) (any, error) {
		var m member
		format := artifact.LeafFormat(path, data)
		code := artifact.HoldsCode(path, format)
		onlyHolds := n.Inside != nil && !code
		alreadyOpen := whole && format == "dex" && !strings.Contains(path, "assets/")
		if onlyHolds || alreadyOpen || n.Kind == container.Slice {
			return nil, nil
		}
		m.mention = locate.MentionIn(path, data, phrase)
		if code && n.Mismatch != nil {
			altered.Add(1)
		} else if code {
			if held.Add(int64(len(data))) > 8*maxCode {
				return nil, fault.New(fault.ResourceConstraint, "%s holds more than 2 GiB of code", it.Path).
					Try("Give one of its directories or files.")
			}
			kept, err := memory.Clone("holding the code in "+it.Path, data)
			if err != nil {
				return nil, err
			}
			m.file = &session.File{Path: path, Data: kept, SHA256: hex.EncodeToString(n.SHA256[:])}
		}
		return m, nil
	}})
	if err != nil {
		return err
	}
	problems, _ := root.Problems()
	if skipped := altered.Load(); skipped > 0 {
		call.Limit(fmt.Sprintf("The code in %s was not searched, because it fails its checksum.", count(int(skipped), "file")))
	}
	call.Limit(problems...)
	s.container.Format = root.Format
	if root.Hashed { // a directory has no digest
		s.container.SHA256 = hex.EncodeToString(root.SHA256[:])
		call.About(it.Path, s.container.SHA256, root.Format)
	}
	var programs []member
	seen := map[string]bool{}
	for p := range root.All() {
		switch m, _ := p.Value.(member); {
		case m.file != nil && !seen[m.file.SHA256]:
			seen[m.file.SHA256], programs = true, append(programs, m)
			if m.mention != nil && artifact.IsPage(m.file.Path) {
				s.mentions = append(s.mentions, *m.mention) // it may be in the markup
			}
		case m.file == nil && m.mention != nil:
			s.mentions = append(s.mentions, *m.mention)
		}
	}
	return s.open(ctx, call, choose(call, programs), phrase != "")
}

// openPackage adds an Android package's DEX files as one program, so that calls between them are seen.
func (s *scope) openPackage(ctx context.Context, call *tool.Call, it *artifact.Item) bool {
	if it.IsDirectory() {
		return false
	}
	c, _ := it.Open()
	it.Budget.Reset()
	if c == nil || !artifact.IsAndroidPackage(c.Format) {
		return false
	}
	// On failure its files are tried one by one, which names the one at fault.
	file, err := session.FileOf(it)
	if err != nil {
		return false
	}
	whole, err := borrow(ctx, call, file, false)
	if err == nil {
		s.corpora = append(s.corpora, whole)
	}
	return err == nil
}

// choose picks the programs to analyse.
func choose(call *tool.Call, programs []member) []member {
	size := 0
	for _, m := range programs {
		size += len(m.file.Data)
	}
	holding := slices.DeleteFunc(slices.Clone(programs), func(m member) bool { return m.mention == nil })
	if size > cheapCode && len(holding) > 0 && len(holding) < len(programs) {
		call.Limit(fmt.Sprintf("%d of %d programs hold the phrase as it is spelled, and only those were analysed.",
			len(holding), len(programs)))
		programs = holding
	}
	size = 0
	for i, m := range programs {
		size += len(m.file.Data)
		if size > maxCode && i > 0 {
			call.Limit(fmt.Sprintf("%s from %s on were not analysed, for their size; ask about their directory.",
				count(len(programs)-i, "program"), m.file.Path))
			return programs[:i]
		}
	}
	return programs
}

// open analyses the programs on every core. One that fails is named, and the rest go on.
func (s *scope) open(ctx context.Context, call *tool.Call, programs []member, byPhrase bool) error {
	const named = 3
	failed := 0
	err := parallel.Ordered(ctx, len(programs), func(ctx context.Context, i int) (*corpus, error) {
		analysis.Progress(ctx, "analysing %s", programs[i].file.Path)
		return borrow(ctx, call, programs[i].file, byPhrase && programs[i].mention == nil)
	}, func(i int, found *corpus, err error) bool {
		if err == nil {
			s.corpora = append(s.corpora, found)
			return true
		}
		failed++
		if failed <= named {
			call.Limit("Not analysed: " + fault.From(err).Message)
		}
		if m := programs[i].mention; m != nil && !artifact.IsPage(m.Path) {
			s.mentions = append(s.mentions, *m)
		}
		return true
	})
	if failed > named {
		call.Limit(fmt.Sprintf("%s more could not be analysed.", count(failed-named, "program")))
	}
	if len(s.mentions) > maxMentions {
		call.Limit(fmt.Sprintf("The phrase is in %s that are not shown.", count(len(s.mentions)-maxMentions, "more file")))
		s.mentions = s.mentions[:maxMentions]
	}
	return err
}

// borrow analyses a file. One that is unlikely to help is not worth starting an outside engine for.
func borrow(ctx context.Context, call *tool.Call, file *session.File, unlikely bool) (*corpus, error) {
	target, err := call.Session.Borrow(ctx, file)
	if err == nil {
		target, err = target.Current()
	}
	if err != nil {
		return nil, err
	}
	if !target.Can(locate.Needs) {
		return nil, fmt.Errorf("%s: its provider cannot decompile it", file.Path)
	}
	if unlikely && call.Session.IsOutside(target) {
		return nil, fmt.Errorf("%s lacks the phrase as it is spelled, and would need %s", file.Path,
			target.Profile.Provider.Name)
	}
	_, err = target.Procedures(ctx)
	if err == nil {
		err = call.Analysed(ctx, target)
	}
	return &corpus{locate.NewProgram(&target.Program), target, call.Session}, err
}
