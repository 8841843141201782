package sat

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// WriteDIMACS writes cnf, over at least vars variables, for any solver to read.
// Each name goes in a comment of the form "c 12 name", on one line.
func WriteDIMACS(w io.Writer, vars int, cnf *CNF, names map[Var]string) error {
	vars = max(vars, cnf.Vars())
	out := bufio.NewWriter(w)
	oneLine := strings.NewReplacer("\n", `\n`, "\r", `\r`)
	for v := range Var(vars) {
		if name := names[v]; name != "" {
			fmt.Fprintf(out, "c %d %s\n", v+1, oneLine.Replace(name))
		}
	}
	fmt.Fprintf(out, "p cnf %d %d\n", vars, cnf.Len())
	for i := range cnf.Len() {
		line := out.AvailableBuffer()
		for _, l := range cnf.Clause(i) {
			line = append(strconv.AppendInt(line, int64(l.Var()+1)*int64(signOf(l)), 10), ' ')
		}
		if _, err := out.Write(append(line, "0\n"...)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteShown writes the comment by which model counters know the variables that tell models apart.
func WriteShown(w io.Writer, shown []Var) error {
	line := []byte("c p show ")
	for _, v := range shown {
		line = append(strconv.AppendInt(line, int64(v+1), 10), ' ')
	}
	_, err := w.Write(append(line, "0\n"...))
	return err
}
