// Package stdlib holds the standard modules. They are written in Thus, and each
// documents itself in the comments at its top and above its declarations.
package stdlib

import (
	"embed"
	"strings"
)

//go:embed *.thus
var files embed.FS

// Source gives the text of the module with that name.
func Source(name string) (string, bool) {
	text, err := files.ReadFile(name + ".thus")
	return string(text), err == nil
}

// Names lists the modules in alphabetical order, without those whose names
// start with `_`, which only serve the others.
func Names() []string {
	entries, _ := files.ReadDir(".") // the embedded root always exists
	var names []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "_") {
			names = append(names, strings.TrimSuffix(entry.Name(), ".thus"))
		}
	}
	return names
}
