package data

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// formulaLike matches what a spreadsheet would run or take for the name of a separator, and the same behind apostrophes.
// Such a text is written with one more apostrophe, and read with one fewer. A lone sign, as for a day off, is no formula.
var formulaLike = lazily(`(?s)^'*(\s*[-=+@].|["\s]*sep=)`)

func unguarded(text string) string {
	if rest, guarded := strings.CutPrefix(text, "'"); guarded && formulaLike().MatchString(rest) {
		return rest
	}
	return text
}

// ToCSV writes rows as a spreadsheet saves them: in UTF-8 with a byte order mark, and with CRLF. They are
// maps, whose keys make the header, or lists, of which the first is the header. It also counts the rows of data.
func ToCSV(table value.Value) (content []byte, rows int, err error) {
	lines, err := linesOf(table)
	if err != nil {
		return nil, 0, err
	}
	if err := checkHeader(lines[0]); err != nil {
		return nil, 0, err
	}
	out := bytes.NewBufferString("\uFEFF")
	for i, line := range lines {
		if len(line) != len(lines[0]) {
			return nil, 0, fmt.Errorf("row %d has %s, but the header has %d", i+1, value.Plural(len(line), "cell"), len(lines[0]))
		}
		cells := make([]string, len(line))
		for k, v := range line {
			cells[k] = cellText(v)
		}
		out.WriteString(strings.Join(cells, ",") + "\r\n")
	}
	return out.Bytes(), len(lines) - 1, nil
}

// checkHeader refuses one that could not be read back.
func checkHeader(header []value.Value) error {
	if len(header) == 0 {
		return errors.New("the header has no names")
	}
	seen := map[string]bool{}
	for _, v := range header {
		name := cellText(v)
		if seen[name] && name != "" {
			return fmt.Errorf("two columns are named %s", name)
		}
		seen[name] = true
	}
	return nil
}

func linesOf(table value.Value) ([][]value.Value, error) {
	rows, isList := table.(value.List)
	if !isList {
		return nil, fmt.Errorf("`write` needs a list of rows, not %s", value.Describe(table))
	}
	if len(rows) == 0 {
		return nil, errors.New("there are no rows, and so no header; to write a header alone, give it as a list of names in a list")
	}
	var lines [][]value.Value
	header := value.NewMap()
	for i, row := range rows {
		record, isMap := row.(*value.Map)
		cells, isLine := value.Parts(row)
		switch {
		case !isMap && !isLine || isMap != (rows[0].Kind() == value.KindMap):
			return nil, fmt.Errorf("the rows must be all maps or all lists, but row %d is %s", i+1, value.Describe(row))
		case isMap:
			for k := range record.Len() {
				header.Put(record.At(k), record.At(k))
			}
		default:
			lines = append(lines, cells)
		}
	}
	if lines != nil {
		return lines, nil
	}
	lines = append(lines, header.Values())
	for _, row := range rows {
		cells := make([]value.Value, header.Len())
		for k, name := range header.Values() {
			cells[k], _ = row.(*value.Map).Get(name)
		}
		lines = append(lines, cells)
	}
	return lines, nil
}

func cellText(v value.Value) string {
	switch v := v.(type) {
	case nil, value.Null:
		return ""
	case value.Int:
		return v.String()
	case value.Real:
		return strconv.FormatFloat(float64(v), 'f', -1, 64)
	}
	text := value.Display(v)
	if formulaLike().MatchString(text) {
		text = "'" + text
	}
	// Whatever a reader may take for a separator is quoted too.
	if strings.ContainsAny(text, ",;|\t\"\r\n") || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
