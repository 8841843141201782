package syntax

import (
	"maps"
	"slices"
)

// kind is the class of a token.
type kind uint8

const (
	tEnd kind = iota // of the file
	tName
	tInt
	tReal
	tText     // a quoted text without interpolation
	tRawText  // """…"""
	tPiece    // a plain stretch of a template
	tTemplate // the opening quote of a text with interpolation; pairs like a bracket
	tParen
	tSquare
	tCurly
	tClose // any closing bracket, or the closing quote of a template
	tComma
	tColon
	tSemicolon
	tAssign
	tDot
	tIff
	tImplies
	tEqual
	tNotEqual
	tLess
	tLessOrEqual
	tGreater
	tGreaterOrEqual
	tThrough
	tPlus
	tMinus
	tTimes
	tSlash
	tPower

	// The reserved words come last.
	tOr
	tXor
	tAnd
	tNot
	tIn
	tDiv
	tMod
	tTrue
	tFalse
	tNull
	tIf
	tThen
	tElse
	tFor
	tWhere
	tForall
	tExists
	tThe
	tIt
	tLet
	tKeyword // any reserved word that only starts a statement
	kinds
)

func (k kind) opens() bool  { return tTemplate <= k && k <= tCurly }
func (k kind) isWord() bool { return k == tName || k >= tOr }
func (k kind) isText() bool { return k == tText || k == tRawText || k == tTemplate }

// token is a stretch of the file. It holds no pointer, so the collector never scans a file's tokens.
type token struct {
	start, end int32
	partner    int32 // of an opening bracket: the index of the token that closes it
	kind       kind
	role       role
	startsLine bool
}

// role is what the parser found a token to be, where the formatter cannot tell from its kind.
type role uint8

const (
	plain          role = iota
	opensStatement      // the first token of one
	opensBlock          // a `{` around statements
	closesBlock         // its `}`
	opensClause         // a word that starts a part of a technique
	opensBody           // the `:` of a quantifier
	suffix              // a bracket that belongs to what is before it
	sign                // a `-` with one operand
	twoWays             // the token after a word that is either a query or a name
)

var reserved = map[string]kind{
	"or": tOr, "xor": tXor, "and": tAnd, "not": tNot, "in": tIn, "div": tDiv, "mod": tMod,
	"true": tTrue, "false": tFalse, "null": tNull, "it": tIt,
	"if": tIf, "then": tThen, "else": tElse, "for": tFor, "where": tWhere,
	"forall": tForall, "exists": tExists, "the": tThe, "let": tLet,
	"while": tKeyword, "break": tKeyword, "print": tKeyword, "expect": tKeyword,
	"param": tKeyword, "var": tKeyword, "type": tKeyword, "def": tKeyword,
	"find": tKeyword, "derive": tKeyword, "use": tKeyword,
	"given": tKeyword, "rule": tKeyword, "clue": tKeyword, "tell": tKeyword, "retract": tKeyword,
}

// ReservedWords lists the words that cannot be names, in alphabetical order.
func ReservedWords() []string { return slices.Sorted(maps.Keys(reserved)) }

// IsReserved reports whether word cannot be a name.
func IsReserved(word string) bool { return reserved[word] != tEnd }

// symbol is an operator or a mark. One with advice comes from another
// language, or from a word processor, and is an error.
type symbol struct {
	text   string
	kind   kind
	advice string
}

const (
	useQuotes  = "write a text in straight double quotes: \"...\""
	useComment = "a comment starts with `#`"
)

// symbols lists each spelling before any shorter one that it starts with.
var symbols = []symbol{
	{text: ":=", kind: tAssign}, {text: ":", kind: tColon}, {text: ";", kind: tSemicolon},
	{text: "==", advice: "write `=`"}, {text: "=<", advice: "write `<=`"},
	{text: "=>", kind: tImplies}, {text: "=", kind: tEqual},
	{text: "...", advice: "write `..`"}, {text: "..", kind: tThrough}, {text: ".", kind: tDot},
	{text: "+=", advice: "write `x := x + ...`"}, {text: "+", kind: tPlus},
	{text: "-=", advice: "write `x := x - ...`"}, {text: "->", advice: "write `=>`"}, {text: "-", kind: tMinus},
	{text: "*=", advice: "write `x := x * ...`"}, {text: "**", advice: "write `^`"}, {text: "*", kind: tTimes},
	{text: "<=>", kind: tIff}, {text: "<->", advice: "write `<=>`"}, {text: "<>", advice: "write `!=`"},
	{text: "<=", kind: tLessOrEqual}, {text: "<", kind: tLess},
	{text: ">=", kind: tGreaterOrEqual}, {text: ">", kind: tGreater},
	{text: "!==", advice: "write `!=`"}, {text: "!=", kind: tNotEqual}, {text: "!", advice: "write `not`"},
	{text: "//", advice: "write `div` to divide and round down; " + useComment},
	{text: "/*", advice: useComment}, {text: `/\`, advice: "write `and`"}, {text: "/=", advice: "write `!=`"},
	{text: "/", kind: tSlash}, {text: "^", kind: tPower},

	{text: "∀", kind: tForall}, {text: "∃", kind: tExists}, {text: "¬", kind: tNot},
	{text: "∧", kind: tAnd}, {text: "∨", kind: tOr}, {text: "⇒", kind: tImplies}, {text: "⇔", kind: tIff},
	{text: "≠", kind: tNotEqual}, {text: "≤", kind: tLessOrEqual}, {text: "≥", kind: tGreaterOrEqual},
	{text: "∈", kind: tIn},

	{text: "&&", advice: "write `and`"}, {text: "&", advice: "write `and`"},
	{text: "||", advice: "write `or`"}, {text: "|", advice: "write `or`"}, {text: `\/`, advice: "write `or`"},
	{text: "~", advice: "write `not`"}, {text: "%", advice: "write `mod`; " + useComment},
	{text: "→", advice: "write `=>`"}, {text: "↔", advice: "write `<=>`"}, {text: "∉", advice: "write `not in`"},
	{text: "−", advice: "write `-`"}, {text: "–", advice: "write `-`"}, {text: "—", advice: "write `-`"},
	{text: "×", advice: "write `*`"}, {text: "÷", advice: "write `/`"}, {text: "…", advice: "write `..`"},
	{text: "'", advice: useQuotes}, {text: "“", advice: useQuotes}, {text: "”", advice: useQuotes},
	{text: "„", advice: useQuotes}, {text: "‘", advice: useQuotes}, {text: "’", advice: useQuotes},
	{text: "«", advice: useQuotes}, {text: "»", advice: useQuotes},
}
