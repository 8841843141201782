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

// isParticiple reports whether a word has the form of "leaving", "owned" or "sent".
func isParticiple(word string) bool {
	return hasSuffix(word, "ed", "ing") || inClass("irregular", word)
}

// withS gives a regular plural, or a verb's third person.
func withS(word string) string {
	switch {
	case hasSuffix(word, "s", "x", "ch", "sh", "go"):
		return word + "es"
	case endsInConsonantY(word):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}

// conjugated gives a regular verb's other forms. It doubles the consonant wherever that
// is sure, since "hop" must not give "hoped", and both ways where it depends on the stress.
func conjugated(verb string) []string {
	roots := []string{strings.TrimSuffix(verb, "e")}
	vowels := func(text string) int { return len(filter([]rune(text), isVowel)) }
	if n := len(verb); n > 2 && vowels(verb[n-3:]) == 1 && isVowel(rune(verb[n-2])) && !hasSuffix(verb, "w", "x", "y") {
		if roots = append(roots, verb+verb[n-1:]); vowels(verb) == 1 {
			roots = roots[1:]
		}
	}
	forms := []string{withS(verb)}
	for _, root := range roots {
		forms = append(forms, root+"ed", root+"ing")
	}
	if endsInConsonantY(verb) {
		forms = append(forms, verb[:len(verb)-1]+"ied")
	}
	return forms
}

func isVowel(r rune) bool { return strings.ContainsRune("aeiou", r) }

func endsInConsonantY(word string) bool {
	return len(word) > 1 && strings.HasSuffix(word, "y") && !isVowel(rune(word[len(word)-2]))
}

func hasSuffix(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
