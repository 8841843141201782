package report

// Film is a sequence of pictures that a page shows one at a time, such as the states along a plan.
type Film struct {
	Title  string
	Frames []Frame
}

// Frame is one moment of a Film.
type Frame struct {
	Caption  string
	Pictures []Picture
}

// filmed is a Result that a page shows with films after its text.
type filmed interface {
	films() []Film
}

type pageFilm struct {
	Title  string      `json:"title,omitempty"`
	Frames []pageFrame `json:"frames"`
}

type pageFrame struct {
	Caption  string        `json:"caption"`
	Pictures []pagePicture `json:"pictures"`
}

func newPageFilm(film Film) *pageFilm {
	return &pageFilm{Title: film.Title, Frames: mapped(film.Frames, func(frame Frame) pageFrame {
		return pageFrame{Caption: unglued(frame.Caption), Pictures: pagePictures(frame.Pictures)}
	})}
}
