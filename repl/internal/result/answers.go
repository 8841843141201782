package result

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
	return value.Record(field("answer", value.Text(r.Answer)), field("solutions", solutionsRecord(r.Examples())))
}

// Examples lists those of Holds and Fails that there are.
func (r *Asked) Examples() []Solution {
	var examples []Solution
	for _, example := range []*Solution{r.Holds, r.Fails} {
		if example != nil {
			examples = append(examples, *example)
		}
	}
	return examples
}

// Consequences is the answer to `consequences`.
type Consequences struct {
	Satisfiable bool
	Facts       []Fact
	Cut         Cut
}

func (*Consequences) Query() string { return "consequences" }

func (r *Consequences) Record() *value.Map { return r.Cut.noted(record("facts", factsRecord(r.Facts))) }

// Cut names the definitions that have more facts than an answer goes through.
type Cut []string

// noted adds the field `cut` to a record, if anything was.
func (c Cut) noted(fields *value.Map) *value.Map {
	if len(c) > 0 {
		fields.Put(value.Text("cut"), value.Texts(c))
	}
	return fields
}

// Refuted is the remark that a statement left the model with no solution.
type Refuted struct {
	Remark
	// Choice is the source of what was told, if that was not the only entry.
	Choice string
}

// Fact is a fact, or some other formula that a step uses or derives.
type Fact struct {
	Key    int    // tells the facts of one model apart; NoKey for a formula that is no fact
	Source string // in source syntax
	Words  string // through `says`; Source if there is none

	// Negative is true of an exclusion: `not p` or `f != v`.
	Negative bool
	// Tail is the end of Words if that is just an argument or the value. Facts
	// that differ only in it are told together.
	Tail string

	// Affirmed is the words for the opposite of a Negative fact, if it has some.
	Affirmed string

	// Bounds names the ends of an integer that the fact moves, such as "b >=".
	Bounds []string

	// From has the steps that derived a fact which is used, and none if it was given or supposed.
	From []Origin
	// Spare is true of a conclusion that the question does not need.
	Spare bool
}

// Origin is a step that a fact came from.
type Origin struct {
	Number  string
	Routine bool
}

// NoKey is the Key of a formula that is no fact, and so shows on no Board.
const NoKey = -1

func factsRecord(facts []Fact) value.Value {
	return value.ListOf(facts, func(fact Fact) value.Value { return value.Text(fact.Source) })
}
