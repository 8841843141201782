// Package figure is the vocabulary of what a view draws on its squares: lines, circles, cages and the like.
package figure

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Shape is a kind of figure, and the key that holds its places.
type Shape string

// The shapes.
const (
	Line    Shape = "line"
	Arrow   Shape = "arrow"
	Circle  Shape = "circle"
	Square  Shape = "square"
	Diamond Shape = "diamond"
	Label   Shape = "label"
	Cage    Shape = "cage"
	Split   Shape = "split"
)

// Point is a place on a grid. The middles of squares are whole numbers, so edges and corners are halves.
type Point struct{ Row, Column float64 }

// Plus adds some times a step.
func (p Point) Plus(times float64, step Point) Point {
	return Point{p.Row + times*step.Row, p.Column + times*step.Column}
}

// Towards gives the step of length 1 that leads to q, and the distance.
func (p Point) Towards(q Point) (step Point, distance float64) {
	way := q.Plus(-1, p)
	if distance = math.Hypot(way.Row, way.Column); distance > 0 {
		step = Point{}.Plus(1/distance, way)
	}
	return step, distance
}

// Figure is the part of a drawing that never depends on unknowns.
type Figure struct {
	Shape  Shape
	Points []Point
	// Size is the width of its line, its outline or its letters, in squares.
	Size float64
	// Colour and Fill are keys of Colours. An empty one is not painted.
	Colour, Fill string
	// Name says what it stands for.
	Name string
}

// Colours are light enough for a digit to be read on them, except black and the darkest grey.
var Colours = map[string]string{
	"black": "#111111", "white": "#ffffff", "grey": "#c9c9c9", "dark grey": "#808080", "red": "#f29b9b", "orange": "#f9c27f", "yellow": "#f3e37c",
	"green": "#8fdc8f", "teal": "#7fd3cb", "blue": "#96c6f7", "purple": "#c9a6ee", "pink": "#f8b9dc", "brown": "#cdb08f",
}

// kind is a shape with its usual size, and the keys that it has besides those of all.
type kind struct {
	shape Shape
	size  float64
	keys  string
}

var kinds = []kind{
	{Line, 0.1, "size times"}, {Arrow, 0.05, "size"},
	{Circle, 0.75, "size fill show"}, {Square, 0.75, "size fill show"}, {Diamond, 0.75, "size fill show"},
	{Label, 0.5, "size show"}, {Cage, 0, "show"}, {Split, 0, "across down"},
}

// Reach is the most squares that a figure may measure, or lie outside its grid.
const Reach = 10

// In reports whether a map describes a figure.
func In(fields *value.Map) bool { return kindOf(fields) >= 0 }

func kindOf(fields *value.Map) int {
	return slices.IndexFunc(kinds, func(k kind) bool { return fields.Keys().Has(value.Text(k.shape)) })
}

// Read checks the keys of a figure, and takes those that must be known.
func Read(fields *value.Map) (*Figure, error) {
	if !In(fields) {
		var shapes []string
		for _, k := range kinds {
			shapes = append(shapes, string(k.shape))
		}
		return nil, fmt.Errorf("a map among the rows of a view is a figure, and needs one of `%s`", strings.Join(shapes, "`, `"))
	}
	k := kinds[kindOf(fields)]
	f := &Figure{Shape: k.shape, Size: k.size, Colour: "black"}
	allowed := strings.Fields(k.keys + " colour name when")
	for i, v := range fields.Values() {
		var err error
		switch key := value.Display(fields.At(i)); {
		case key == string(k.shape):
			f.Points, err = k.points(v)
		case !slices.Contains(allowed, key):
			err = fmt.Errorf("this %s may have `%s`, but no `%s`%s", k.shape, strings.Join(allowed, "`, `"), key, source.Suggest(key, allowed))
		case key == "size":
			if f.Size = number(v); !(f.Size > 0 && f.Size <= Reach) {
				err = fmt.Errorf("`size` is a number of squares, above 0 and at most %d, not %s", Reach, value.Brief(v))
			}
		case key == "colour":
			f.Colour, err = colour(v)
		case key == "fill":
			f.Fill, err = colour(v)
		case key == "name" && v.Kind() != value.KindNull:
			f.Name = value.Display(v)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (k kind) points(v value.Value) ([]Point, error) {
	places := []value.Value{v}
	if k.shape == Line || k.shape == Arrow || k.shape == Cage {
		if set, ok := v.(*value.Set); ok && k.shape == Cage {
			places = make([]value.Value, set.Len())
			for i := range places {
				places[i] = set.At(i)
			}
		} else if places, _ = value.Parts(v); len(places) == 0 {
			return nil, fmt.Errorf("`%s` is a list of places, not %s", k.shape, value.Brief(v))
		}
	}
	var points []Point
	for _, place := range places {
		parts, _ := value.Parts(place)
		if len(parts) != 2 || math.IsNaN(number(parts[0])+number(parts[1])) {
			return nil, fmt.Errorf("a place in `%s` is a row and a column, such as (2, 3), not %s", k.shape, value.Brief(place))
		}
		points = append(points, Point{number(parts[0]), number(parts[1])})
	}
	if len(points) == 0 {
		return nil, fmt.Errorf("this %s has no squares", k.shape)
	}
	return points, nil
}

// number gives NaN for what is none.
func number(v value.Value) float64 {
	switch v := v.(type) {
	case value.Int:
		return float64(v)
	case value.Real:
		return float64(v)
	}
	return math.NaN()
}

func colour(v value.Value) (string, error) {
	if v.Kind() == value.KindNull {
		return "", nil
	}
	if name := value.Display(v); Colours[name] != "" {
		return name, nil
	}
	return "", fmt.Errorf("a colour is null or one of %s, not %s", strings.Join(slices.Sorted(maps.Keys(Colours)), ", "), value.Brief(v))
}
