package value

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

func number(v Value) (float64, error) {
	x, ok := Float(v)
	if !ok {
		return 0, wrongArgument{"a number", v}
	}
	return x, nil
}

func onReal(v Value, function func(float64) float64) (Value, error) {
	x, err := number(v)
	if err != nil {
		return nil, err
	}
	x, err = Finite(function(x))
	return Real(x), err
}

func absolute(args []Value) (Value, error) {
	if x, err := number(args[0]); err != nil || x >= 0 {
		return args[0], err
	}
	return Negate(args[0])
}

func squareRoot(args []Value) (Value, error) {
	if x, _ := Float(args[0]); x < 0 {
		return nil, fmt.Errorf("%s has no square root", args[0])
	}
	return onReal(args[0], math.Sqrt)
}

func logarithm(args []Value) (Value, error) {
	if x, ok := Float(args[0]); ok && x <= 0 {
		return nil, fmt.Errorf("%s has no logarithm", args[0])
	}
	return onReal(args[0], math.Log)
}

func rounded(v Value, toWhole func(float64) float64) (Value, error) {
	x, ok := v.(Real)
	if !ok {
		_, err := number(v)
		return v, err
	}
	n, fits := Whole(Real(toWhole(float64(x))))
	if !fits {
		return nil, ErrOverflow
	}
	return Int(n), nil
}

func round(args []Value) (Value, error) {
	if len(args) == 1 {
		return rounded(args[0], math.Round)
	}
	const mostDigits = 15
	digits, ok := args[1].(Int)
	if !ok || digits < 0 || digits > mostDigits {
		return nil, fmt.Errorf("`round` keeps 0 to %d decimals, not %s", mostDigits, Brief(args[1]))
	}
	scale := math.Pow10(int(digits))
	return onReal(args[0], func(x float64) float64 { return math.Round(x*scale) / scale })
}

func toInt(args []Value) (Value, error) {
	switch v := args[0].(type) {
	case Bool:
		if v {
			return Int(1), nil
		}
		return Int(0), nil
	case Text:
		n, err := strconv.ParseInt(strings.TrimSpace(string(v)), 10, 64)
		if errors.Is(err, strconv.ErrRange) {
			return nil, ErrOverflow
		}
		if err != nil {
			return nil, &Misused{fmt.Errorf("%s is not a whole number", Brief(v)), args}
		}
		return Int(n), nil
	}
	return rounded(args[0], math.Trunc)
}

func toReal(args []Value) (Value, error) {
	text, ok := args[0].(Text)
	if !ok {
		return onReal(args[0], func(x float64) float64 { return x })
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil {
		return nil, &Misused{fmt.Errorf("%s is not a number", Brief(text)), args}
	}
	x, err = Finite(x)
	return Real(x), err
}
