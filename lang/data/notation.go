package data

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"github.com/thus-lang/thus/lang/value"
)

// notation is a way to write numbers.
type notation struct {
	option  string
	decimal string
	pattern func() *regexp.Regexp // has the sign, the whole part, the fraction and the exponent
}

var (
	decimalPoint = newNotation(asNumber, ".", ",")
	decimalComma = newNotation(asDecimalComma, ",", ".")
	nonDigits    = lazily(`\D`)
	// codeLike is how a list, a telephone number, a grade or a code differs from a number.
	codeLike = lazily(` |^[+(]|-$|^0\d|^\d{19,}$`)
	debt     = lazily(`^\((.+)\)$|^(.+)-$`)
)

func newNotation(option, decimal, thousands string) notation {
	return notation{option, decimal, lazily(
		`^([-−+]?)(\d*|[1-9]\d{0,2}(?:[` + thousands + `\pZ'’]\d{3})+)(\` + decimal + `\d+)?([eE][-+]?\d+)?$`)}
}

// plainly reads digits with no zero in front, which may have a minus before them and decimals after.
func (n notation) plainly(text string) value.Value {
	whole, fraction, hasFraction := strings.Cut(strings.TrimPrefix(text, "-"), n.decimal)
	if !isDigits(whole) || hasFraction && !isDigits(fraction) || len(whole) > 1 && whole[0] == '0' {
		return nil
	}
	return parseNumber(strings.Replace(text, n.decimal, ".", 1))
}

// anyhow also reads marks between thousands, exponents, full-width digits, and a bookkeeper's (3) and 3-.
func (n notation) anyhow(text string) value.Value {
	parts := n.pattern().FindStringSubmatch(debt().ReplaceAllString(width.Fold.String(text), "-$1$2"))
	if parts == nil {
		return nil
	}
	return parseNumber(strings.Replace(parts[1], "−", "-", 1) + nonDigits().ReplaceAllString(parts[2], "") +
		strings.Replace(parts[3], n.decimal, ".", 1) + parts[4])
}

// readDoubtful reads a number in either notation, unless it is likelier to be a text.
func readDoubtful(text string) value.Value {
	if codeLike().MatchString(text) {
		return nil
	}
	return cmp.Or(decimalPoint.anyhow(text), decimalComma.anyhow(text))
}

func isNumber(c cell) bool { return readDoubtful(c.text) != nil }

// parseNumber gives nil for a whole number that does not fit, rather than round it.
func parseNumber(text string) value.Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value.Int(n)
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") {
		return value.Real(x)
	}
	return nil
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// lazily compiles a pattern when it is first used, which most runs never do.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
