package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Length writes a distance with as many decimals as the world's size warrants.
func (s *Scenario) Length(value float64) string { return fixed(value, s.decimals()) }

// Place writes a point briefly.
func (s *Scenario) Place(p Point) string {
	brief := func(value float64) string {
		text := fixed(value, max(s.decimals()-1, 0))
		if strings.Contains(text, ".") {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		return text
	}
	return "(" + brief(p[0]) + ", " + brief(p[1]) + ")"
}

func (s *Scenario) decimals() int {
	return min(max(-int(math.Floor(math.Log10(s.Tolerance())))-1, 0), 15)
}

// fixed never writes a minus before zero.
func fixed(value float64, decimals int) string {
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Round keeps so many significant digits.
func Round(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return rounded
}

// Floor rounds a positive value down to so many significant digits.
func Floor(value float64, digits int) float64 {
	step := math.Pow10(int(math.Floor(math.Log10(value))) + 1 - digits)
	// The skin round obstacles takes a hair off each width.
	return Round(step*math.Floor(value/step+1e-3), digits)
}

// Number writes at most so many significant digits, with no exponent.
func Number(value float64, digits int) string {
	return strconv.FormatFloat(Round(value, digits), 'f', -1, 64)
}

// Percent writes a figure that is in percent already.
func Percent(value float64) string { return fixed(value, 1) + "%" }

// Seconds writes a simulated time.
func Seconds(value float64) string { return fixed(value, 2) + " s" }

// Micros writes a measured time to three digits, in the unit that suits it.
func Micros(value float64) string { return scaled(value, "µs", "ms", "s") }

// Bytes writes a size to three digits.
func Bytes(count int) string { return scaled(float64(count), "B", "kB", "MB", "GB") }

func scaled(value float64, units ...string) string {
	for len(units) > 1 && Round(value, 3) >= 1000 {
		value, units = value/1000, units[1:]
	}
	return Number(value, 3) + " " + units[0]
}

// Count writes "1 trip" or "2 trips".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// List writes "a, b and c".
func List(items []string) string { return join(items, " and ") }

// ListOr writes "a, b or c".
func ListOr(items []string) string { return join(items, " or ") }

func join(items []string, lastJoint string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + lastJoint + items[last]
	}
	return strings.Join(items, "")
}

// Quote sets a name from a file off from the sentence round it.
func Quote(name string) string { return `"` + name + `"` }
