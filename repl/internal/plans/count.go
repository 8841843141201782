package plans

import (
	"math"
	"math/big"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// count answers `count states` and `count paths`.
func (q Query) count(at position.Position) (result.Result, error) {
	a, err := q.Algorithm(query.Offer{Name: string(search.BreadthFirst), Options: []string{"states"}})
	if err != nil {
		return nil, err
	}
	problem := q.searchFrom(at, "", a.Count("states", 1, 0))
	if a.Err != nil {
		return nil, a.Err
	}
	depth, err := q.countedDepth()
	if err != nil {
		return nil, err
	}
	counted := result.Counted{Noun: "path"}
	if q.Verb == syntax.CountPaths {
		counted.Count, err = search.CountPaths(q.Ctx, problem, depth)
	} else {
		var states int
		states, err = search.CountStates(q.Ctx, problem, depth)
		counted = result.Counted{Noun: "state", Count: big.NewInt(int64(states))}
	}
	return query.Unless(searchError(at, err, "`using bfs(states = N)` sets the limit"), counted)
}

func (q Query) countedDepth() (int, error) {
	if q.Depth == nil {
		return search.AnyDepth, nil
	}
	v, err := q.Evaluator.Known(q.Depth)
	if err != nil {
		return 0, err
	}
	depth, ok := value.Whole(v)
	if !ok || depth < 0 || depth > math.MaxInt {
		return 0, q.Errorf(q.Depth, "a depth is a whole number from 0 up, not %s", value.Brief(v))
	}
	return int(depth), nil
}
