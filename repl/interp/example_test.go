package interp_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/interp"
	"github.com/thus-lang/thus/repl/report"
)

// A Go program runs Thus text in a session. Results go to the session's output,
// and the record of the last one can be read as a value.
func Example() {
	session := interp.New(interp.Options{
		Output: report.NewText(os.Stdout, report.TextOptions{Width: 60}),
		Set:    map[string]string{"raining": "true"},
	})
	program := source.NewFile("lawn.thus", `
		param raining
		find rain says "it rains"
		find wet says "the lawn is wet"
		rule "Rain wets the lawn": rain => wet
		given rain = raining
		why wet`)
	if err := session.Run(context.Background(), program); err != nil {
		log.Fatal(err)
	}
	answer, _ := session.It().(*value.Map).Get(value.Text("answer"))
	fmt.Println("answer:", answer)

	// Output:
	// Yes: the lawn is wet.
	//
	//   1   Rain wets the lawn                         lawn.thus:5
	//       and it rains,
	//       so the lawn is wet.
	// answer: "yes"
}
