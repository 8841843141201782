package english

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// kind is the way in which a quantity is written.
type kind int

const (
	cardinal kind = iota + 1
	ordinal
	clock    // the value is in minutes
	calendar // the value is in days
)

const (
	halfDay     = 12 * 60
	largest     = 1e12 // beyond it, digits are a name
	daysPerYear = 365
)

// A quantity is a number, a time of day or a date.
type quantity struct {
	kind       kind
	value      float64
	currency   string
	exact      bool // a time that says am or pm; a date that has its year
	month, day int  // of a date
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-7+1e-14*math.Abs(a) }

// quantityAt reads the quantity that tokens start with, and says how many it takes: 0 if there is none.
func quantityAt(tokens []token) (quantity, int) {
	if q, n := dateAt(tokens); n > 0 {
		return q, n
	}
	if q, n := clockAt(tokens); n > 0 {
		return q, n
	}
	return signedNumberAt(tokens)
}

func signedNumberAt(tokens []token) (quantity, int) {
	start, sign, currency := 0, 1.0, ""
	if keyAt(tokens, start) == "-" {
		start, sign = start+1, -1
	}
	if key := keyAt(tokens, start); strings.ContainsAny(key, "$€£¥₹") {
		start, currency = start+1, key
	}
	q, n := numberAt(tokens[start:])
	if half := halfAt(tokens[start+n:]); half > 0 && q.kind == cardinal {
		q.value, n = q.value+0.5, n+half
	}
	if factor := map[string]float64{"k": 1e3, "m": 1e6}[keyAt(tokens, start+n)]; factor > 0 && n > 0 && currency != "" {
		q.value, n = q.value*factor, n+1
	}
	if n == 0 || q.value > largest {
		return quantity{}, 0
	}
	q.value, q.currency = sign*q.value, currency
	return q, start + n
}

// halfAt gives the length of the "and a half" or "1/2" that tokens start with, or 0.
func halfAt(tokens []token) int {
	if keyAt(tokens, 0) == "½" {
		return 1
	}
	if words := strings.Join(keysOf(tokens[:min(3, len(tokens))]), " "); words == "and a half" || words == "1 / 2" {
		return 3
	}
	return 0
}

func numberAt(tokens []token) (quantity, int) {
	if len(tokens) == 0 || !tokens[0].isDigits() {
		return numberWordsAt(tokens)
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(tokens[0].key, ",", ""), 64)
	if err != nil {
		return quantity{}, 0
	}
	next := keyAt(tokens, 1)
	switch multiplier := lex().numbers[next]; {
	case (next == "st" || next == "nd" || next == "rd" || next == "th") && tokens[1].glued:
		return quantity{kind: ordinal, value: x}, 2
	case multiplier.kind == cardinal && multiplier.value >= 100:
		return quantity{kind: cardinal, value: x * multiplier.value}, 2
	}
	return quantity{kind: cardinal, value: x}, 1
}

// numberWordsAt reads "two hundred and fifty" or "twenty-first".
func numberWordsAt(tokens []token) (q quantity, n int) {
	var group float64
	room := math.Inf(1) // the next word must be less than this, or multiply
	for i := 0; i < len(tokens) && q.kind != ordinal; i++ {
		if tokens[i].key == "and" && i == n && n > 0 && room >= 100 {
			continue
		}
		word, ok := lex().numbers[tokens[i].key]
		switch {
		case !ok || word.value < 100 && word.value >= room:
			q.value += group
			return q, n
		case word.value == 100:
			group, room = max(group, 1)*100, 100
		case word.value > 100:
			q.value, group, room = q.value+max(group, 1)*word.value, 0, 100
		case word.value >= 20:
			group, room = group+word.value, 10
		default:
			group, room = group+word.value, 0
		}
		q.kind, n = word.kind, i+1
	}
	q.value += group
	return q, n
}

// clockAt reads "9:30", "9 pm", "nine o'clock" or "noon".
func clockAt(tokens []token) (quantity, int) {
	switch keyAt(tokens, 0) {
	case "noon", "midday":
		return quantity{kind: clock, value: halfDay, exact: true}, 1
	case "midnight":
		return quantity{kind: clock, exact: true}, 1
	}
	hour, minute, n, marked := hourAt(tokens)
	if n == 0 || hour > 24 || minute > 59 {
		return quantity{}, 0
	}
	if keyAt(tokens, n) == "oclock" {
		n, marked = n+1, true
	}
	q := quantity{kind: clock, value: hour*60 + minute, exact: hour > 12}
	if half := keyAt(tokens, n); half == "am" || half == "pm" {
		q.value, q.exact, n, marked = math.Mod(q.value, halfDay), true, n+1, true
		if half == "pm" {
			q.value += halfDay
		}
	}
	if word := keyAt(tokens, n); hour == 12 && (word == "noon" || word == "midnight") {
		q, _ = clockAt(tokens[n:])
		return q, n + 1
	}
	if !marked {
		return quantity{}, 0
	}
	return q, n
}

func hourAt(tokens []token) (hour, minute float64, n int, hasColon bool) {
	key := keyAt(tokens, 0)
	if at := strings.IndexAny(key, ":."); at > 0 && len(key) == at+3 && tokens[0].isDigits() {
		h, hourErr := strconv.Atoi(key[:at])
		m, minuteErr := strconv.Atoi(key[at+1:])
		if hourErr == nil && minuteErr == nil {
			return float64(h), float64(m), 1, key[at] == ':'
		}
	}
	if q, n := numberAt(tokens); q.kind == cardinal && q.value == math.Trunc(q.value) {
		return q.value, 0, n, false
	}
	return 0, 0, 0, false
}

// dateAt reads "May 10th", "10 May" or "the 10th of May", each with or without a year.
func dateAt(tokens []token) (quantity, int) {
	var day quantity
	var n int
	month := months().places[keyAt(tokens, 0)]
	if month > 0 {
		n = 1
		if keyAt(tokens, n) == "the" {
			n++
		}
		var size int
		day, size = numberAt(tokens[n:])
		n += size
	} else if day, n = numberAt(tokens); n > 0 {
		if keyAt(tokens, n) == "of" {
			n++
		}
		month, n = months().places[keyAt(tokens, n)], n+1
	}
	if month == 0 || day.value < 1 || day.value > 31 || unitsOf(keyAt(tokens, n)) != nil && keyAt(tokens, n) != "in" {
		return quantity{}, 0
	}
	q, year := quantity{kind: calendar, month: month, day: int(day.value)}, 2001 // any year with no leap day
	yearAt := n
	if keyAt(tokens, yearAt) == "," {
		yearAt++
	}
	if y, err := strconv.Atoi(keyAt(tokens, yearAt)); err == nil && isYear(float64(y)) {
		year, n, q.exact = y, yearAt+1, true
	}
	date := time.Date(year, time.Month(month), q.day, 0, 0, 0, 0, time.UTC)
	switch {
	case date.Day() != q.day:
		return quantity{}, 0
	case q.exact:
		q.value = float64(date.Unix() / (24 * 60 * 60))
	default:
		q.value = float64(date.YearDay())
	}
	return q, n
}

func isYear(x float64) bool { return x == math.Trunc(x) && 1000 <= x && x <= 2999 }
