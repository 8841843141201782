package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/manual"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh and fish."`
}

func (completionCommand) Help() string {
	return "For bash or zsh, add to the shell's start-up file:\n\n  eval \"$(thus completion bash)\"\n\n" +
		"For fish:\n\n  thus completion fish | source"
}

// Each script asks `thus complete` for words, and leaves file names to the shell.
const (
	bashScript = `_thus() {
  mapfile -t COMPREPLY < <(thus complete -- "${COMP_WORDS[@]:1:COMP_CWORD}")
  if ((COMP_CWORD == 1)); then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -o plusdirs -f -X '!*.thus' -- "${COMP_WORDS[1]}")
  fi
}
complete -o default -F _thus thus
`
	zshScript = `#compdef thus
_thus() {
  local -a found=(${(f)"$(thus complete -- "${(@Q)words[2,CURRENT]}")"})
  compadd -a found
  (( $#found && CURRENT > 2 )) && return
  compset -P '--*='
  _files
}
if [[ $funcstack[1] == _thus ]]; then
  _thus
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
  compdef _thus thus
fi
`
	fishScript = `function __thus_words
    set -l words (commandline -opc)
    set -l last (commandline -ct)
    set -e words[1]
    thus complete -- $words "$last"
end
complete -c thus -a '(__thus_words)'
complete -c thus -f -n 'test (count (commandline -opc)) -gt 1; and count (__thus_words) >/dev/null'
`
)

func (c completionCommand) Run(out *console.Console) error {
	fmt.Fprint(out.Stdout, map[string]string{"bash": bashScript, "zsh": zshScript, "fish": fishScript}[c.Shell])
	return nil
}

// completeCommand lists what the last of its words could become. It reads the
// model that kong builds, so a new command or flag needs nothing here.
type completeCommand struct {
	Words []string `arg:"" optional:""`
}

func (c completeCommand) Run(out *console.Console, parsed *kong.Context) error {
	if len(c.Words) == 0 {
		c.Words = []string{""}
	}
	for _, candidate := range candidates(parsed.Model, c.Words) {
		if strings.HasPrefix(candidate, c.Words[len(c.Words)-1]) {
			fmt.Fprintln(out.Stdout, candidate)
		}
	}
	return nil
}

func candidates(app *kong.Application, words []string) []string {
	command := app.DefaultCmd
	for _, child := range app.Children {
		if child.Name == words[0] {
			command = child
		}
	}
	switch {
	case strings.HasPrefix(words[len(words)-1], "-"):
		return flagNames(command)
	case len(words) == 1:
		return commandNames(app)
	case command.Name == "doc":
		return manual.Standard().Topics()
	case command.Name == "completion":
		return command.Positional[0].EnumSlice()
	}
	return nil
}

func commandNames(app *kong.Application) (names []string) {
	for _, command := range app.Leaves(true) {
		names = append(names, command.Name)
	}
	return names
}

func flagNames(command *kong.Node) (names []string) {
	for _, group := range command.AllFlags(true) {
		for _, flag := range group {
			names = append(names, "--"+flag.Name)
		}
	}
	return names
}
