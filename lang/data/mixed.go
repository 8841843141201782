package data

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// One stray word makes texts of a whole column of numbers. Most arithmetic then fails, but
// texts can be ordered and joined, so those two are refused until the caller says what is meant.

const sayWhichColumn = `give read_csv the option "number" or "text" for their column`

// noteMixed keeps the cells of a column, if some are numbers that were read as texts.
func (t *Table) noteMixed(column []value.Value) {
	spellsNumber := func(v value.Value) bool {
		text, isText := v.(value.Text)
		return isText && decimalPoint.plainly(string(text)) != nil
	}
	if !slices.ContainsFunc(column, spellsNumber) {
		return
	}
	for _, v := range column {
		if text, isText := v.(value.Text); isText {
			t.mixed[text] = decimalPoint.plainly(string(text))
		}
	}
}

// IsMixed reports whether the table has such a column.
func (t *Table) IsMixed() bool { return len(t.mixed) > 0 }

// CheckJoin refuses `a + b` for two such cells, if either looks like a number.
func CheckJoin(a, b value.Text, tables []*Table) error {
	for _, t := range tables {
		left, hasLeft := t.mixed[a]
		right, hasRight := t.mixed[b]
		if hasLeft && hasRight && (left != nil || right != nil) {
			return value.Misusedf("`+` would join %[2]s and %[3]s, and not add them, since each is %[1]s; "+sayWhichColumn, a, value.Brief(a), value.Brief(b))
		}
	}
	return nil
}

// CheckOrder refuses to order cells as texts where they look like numbers, and would then come
// in another order, as "10" and "9" do. Of a tuple or list, it looks at the first part.
func CheckOrder(items []value.Value, tables []*Table) error {
	for _, t := range tables {
		var texts []value.Text
		for _, item := range items {
			if parts, _ := value.Parts(item); len(parts) > 0 {
				item = parts[0]
			}
			if text, isText := item.(value.Text); isText && t.mixed[text] != nil {
				texts = append(texts, text)
			}
		}
		slices.Sort(texts)
		for i := 1; i < len(texts); i++ {
			if order, _ := value.Compare(t.mixed[texts[i-1]], t.mixed[texts[i]]); order > 0 { // numbers always compare
				return value.Misusedf("%s is ordered by its characters, so %s would come before %s; "+sayWhichColumn,
					texts[i-1], value.Brief(texts[i-1]), value.Brief(texts[i]))
			}
		}
	}
	return nil
}
