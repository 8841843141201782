package session_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/session"
)

func TestThePromptOutlivesItsMemoryBudget(t *testing.T) {
	var heap runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&heap)
	s := newSession(t, session.Options{Interactive: true, MaxMemory: heap.HeapAlloc + 12<<20})
	s.run(`
		find x: 1..9; find p(1..3000); clue x > 7; given x != 8; var kept = [1]
		problem Count { var n: 0..10 ^ 9 = 0; action up { n := n + 1 }; goal false }
		let w = why x = 9`)
	for _, greedy := range []string{
		`while true { kept := kept + [[len(kept)]] }`,
		`rule forall a, b in 1..3000: p(a) or not p(b)`,
		`find more(1..3000000)`,
		`let all = zip(1..10 ^ 7, 1..10 ^ 7)`,
	} {
		refused(t, s, greedy)
		s.run("why step 1")
	}
	refused(t, s, "count states Count")
	s.run(`find more: 1..2; clue more + x = 10; expect kept = [1] and known(more = 1) and possible(p(1) and not p(2))`)
}

func refused(t *testing.T, s *tester, program string) {
	t.Helper()
	_, err := s.try(program)
	refusal, ok := errors.AsType[*source.Error](err)
	if !ok || refusal.Fault != source.OverLimit || !strings.Contains(refusal.Message, "--max-memory") || refusal.Span.File == nil {
		t.Fatalf("%s: got %v", program, err)
	}
}

func TestALongPassIsRefusedBeforeItStarts(t *testing.T) {
	const product = "(1..4000) * (1..4000)"
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	s := newSession(t, session.Options{Interactive: true, MaxMemory: before.HeapAlloc + 12<<20})
	s.run("find x: 1..10 ^ 8")
	for _, greedy := range []string{
		"let a = shuffled(1..10 ^ 7)", "find y: " + product, "let a = zip([1], " + product + ")",
		"let a = flatten({" + product + "})", "print [" + product + "]", "rule (1..10 ^ 7)[x] = 4",
	} {
		refused(t, s, greedy)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 12<<20 {
			t.Fatalf("%s took its memory before it was refused", greedy)
		}
	}
	s.run("expect len(set(1..10 ^ 7)) = place(10 ^ 7, 1..10 ^ 7)")
}
