// Thus is a small modelling language that can say why. Run `thus --help`.
package main

import (
	"os"

	"github.com/thus-lang/thus/repl/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
