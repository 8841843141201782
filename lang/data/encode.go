package data

import (
	"bytes"
	"encoding/json"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// MaxOutput is the size in bytes of the longest JSON that ToJSON writes.
const MaxOutput = 256 << 20

// ToJSON writes v on one line, with maps in their own order. Members are their
// names, tuples and sets are arrays, and a key that is neither a text nor a
// member is written in source syntax. It fails only past MaxOutput.
func ToJSON(v value.Value) ([]byte, error) {
	var w jsonWriter
	w.texts = json.NewEncoder(&w.Buffer)
	w.texts.SetEscapeHTML(false)
	if w.value(v); w.full() {
		return nil, source.Limitf(source.Span{}, "this value is longer as JSON than the limit of %d MB", MaxOutput>>20)
	}
	return w.Bytes(), nil
}

type jsonWriter struct {
	bytes.Buffer
	texts   *json.Encoder
	tooMany bool // a sequence was seen that cannot fit
}

func (w *jsonWriter) full() bool { return w.tooMany || w.Len() > MaxOutput }

func (w *jsonWriter) value(v value.Value) {
	switch v := v.(type) {
	case value.Null, value.Bool, value.Int, value.Real, value.Huge:
		w.WriteString(v.String())
	case *value.Map:
		w.items('{', v.Len(), '}', func(i int) {
			w.text(v.At(i))
			w.WriteByte(':')
			w.value(v.Values()[i])
		})
	case value.Sequence:
		w.items('[', v.Len(), ']', func(i int) { w.value(v.At(i)) })
	default:
		w.text(v)
	}
}

func (w *jsonWriter) items(open byte, count int, shut byte, item func(i int)) {
	w.tooMany = w.tooMany || count > MaxOutput/2
	w.WriteByte(open)
	for i := 0; i < count && !w.full(); i++ {
		if i > 0 {
			w.WriteByte(',')
		}
		item(i)
	}
	w.WriteByte(shut)
}

func (w *jsonWriter) text(v value.Value) {
	_ = w.texts.Encode(value.Display(v)) // a string always encodes, and a Buffer always takes it
	w.Truncate(w.Len() - 1)              // the line end that Encode adds
}
