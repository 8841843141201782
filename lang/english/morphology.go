package english

import "strings"

func singular(word string) string { return lex().singularOf(word) }
func stem(word string) string     { return lex().stem(word) }

func (l *lexicon) singularOf(word string) string {
	if one, ok := l.singular[word]; ok {
		return one
	}
	switch {
	case len(word) < 3 || hasSuffix(word, "ss", "us", "is"):
		return word
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case hasSuffix(word, "sses", "xes", "ches", "shes"):
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

// stem is what "scores", "scored" and "scoring" share. It need not be a word.
func (l *lexicon) stem(word string) string {
	word = l.singularOf(word)
	for _, ending := range []string{"ing", "ed", "e"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= 3 {
			return undoubled(root)
		}
	}
	return undoubled(word)
}

func undoubled(root string) string {
	if n := len(root); n > 3 && root[n-1] == root[n-2] && root[n-1] < 0x80 {
		return root[:n-1]
	}
	return root
}

// numberForms gives the spellings that a noun may have in the other number.
// Some are not words, which does no harm.
func numberForms(word string) []string {
	forms := []string{singular(word), word + "s", word + "es"}
	if many, ok := lex().plural[word]; ok {
		forms = append(forms, many)
	}
	if root, ok := strings.CutSuffix(word, "y"); ok {
		forms = append(forms, root+"ies")
	}
	if root, ok := strings.CutSuffix(word, "s"); ok && len(root) >= 3 {
		forms = append(forms, root)
	}
	return forms
}

// verbForms gives "paints" and "painter" for "painting", and nothing for other words.
func verbForms(word string) []string {
	root, ok := strings.CutSuffix(word, "ing")
	if !ok || len(root) < 3 {
		return nil
	}
	short := undoubled(root)
	return []string{root, short, root + "e", root + "s", short + "s", root + "es", root + "ed", root + "er"}
}

// looksLikeVerb reports whether a word has the ending of "keeps" or "kept a" rather than of "hair".
func looksLikeVerb(word string) bool {
	return strings.HasSuffix(word, "ed") || singular(word) != word || roleOf(word) == rAuxiliary
}

// looksLikeDegree reports whether a word that no list has may be a superlative, or a verb like "outran".
func looksLikeDegree(word string) bool {
	return len(word) > 5 && !isHarmless(word) && (strings.HasSuffix(word, "est") || strings.HasPrefix(word, "out"))
}

func hasSuffix(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
