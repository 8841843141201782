package value

import (
	"fmt"
	"strconv"
	"strings"
)

// Describer is a value of another package that can say what sort of thing it is.
type Describer interface {
	Describe() string
}

// Describe names the sort of thing v is, with its article: "a number".
func Describe(v Value) string {
	switch v := v.(type) {
	case Describer:
		return v.Describe()
	case *Member:
		return OfType(v.Type.Name)
	}
	return [...]string{
		"null", "a truth value", "a number", "a text", "a member",
		"a tuple", "a list", "a set", "a map", "a function", "an unknown",
	}[v.Kind()]
}

// Misused is the error for values of the wrong kind. It keeps them, so that the
// caller can say where they came from.
type Misused struct {
	error
	Values []Value
}

// MisuseOf blames err on a value.
func MisuseOf(v Value, err error) error { return &Misused{err, []Value{v}} }

// Misusedf makes a Misused. Each Value among args is written as Describe names it.
func Misusedf(format string, args ...any) error {
	var values []Value
	for i, arg := range args {
		if v, ok := arg.(Value); ok {
			values, args[i] = append(values, v), Describe(v)
		}
	}
	return &Misused{fmt.Errorf(format, args...), values}
}

// OfType gives "a `Colour`" or "an `Animal`".
func OfType(name string) string {
	if strings.ContainsAny(name[:1], "AEIOaeio") {
		return "an `" + name + "`"
	}
	return "a `" + name + "`"
}

// Grouped writes n with commas between the thousands.
func Grouped(n int64) string {
	return GroupDigits(strconv.FormatInt(n, 10))
}

// GroupDigits puts commas between the thousands of a whole number.
func GroupDigits(number string) string {
	var grouped strings.Builder
	for i := range len(number) {
		if i > 0 && number[i-1] != '-' && (len(number)-i)%3 == 0 {
			grouped.WriteByte(',')
		}
		grouped.WriteByte(number[i])
	}
	return grouped.String()
}

// Plural gives "1 step" or "2 steps".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Grouped(int64(n)) + " " + noun + "s"
}
