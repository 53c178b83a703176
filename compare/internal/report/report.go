// Package report holds what compare found, as plain data. Its JSON form is the
// output of --format json, and what --baseline reads back.
package report

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Version is the version of the JSON form.
const Version = 1

// A Report covers every scenario of one call.
type Report struct {
	Version   int         `json:"version"`
	Scenarios []*Scenario `json:"scenarios"`
	// Games sums up the files that have several maps, each of which is a scenario.
	Games  []*Game     `json:"games,omitempty"`
	Errors []FileError `json:"errors,omitempty"`
	// Missing names the scenarios that only the baseline has.
	Missing []string `json:"missing,omitempty"`
}

// A FileError says why a file has no scenario in the report.
type FileError struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

// A Scenario is one world's results.
type Scenario struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Game is the file of the game that the scenario is a map of.
	Game        string     `json:"game,omitempty"`
	Description string     `json:"description,omitempty"`
	Bounds      [4]float64 `json:"bounds"`
	Radius      float64    `json:"radius"`
	// Weighted is set where regions, links or rules make cost differ from travel.
	Weighted bool `json:"weighted"`
	// GridOptions are those that flags gave to every grid planner.
	GridOptions []string `json:"gridOptions,omitempty"`
	// Repeat is how often each query was timed.
	Repeat   int       `json:"repeat"`
	Planners []Planner `json:"planners"`
	Trips    []Trip    `json:"trips"`
	Runs     []Run     `json:"runs"`

	Notes    []string  `json:"notes,omitempty"`
	Warnings []string  `json:"warnings,omitempty"`
	Findings []Finding `json:"findings,omitempty"`
	// Accepted are the findings that the file says are intended.
	Accepted []Finding `json:"accepted,omitempty"`
	// Review is nil for a scenario that only compares planners.
	Review *Review `json:"review,omitempty"`
	// Checked counts the expectations that were held against a result.
	Checked  int       `json:"checked,omitempty"`
	Failures []Failure `json:"failures,omitempty"`
	// Baseline is nil unless one was given.
	Baseline *Comparison `json:"baseline,omitempty"`
	Pictures []Picture   `json:"pictures,omitempty"`
}

// A Planner is what it took to set one planner up.
type Planner struct {
	Planner     string  `json:"planner"`
	BuildMicros float64 `json:"buildMicros"`
	Bytes       int     `json:"bytes"`
	Spacing     float64 `json:"spacing,omitempty"`
	// Problem says why the planner could not be built.
	Problem string `json:"problem,omitempty"`
}

// A Trip has one result for each of its scenario's Planners, in their order.
type Trip struct {
	Name     string   `json:"name"`
	From     Point    `json:"from"`
	To       Point    `json:"to"`
	FromDeck string   `json:"fromDeck,omitempty"`
	ToDeck   string   `json:"toDeck,omitempty"`
	Target   string   `json:"target,omitempty"`
	Random   bool     `json:"random,omitempty"`
	Actual   float64  `json:"actual"`
	Results  []Result `json:"results"`
}

// Status is how a trip ended.
type Status string

// The statuses, best first.
const (
	Reached Status = "reached"
	Nearest Status = "nearest"
	Failed  Status = "failed"
)

// Rank is greater for a better status.
func (s Status) Rank() int {
	switch s {
	case Reached:
		return 2
	case Nearest:
		return 1
	}
	return 0
}

// A Result is one planner's answer to one trip.
type Result struct {
	Planner    string  `json:"planner"`
	Status     Status  `json:"status"`
	Nodes      int     `json:"nodes"`
	Travel     float64 `json:"travel"`
	Cost       float64 `json:"cost"`
	Error      float64 `json:"error"`
	Difference float64 `json:"difference"`
	Excess     float64 `json:"excess"`
	Collides   bool    `json:"collides"`
	// Short is set if one can get nearer to the goal, so that Excess flatters.
	Short    bool    `json:"short"`
	Best     bool    `json:"best"`
	Expanded int     `json:"expanded"`
	Micros   float64 `json:"micros"`
	Spread   *Spread `json:"spread,omitempty"`
	Path     []Point `json:"path"`
	Jumps    []int   `json:"jumps"`
	// Decks names the sheet of each leg, in a world that has decks.
	Decks []string `json:"decks,omitzero"`
}

// Sound reports whether the path can be walked and gets as far as any can.
func (r Result) Sound() bool { return !r.Short && !r.Collides }

// Spread tells how the times of a repeated query varied, in microseconds.
type Spread struct {
	Min           float64 `json:"min"`
	LowerQuartile float64 `json:"lowerQuartile"`
	UpperQuartile float64 `json:"upperQuartile"`
	Max           float64 `json:"max"`
	// Quickest counts the rounds in which no other planner was quicker.
	Quickest int `json:"quickest"`
}

// A Run is one planner's simulation of the scenario's groups. With several
// trials, Figures sums them up.
type Run struct {
	Planner string `json:"planner"`
	Figures
	Problem string    `json:"problem,omitempty"`
	Trials  []Figures `json:"trials,omitempty"`
	Tick    float64   `json:"tick"`
	Tracks  []Track   `json:"tracks,omitempty"`
}

// Figures are what a run measured. Arrivals are in simulated seconds.
type Figures struct {
	Agents         int     `json:"agents"`
	Arrived        int     `json:"arrived"`
	Unreachable    int     `json:"unreachable"`
	First          float64 `json:"first"`
	Last           float64 `json:"last"`
	Mean           float64 `json:"mean"`
	PlanningMicros float64 `json:"planningMicros"`
	Replans        int     `json:"replans"`
	// Closest is the least gap between two bodies; nil if no two were ever about.
	Closest    *float64 `json:"closest"`
	SumOfCosts int      `json:"sumOfCosts,omitempty"`
	LowerBound int      `json:"lowerBound,omitempty"`
}

// A Track is an agent's position at every tick.
type Track struct {
	Group     int     `json:"group"`
	FirstTick int     `json:"firstTick"`
	Points    []Point `json:"points"`
}

// A Failure is an expectation that did not hold.
type Failure struct {
	Trip    string `json:"trip"`
	Planner string `json:"planner"`
	Text    string `json:"text"`
	// Told is set if it only repeats a finding.
	Told bool `json:"-"`
}

// A Comparison lists what differs from the baseline.
type Comparison struct {
	Changes []Change `json:"changes"`
}

// A Change is one difference from the baseline.
type Change struct {
	Trip    string `json:"trip,omitempty"`
	Planner string `json:"planner,omitempty"`
	Text    string `json:"text"`
	Worse   bool   `json:"worse"`
	// Told is set if it only repeats a finding.
	Told bool `json:"-"`
	// OldPath is the baseline's path, for the picture.
	OldPath []Point `json:"-"`
}

// A Picture is a file beside index.html.
type Picture struct {
	File  string `json:"file"`
	Shows string `json:"shows"`
}

// A Point is x and y.
type Point [2]float64

// PointOf converts a vector.
func PointOf(v geom.Vec) Point { return Point{v.X, v.Y} }

// Vec converts back.
func (p Point) Vec() geom.Vec { return geom.V(p[0], p[1]) }

// PointsOf converts a line. The result is never nil, so that JSON has a list.
func PointsOf(line []geom.Vec) []Point {
	points := make([]Point, len(line))
	for i, v := range line {
		points[i] = PointOf(v)
	}
	return points
}

// Vecs converts a line back.
func Vecs(points []Point) []geom.Vec {
	line := make([]geom.Vec, len(points))
	for i, p := range points {
		line[i] = p.Vec()
	}
	return line
}

// Tolerance is the distance within which two of the scenario's figures tie.
func (s *Scenario) Tolerance() float64 {
	return 1e-5 * math.Hypot(s.Bounds[2]-s.Bounds[0], s.Bounds[3]-s.Bounds[1])
}
