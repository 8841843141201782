// Package data reads JSON and CSV files as values, and writes values as JSON.
//
// The standard library checks the syntax. What is added here is what a model
// needs: keys in their written order, exact integers, errors with positions,
// and for CSV, the judgment to find the table in a file that a spreadsheet
// saved. Where a file could mean two things, that is an error, never a guess.
package data

import (
	"encoding/json"
	"errors"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// The limits on JSON.
const (
	MaxDepth  = 1000   // of arrays and objects
	maxDigits = 10_000 // of an integer; reading one takes quadratic time
)

const jsonSpace = " \t\r\n"

// JSON reads a file that holds one JSON value. An object gives a map with text keys.
func JSON(file *source.File) (value.Value, error) {
	return readJSON(file.Span(0, len(file.Text)))
}

// JSONLines reads a file that holds one JSON value on each line that is not blank.
func JSONLines(file *source.File) (value.Value, error) {
	list, start := value.List{}, 0
	for line := range strings.Lines(file.Text) {
		switch strings.TrimSpace(line) {
		case "":
		case "[", "{":
			return nil, source.Errorf(file.Span(start, start+len(line)),
				"a .jsonl file has one whole value on each line; a file with one value over many lines is named .json")
		default:
			item, err := readJSON(file.Span(start, start+len(line)))
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		start += len(line)
	}
	return list, nil
}

func readJSON(at source.Span) (value.Value, error) {
	if text := []byte(at.Source()); !json.Valid(text) {
		return nil, invalidJSON(at, json.Unmarshal(text, new(json.RawMessage)))
	}
	r := jsonReader{file: at.File, text: at.File.Text[:at.End], at: int(at.Start)}
	return r.value(0)
}

func invalidJSON(whole source.Span, err error) error {
	syntaxError, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return source.At(whole, err)
	}
	text := strings.TrimRight(whole.Source(), jsonSpace)
	if strings.Contains(err.Error(), "unexpected end") {
		end := int(whole.Start) + len(text)
		return source.Errorf(whole.File.Span(end, end), "the JSON ends here, before its value is complete")
	}
	offset := min(int(syntaxError.Offset)-1, len(text))
	at := whole.File.Span(int(whole.Start)+offset, int(whole.Start)+offset)
	if strings.Contains(err.Error(), "max depth") {
		return tooDeep(at)
	}
	return source.Errorf(at, "this is not valid JSON: %s", jsonMistake(text[:offset], text[offset:], err))
}

// jsonMistake names the cause of the syntax error between before and rest.
func jsonMistake(before, rest string, err error) string {
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case strings.Contains(err.Error(), "in string"):
		return "a text is not closed, or holds a line break, tab or backslash that is not escaped"
	case strings.Contains(err.Error(), "after top-level") && next == '{':
		return "a second value starts here; a file with one value on each line is named .jsonl"
	case (next == '}' || next == ']') && strings.HasSuffix(strings.TrimRight(before, jsonSpace), ","):
		return "no comma may come before a closing bracket"
	case strings.ContainsRune("'“”„‘’", next), strings.Contains(err.Error(), "object key string") && unicode.IsLetter(next):
		return "texts and keys go in straight double quotes"
	case strings.HasPrefix(rest, "NaN"), strings.HasPrefix(rest, "Infinity"):
		return "JSON has no NaN or Infinity; write null or a number"
	case strings.HasPrefix(rest, "```"):
		return "delete the Markdown fence around it"
	case next == '/' || next == '#':
		return "JSON has no comments"
	case next >= utf8.RuneSelf && unicode.IsSpace(next):
		return "this is a no-break or other special space; use a plain one"
	case next >= utf8.RuneSelf:
		return "invalid character " + strconv.QuoteRune(next)
	}
	return err.Error()
}

func tooDeep(at source.Span) error {
	return source.Limitf(at, "this JSON is nested too deeply: the limit is %s levels", value.Grouped(MaxDepth))
}

// jsonReader builds values from text that is known to be valid JSON.
type jsonReader struct {
	file *source.File
	text string
	at   int
}

// next skips spaces and separators, and gives the first byte after them.
func (r *jsonReader) next() byte {
	for r.text[r.at] <= ' ' || r.text[r.at] == ',' || r.text[r.at] == ':' {
		r.at++
	}
	return r.text[r.at]
}

func (r *jsonReader) value(depth int) (value.Value, error) {
	switch first := r.next(); {
	case depth > MaxDepth:
		return nil, tooDeep(r.file.Span(r.at, r.at+1))
	case first == '[':
		return r.array(depth)
	case first == '{':
		return r.object(depth)
	case first == '"':
		return r.quoted()
	}
	return r.scalar()
}

func (r *jsonReader) array(depth int) (value.Value, error) {
	list := value.List{}
	for r.at++; r.next() != ']'; {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	r.at++
	return list, value.CheckItems(len(list))
}

func (r *jsonReader) object(depth int) (value.Value, error) {
	entries := value.NewMap()
	for r.at++; r.next() != '}'; {
		start := r.at
		key, err := r.quoted()
		if err != nil {
			return nil, err
		}
		at := r.file.Span(start, r.at)
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if entries.Put(key, item) != nil {
			return nil, source.Errorf(at, "the key %s is in this object twice", value.Brief(key))
		}
	}
	r.at++
	return entries, nil
}

func (r *jsonReader) quoted() (value.Value, error) {
	start, escaped := r.at, false
	for r.at++; r.text[r.at] != '"'; r.at++ {
		if r.text[r.at] == '\\' {
			escaped = true
			r.at++
		}
	}
	r.at++
	if !escaped {
		return value.Text(r.text[start+1 : r.at-1]), nil
	}
	var text string
	err := json.Unmarshal([]byte(r.text[start:r.at]), &text)
	return value.Text(norm.NFC.String(text)), err // as the rest of the file is
}

func (r *jsonReader) scalar() (value.Value, error) {
	word := r.text[r.at:]
	if end := strings.IndexAny(word, ",]}"+jsonSpace); end >= 0 {
		word = word[:end]
	}
	at := r.file.Span(r.at, r.at+len(word))
	r.at += len(word)
	switch {
	case word == "null":
		return value.Null{}, nil
	case word == "true", word == "false":
		return value.Bool(word == "true"), nil
	case strings.ContainsAny(word, ".eE"):
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			return value.Real(x), nil
		}
	case len(word) <= maxDigits:
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return value.Int(n), nil
		}
		n, _ := new(big.Int).SetString(word, 10)
		return value.Count(n), nil
	}
	return nil, source.Errorf(at, "overflow: this number is too large")
}
