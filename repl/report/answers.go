package report

import "github.com/thus-lang/thus/lang/value"

// Answer says whether a formula follows.
type Answer string

// The answers to `ask` and `why`.
const (
	Yes          Answer = "yes"          // it holds in every solution
	No           Answer = "no"           // it holds in none
	Unknown      Answer = "unknown"      // it holds in some
	Inconsistent Answer = "inconsistent" // there is no solution
)

// Asked is the answer to `ask`.
type Asked struct {
	Claim  Claim
	Answer Answer
	// Holds and Fails are a solution each way, when the answer is Unknown.
	Holds, Fails *Solution
}

// Claim is a formula that was asked about, and its denial, in the best words there are.
type Claim struct {
	Words, Denial string
}

func (*Asked) Query() string { return "ask" }

func (r *Asked) Record() *value.Map {
	return value.Record(field("answer", value.Text(r.Answer)), field("solutions", solutionsRecord(r.examples())))
}

func (r *Asked) examples() []Solution {
	var examples []Solution
	for _, example := range []*Solution{r.Holds, r.Fails} {
		if example != nil {
			examples = append(examples, *example)
		}
	}
	return examples
}

func (r *Asked) write(p *printer) {
	switch r.Answer {
	case Inconsistent:
		p.sayIn(bad, "Inconsistent: there is no solution, so anything follows.")
		p.say(noSolutionAdvice)
	case Unknown:
		p.sayIn(notice, "Unknown: it holds in some solutions and fails in others.")
		writeExample(p, "Here "+r.Claim.Words+":", r.Holds)
		writeExample(p, "Here "+r.Claim.Denial+":", r.Fails)
	default:
		r.Claim.writeVerdict(p, r.Answer)
	}
}

func (c Claim) writeVerdict(p *printer, answer Answer) {
	if answer == Yes {
		p.sayIn(good, "Yes: "+sentenceEnd(c.Words))
	} else {
		p.sayIn(bad, "No: "+sentenceEnd(c.Denial))
	}
}

func writeExample(p *printer, heading string, example *Solution) {
	if example != nil {
		p.skip()
		p.say(heading)
		p.pictures(example.Pictures)
	}
}

// Consequences is the answer to `consequences`.
type Consequences struct {
	Satisfiable bool
	Facts       []Fact
}

func (*Consequences) Query() string        { return "consequences" }
func (r *Consequences) Record() *value.Map { return record("facts", factsRecord(r.Facts)) }

func (r *Consequences) write(p *printer) {
	switch {
	case !r.Satisfiable:
		writeNoSolution(p, nil)
	case len(r.Facts) == 0:
		p.say("No fact holds in every solution.")
	default:
		p.say("In every solution:")
		for _, phrase := range phrases(r.Facts, false) {
			p.indented("  ", "    ", plain, phrase)
		}
	}
}

// Refuted is the remark that a statement left the model with no solution.
type Refuted struct{ remark }

func (Refuted) write(p *printer) {
	p.sayIn(bad, "That cannot be right: there is no solution now.")
	p.say("`explain` shows why, and `:undo` takes it back.")
}
