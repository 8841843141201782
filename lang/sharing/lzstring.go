package sharing

import (
	"errors"
	"math/bits"
	"strings"
	"unicode/utf16"

	"github.com/thus-lang/thus/lang/source"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

var errDamaged = errors.New("this link is damaged or cut short")

// unpack undoes lz-string's compressToBase64, a form of LZW. The output can grow with the
// square of the input, so it stops at maxUnpacked. What follows the end mark is not read.
func unpack(packed string) (string, error) {
	const end = 2 // the codes below it announce a new character of 8 or 16 bits
	at, damaged := 0, false
	read := func(width int) (n int) {
		for bit := range width {
			sextet := -1
			if at/6 < len(packed) {
				sextet = strings.IndexByte(base64Digits, packed[at/6])
			}
			damaged = damaged || sextet < 0
			n |= (sextet >> (5 - at%6) & 1) << bit
			at++
		}
		return n
	}
	type stretch struct{ start, length int } // of the text
	var text []uint16
	var previous stretch
	phrases := make([]stretch, end+1)
	for {
		width := bits.Len(uint(len(phrases)))
		code, start := read(width), len(text)
		// Each code also defines a phrase: the one before it, and its own first character.
		longer := stretch{previous.start, previous.length + 1}
		switch {
		case damaged || code > len(phrases) || code == len(phrases) && start == 0:
			return "", errDamaged
		case code == end:
			return string(utf16.Decode(text)), nil
		case code < end:
			text, phrases = append(text, uint16(read(8<<code))), append(phrases, stretch{start, 1})
		default:
			phrase := longer
			if code < len(phrases) {
				phrase = phrases[code]
			}
			for i := range phrase.length {
				text = append(text, text[phrase.start+i])
			}
		}
		if len(text) > maxUnpacked {
			return "", source.Limitf(source.Span{}, "this link unpacks to more than the limit of %d MB", maxUnpacked>>20)
		}
		if start > 0 {
			phrases = append(phrases, longer)
		}
		previous = stretch{start, len(text) - start}
	}
}
