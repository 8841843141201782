package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/generate"
	"github.com/thus-lang/thus/repl/internal/session"
)

// modelFlags are the flags of every command that runs a model.
type modelFlags struct {
	Set       []string `sep:"none" placeholder:"NAME=VALUE" help:"Set a param. A text needs no quotes."`
	Data      []string `sep:"none" placeholder:"FILE" help:"Set params from the fields of a JSON object; - is standard input."`
	Timeout   duration `placeholder:"TIME" help:"Stop after this many seconds, or a time such as 500ms or 2m."`
	Seed      uint64   `default:"1" placeholder:"N" help:"Where randomised algorithms start (default: 1)."`
	MaxGround int      `default:"${max_ground}" placeholder:"N" help:"Refuse a model that grounds to more than this (default: ${max_ground})."`
	MaxMemory size     `placeholder:"SIZE" help:"Refuse work that needs more memory than this, such as 500MB or 8GB (default: half of what there is)."`
}

func flagDefaults() map[string]string {
	return map[string]string{"max_ground": strconv.Itoa(session.DefaultMaxGround), "tries": strconv.Itoa(generate.DefaultTries)}
}

// options reads the data files, and sets up a session that shows nothing but its progress.
func (f modelFlags) options(out *console.Console) (session.Options, error) {
	options := session.Options{Progress: out.Progress, WriteFile: console.WriteFile, Set: map[string]string{}, MaxGround: f.MaxGround, MaxMemory: uint64(f.MaxMemory), Seed: f.Seed}
	if f.MaxGround <= 0 {
		return options, usageErrorf("--max-ground must be above 0")
	}
	for _, setting := range f.Set {
		name, typed, ok := strings.Cut(norm.NFC.String(setting), "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return options, usageErrorf("--set needs NAME=VALUE, not %q", setting)
		}
		options.Set[name] = typed
	}
	var err error
	options.Data, err = openAll(f.Data)
	return options, err
}

// flagsLast moves the flags behind the other arguments, since kong ends a list
// of files at the first flag. It joins each to its value, which may then start with `-`
// unless it is a flag itself.
func flagsLast(app *kong.Application, args []string) ([]string, error) {
	if slices.Contains(args, "--") {
		return args, nil
	}
	takesValue := map[string]string{} // from each spelling to the long one, or "" for a switch
	for _, command := range append(app.Leaves(false), app.Node) {
		for _, flag := range command.Flags {
			long := ""
			if !flag.IsBool() {
				long = "--" + flag.Name
			}
			takesValue["--"+flag.Name], takesValue["-"+string(flag.Short)] = long, long
		}
	}
	isFlag := func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		_, known := takesValue[name]
		return known
	}
	var words, flags []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case takesValue[arg] != "" && (i+1 == len(args) || isFlag(args[i+1])):
			return nil, usageErrorf("%s needs a value after it", arg)
		case takesValue[arg] != "":
			i++
			flags = append(flags, takesValue[arg]+"="+args[i])
		case strings.HasPrefix(arg, "-") && arg != standardInput:
			flags = append(flags, arg)
		default:
			words = append(words, arg)
		}
	}
	return append(words, flags...), nil
}

// duration is a time on the command line, where a bare number is seconds.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text) + "s")
	if _, notBare := strconv.ParseFloat(string(text), 64); notBare != nil {
		parsed, err = time.ParseDuration(string(text))
	}
	if err != nil || parsed < 0 {
		return fmt.Errorf("expected a time such as 30, 500ms or 2m, not %q", text)
	}
	*d = duration(parsed)
	return nil
}

// size is an amount of memory on the command line.
type size uint64

func (s *size) UnmarshalText(text []byte) error {
	const least = 10 * humanize.MByte // less is a number without its unit
	bytes, err := humanize.ParseBytes(string(text))
	if err != nil || bytes < least {
		return fmt.Errorf("expected a size of at least 10MB, such as 500MB or 8GB, not %q", text)
	}
	*s = size(bytes)
	return nil
}
