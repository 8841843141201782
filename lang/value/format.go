package value

import (
	"math"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
)

func (Null) String() string    { return "null" }
func (b Bool) String() string  { return strconv.FormatBool(bool(b)) }
func (n Int) String() string   { return strconv.FormatInt(int64(n), 10) }
func (t Tuple) String() string { return format(t, MaxTextBytes) }
func (l List) String() string  { return format(l, MaxTextBytes) }
func (s *Set) String() string  { return format(s, MaxTextBytes) }
func (m *Map) String() string  { return format(m, MaxTextBytes) }

func (m *Member) String() string {
	if m.Shared {
		return m.Prefix + m.Type.Name + "." + m.Name
	}
	return m.Prefix + m.Name
}

// Spell writes v in source syntax where it is known to be an item of the set. A
// set of one type's members settles which a shared name means.
func (s *Set) Spell(v Value) string {
	if m, ok := v.(*Member); ok && m.Shared && s.Name == m.Type.Name && Alike(m, s.At(0)) && Alike(m, s.At(s.size-1)) {
		return m.Prefix + m.Name
	}
	return v.String()
}

func (x Real) String() string {
	if size := math.Abs(float64(x)); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(float64(x), 'e', -1, 64)
	}
	text := strconv.FormatFloat(float64(x), 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "{", "{{", "}", "}}")

func (t Text) String() string { return `"` + escaper.Replace(string(t)) + `"` }

// Display is how `print` and interpolation show v: a text has no quotes.
func Display(v Value) string {
	switch v := v.(type) {
	case Text:
		return string(v)
	case *Member:
		return v.Name
	}
	return v.String()
}

// Brief is v in source syntax, cut to fit in a message.
func Brief(v Value) string {
	const columns = 60
	return runewidth.Truncate(format(v, 4*columns), columns, "...")
}

// format stops soon after limit bytes: a value that shares its parts can be
// far longer written out than it is in memory.
func format(v Value, limit int) string {
	f := formatter{limit: limit}
	f.write(v)
	return f.String()
}

type formatter struct {
	strings.Builder
	limit int
}

func (f *formatter) write(v Value) {
	switch v := v.(type) {
	case Tuple:
		if len(v) == 1 {
			f.items("(", v, ",)")
		} else {
			f.items("(", v, ")")
		}
	case List:
		f.items("[", v, "]")
	case *Map:
		if v.Len() == 0 {
			f.WriteString("map([])")
		} else {
			f.items("{", v, "}")
		}
	case *Set:
		f.set(v)
	default:
		f.WriteString(v.String())
	}
}

func (f *formatter) set(s *Set) {
	switch first, last, isRange := s.Range(); {
	case isRange && s.Len() > 0:
		f.WriteString(Int(first).String() + ".." + Int(last).String())
	case s.factors != nil && s.Len() > MaxItems:
		for i, factor := range s.factors {
			if i > 0 {
				f.WriteString(" * ")
			}
			f.items("(", List{factor}, ")")
		}
	default:
		f.items("{", s, "}")
	}
}

func (f *formatter) items(open string, items Sequence, shut string) {
	f.WriteString(open)
	for i := range items.Len() {
		if f.Len() > f.limit {
			f.WriteString("...")
			break
		}
		if i > 0 {
			f.WriteString(", ")
		}
		f.write(items.At(i))
		if m, ok := items.(*Map); ok {
			f.WriteString(": ")
			f.write(m.valueAt(i))
		}
	}
	f.WriteString(shut)
}
