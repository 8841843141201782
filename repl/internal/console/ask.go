package console

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
)

// Asker reads a person's replies, such as their moves, from standard input
// until ctx ends. Prompts are shown only on a terminal.
func (c *Console) Asker(ctx context.Context) func(prompt string, choices []string) (string, error) {
	type reply struct {
		line string
		err  error
	}
	lines := bufio.NewReader(os.Stdin)
	return func(prompt string, _ []string) (string, error) {
		if IsTerminal(os.Stdin) {
			fmt.Fprint(c.Stderr, prompt)
		}
		replies := make(chan reply, 1)
		go func() {
			line, err := lines.ReadString('\n')
			if line != "" { // the last line needs no line end
				err = nil
			}
			replies <- reply{strings.TrimSpace(line), err}
		}()
		select {
		case r := <-replies:
			return r.line, r.err
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}
