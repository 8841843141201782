package interp

import "github.com/thus-lang/thus/repl/report"

// aboutGame answers `best`, `rank`, `tabulate` and `play`.
func (r request) aboutGame() (report.Result, error) {
	return nil, r.errorf(r, "`%s` is not supported yet", r.Verb)
}

// compareOnGame answers `compare` for a game.
func (r request) compareOnGame(position) (report.Result, error) { return r.aboutGame() }

// whyJudgment answers `why` about a judgment that stands alone, or a comparison with one.
func (r request) whyJudgment() (report.Result, error) { return r.aboutGame() }

// auditJudgment answers `audit` of a judgment that stands alone.
func (r request) auditJudgment() (report.Result, error) { return r.aboutGame() }

// auditJudgmentOf answers `audit` of a problem or game that has a judgment and no heuristic.
func (r request) auditJudgmentOf(position) (report.Result, error) { return r.aboutGame() }
