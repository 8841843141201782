package value

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// TextCache remembers the last few long texts that were worked on, so that a loop
// which adds to a text, or goes through its characters, takes linear time.
type TextCache struct {
	recent []*longText // the latest first
}

type longText struct {
	text       Text
	characters int
	// room holds text, and is only ever added to, so the texts taken from it never change.
	room strings.Builder
}

func (c *TextCache) find(text Text) *longText {
	// Texts that share their storage compare at once.
	i := slices.IndexFunc(c.recent, func(known *longText) bool { return known.text == text })
	if i < 0 {
		i = min(len(c.recent), cachedTexts-1)
		c.recent = append(c.recent[:i], &longText{text: text, characters: utf8.RuneCountInString(string(text))})
	}
	found := c.recent[i]
	copy(c.recent[1:], c.recent[:i])
	c.recent[0] = found
	return found
}

// Join is a + b.
func (c *TextCache) Join(a, b Text) (Value, error) {
	if err := CheckText(len(a) + len(b)); err != nil {
		return nil, err
	}
	if len(a) < leastCachedText {
		return a + b, nil
	}
	long := c.find(a)
	if long.room.Len() == 0 {
		long.room.Grow(len(a) + len(b))
		long.room.WriteString(string(a))
	}
	long.room.WriteString(string(b))
	long.text, long.characters = Text(long.room.String()), long.characters+utf8.RuneCountInString(string(b))
	return long.text, nil
}

// Len is the number of characters in a text.
func (c *TextCache) Len(text Text) int {
	if len(text) < leastCachedText {
		return utf8.RuneCountInString(string(text))
	}
	return c.find(text).characters
}

// Lookup is the function Lookup.
func (c *TextCache) Lookup(whole, key Value) (Value, error) {
	text, isText := whole.(Text)
	if !isText || len(text) < leastCachedText || c.Len(text) != len(text) {
		return Lookup(whole, key)
	}
	i, err := offset(key, len(text), "text")
	if err != nil {
		return nil, err
	}
	return text[i : i+1], nil
}
