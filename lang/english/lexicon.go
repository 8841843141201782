package english

import (
	"cmp"
	"embed"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed words/*.txt
var wordFiles embed.FS

// lexicon is the word lists, indexed. The head of each file says what it holds.
type lexicon struct {
	phrases     map[string]meaning // keyed by words with a space between
	degrees     []*degree
	topics      []*topic
	units       map[string][]unit
	series      []*series
	numbers     map[string]quantity
	kin         map[string][]string // the other words of a word's group
	singular    map[string]string
	infinitives map[string]string
	plural      map[string]string
	proposals   map[string]string  // the label of the list that a word suggests
	sets        map[string]wordSet // the other lists of classes.txt, and those of harmless.txt and kin.txt
}

// longestPhrase is the most words that a phrase of the lists may have.
const longestPhrase = 6

// meaning is what a phrase does in a clue.
type meaning struct {
	role   role
	degree *degree
}

type wordSet map[string]bool

func (s wordSet) add(words ...string) {
	for _, word := range words {
		s[word] = true
	}
}

// lex reads the lists on first use.
var lex = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		phrases: map[string]meaning{}, units: map[string][]unit{}, numbers: map[string]quantity{},
		kin: map[string][]string{}, singular: map[string]string{}, plural: map[string]string{},
		sets: map[string]wordSet{}, proposals: map[string]string{}, infinitives: map[string]string{},
	}
	l.readClasses()
	l.readHarmless()
	l.readDegrees()
	l.readGrammar()
	l.readTopics()
	l.readUnits()
	l.readSeries()
	l.readNumbers()
	l.readKin()
	l.readProposals()
	return l
})

// entries gives the two sides of each `LEFT: RIGHT` in a file. An indented line continues the one before.
func entries(name string) iter.Seq2[string, string] {
	text, err := wordFiles.ReadFile("words/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(strings.NewReplacer("\r\n  ", " ", "\n  ", " ").Replace(string(text))) {
			left, right, ok := strings.Cut(line, ": ")
			if ok && line[0] != '#' && !yield(left, right) {
				return
			}
		}
	}
}

func listed(text string) []string {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return strings.Split(text, ", ")
}

func figure(text string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		panic(err)
	}
	return x
}

func (l *lexicon) readClasses() {
	for kind, list := range entries("classes") {
		l.sets[kind] = wordSet{}
		for _, word := range listed(list) {
			if one, many, isPair := strings.Cut(word, "/"); isPair {
				l.singular[many], l.plural[one] = one, many
			} else {
				l.sets[kind].add(word)
			}
		}
	}
}

// readHarmless enters each verb and noun in all its forms.
func (l *lexicon) readHarmless() {
	for class, list := range entries("harmless") {
		l.sets[class] = wordSet{}
		for _, entry := range listed(list) {
			forms := strings.Split(entry, "/")
			switch word, rest, _ := strings.Cut(entry, " "); class {
			case "verb", "pair":
				for _, form := range conjugated(word) {
					forms = append(forms, strings.TrimSpace(form+" "+rest))
				}
			case "thing", "people":
				forms = append(forms, cmp.Or(l.plural[word], withS(word)), withS(word))
			}
			if class == "verb" || class == "irregular" || class == "intransitive" {
				for _, form := range forms {
					l.infinitives[form] = forms[0]
				}
			}
			if class == "irregular" {
				forms = forms[1:]
			}
			l.sets[class].add(forms...)
		}
	}
}

// infinitive gives "" for a word that is no known verb.
func infinitive(word string) string { return lex().infinitives[word] }

// inClass reports whether a word is in a list of classes.txt or harmless.txt.
func inClass(class, word string) bool { return lex().sets[class][word] }

func isTitle(word string) bool        { return inClass("title", word) }
func isAbbreviation(word string) bool { return inClass("abbreviation", word) }
func isPrompt(word string) bool       { return inClass("prompt", word) }
func isVerb(word string) bool         { return inClass("verb", word) || inClass("irregular", word) }
func isHolding(word string) bool {
	return inClass("holding", word) || inClass("holding", singular(word))
}

func (l *lexicon) readGrammar() {
	for name, list := range entries("grammar") {
		for _, phrase := range listed(list) {
			// "much" and "few" are also adjectives, which "as ... as" looks up.
			l.phrases[phrase] = meaning{role(name), l.phrases[phrase].degree}
		}
	}
}

func (l *lexicon) readDegrees() {
	for left, right := range entries("degrees") {
		forms := listed(left)
		d := parseDegree(right, len(forms) > 1)
		l.degrees = append(l.degrees, d)
		for i, synonyms := range forms {
			for phrase := range strings.SplitSeq(synonyms, "/") {
				if phrase = strings.TrimSpace(phrase); phrase != "-" {
					l.phrases[phrase] = meaning{[]role{rComparative, rSuperlative, rPlain}[i], d}
				}
			}
		}
	}
}

func (l *lexicon) readTopics() {
	for name, right := range entries("topics") {
		names, hints, _ := strings.Cut(right, "|")
		t := &topic{name: name, names: wordSet{}, words: wordSet{}}
		for _, word := range listed(names) {
			t.names.add(l.stem(word))
		}
		for _, word := range slices.Concat(listed(names), listed(hints)) {
			t.words.add(l.stem(word))
		}
		l.topics = append(l.topics, t)
	}
}

func (l *lexicon) readUnits() {
	for spellings, right := range entries("units") {
		fields := strings.Fields(right)
		for _, word := range listed(spellings) {
			l.units[word] = append(l.units[word], unit{topic: fields[0], base: fields[1], size: figure(fields[2])})
		}
	}
}

func (l *lexicon) readSeries() {
	for left, right := range entries("series") {
		head, cyclic := strings.CutSuffix(left, " cycle")
		fields := strings.Fields(head)
		s := &series{topic: fields[0], places: map[string]int{}}
		if len(fields) > 1 {
			s.step = unit{topic: "duration", base: fields[1], size: figure(fields[2])}
		}
		for i, spellings := range listed(right) {
			for word := range strings.SplitSeq(spellings, "/") {
				s.places[word] = i + 1
			}
			s.spellings = append(s.spellings, strings.Split(spellings, "/"))
		}
		if cyclic {
			s.cycle = float64(len(s.spellings))
		}
		l.series = append(l.series, s)
	}
}

func (l *lexicon) readNumbers() {
	for left, right := range entries("numbers") {
		for i, word := range listed(left) {
			l.numbers[word] = quantity{kind: []kind{cardinal, ordinal}[i], value: figure(right)}
		}
	}
}

func (l *lexicon) readKin() {
	for class, groups := range entries("kin") {
		l.sets[class] = wordSet{}
		for _, group := range listed(groups) {
			words := strings.Split(group, "/")
			l.sets[class].add(words...)
			for _, word := range words {
				l.kin[word] = words
			}
		}
	}
}

func (l *lexicon) readProposals() {
	for label, words := range entries("proposals") {
		for _, word := range listed(words) {
			l.proposals[word] = label
		}
	}
}

// roleOf is the role of a single word.
func roleOf(word string) role {
	if m, ok := lex().phrases[word]; ok {
		return m.role
	}
	return rPlain
}

// A topic is something that categories are about, such as money.
type topic struct {
	name  string
	names wordSet // stems that give a category the topic when its label has one
	words wordSet // stems that point to such a category in a clue
}

// topicNamed gives nil for a topic that only a scale can have, such as "amount".
func topicNamed(name string) *topic {
	if at := slices.IndexFunc(lex().topics, func(t *topic) bool { return t.name == name }); at >= 0 {
		return lex().topics[at]
	}
	return nil
}

// A unit is so many of a base unit. The zero unit is none.
type unit struct {
	topic, base string
	size        float64
}

// unitsOf gives what a word can mean as a unit: "pounds" has two meanings.
func unitsOf(word string) []unit {
	if units := lex().units[word]; units != nil || len(word) < 3 {
		return units
	}
	return lex().units[singular(word)]
}

// A series is words that have an order, such as the months.
type series struct {
	topic     string
	step      unit
	cycle     float64        // how many steps lead back to the start, or 0
	places    map[string]int // from 1
	spellings [][]string     // by place
}

// months is the first series of the file.
func months() *series { return lex().series[0] }
