package report

// FilmedResult is a result with one film, for the tests outside the package.
type FilmedResult struct {
	remark
	Film Film
}

func (FilmedResult) write(p *printer) { p.say("Here it goes.") }
func (r FilmedResult) films() []Film  { return []Film{r.Film} }
