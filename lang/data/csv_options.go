package data

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// The options of `read_csv`. The first three name columns, and the others rows.
const (
	asText         = "text"
	asNumber       = "number"
	asDecimalComma = "decimal_comma"
	skipRow        = "skip"
	keepRow        = "keep"
)

var optionNames = []string{asText, asNumber, asDecimalComma, skipRow, keepRow}

// options is what the caller says of a table.
type options struct {
	columns *value.Map // from a name to its option
	rows    *value.Map // from a first cell, or the number of a line, to its option
}

func (o *options) read(given value.Value) error {
	o.columns, o.rows = value.NewMap(), value.NewMap()
	if given == nil {
		return nil
	}
	fields, ok := given.(*value.Map)
	if !ok {
		return fmt.Errorf(`the options of a CSV file are a map such as {"text": ["zip"], "skip": "Total"}, not %s`, value.Describe(given))
	}
	for i, named := range fields.Values() {
		option, into := value.Display(fields.At(i)), o.columns
		switch {
		case !slices.Contains(optionNames, option):
			return fmt.Errorf("a CSV file has no option `%s`; its options are %s", option, value.Texts(optionNames))
		case option == skipRow, option == keepRow:
			into = o.rows
		}
		names, several := named.(value.Sequence)
		if !several {
			names = value.List{named}
		}
		if err := value.CheckItems(names.Len()); err != nil {
			return err
		}
		for n := range names.Len() {
			if before := into.Put(names.At(n), fields.At(i)); before != nil && before != fields.At(i) {
				return fmt.Errorf("%s stands under both %s and %s", value.Brief(names.At(n)), before, fields.At(i))
			}
		}
	}
	return nil
}

func (o *options) checkColumns(keys *value.Map) error {
	for i := range o.columns.Len() {
		if _, found := keys.Get(o.columns.At(i)); !found {
			return source.Errorf(source.Span{}, "this file has no column %s; its columns are %s", value.Brief(o.columns.At(i)), value.Brief(keys.Keys()))
		}
	}
	return nil
}

// ofColumn gives the option that names a column, or "".
func (o *options) ofColumn(name string) value.Text {
	option, _ := o.columns.Get(value.Text(name))
	text, _ := option.(value.Text)
	return text
}

// ofRow gives the option that names a row, or "".
func (o *options) ofRow(r row) value.Text {
	if o.rows.Len() == 0 {
		return ""
	}
	option, found := o.rows.Get(value.Int(r.line))
	if !found {
		option, _ = o.rows.Get(value.Text(r.label().text))
	}
	text, _ := option.(value.Text)
	return text
}
