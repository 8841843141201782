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
