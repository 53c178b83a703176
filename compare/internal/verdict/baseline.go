package verdict

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
)

const maxBaselineBytes = 1 << 30

// A Baseline is an earlier report. Each of its scenarios is handed out once.
type Baseline struct{ left []*report.Scenario }

// ReadBaseline reads the output of --format json, also as UTF-16, which is what
// Windows PowerShell makes of it.
func ReadBaseline(path string) (*Baseline, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxBaselineBytes {
		return nil, fmt.Errorf("%s is over the limit of %s for a baseline; save it without --tracks", path, report.Bytes(maxBaselineBytes))
	}
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxBaselineBytes), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("%s:%d: this is not UTF-8 text; save the file as UTF-8", path, i+1)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	var old report.Report
	switch err = decoder.Decode(&old); {
	case errors.Is(err, io.EOF):
		err = errors.New("it is empty")
	case err != nil:
	case old.Scenarios == nil || slices.Contains(old.Scenarios, nil):
		err = errors.New(`it has no list of "scenarios"`)
	case old.Version != report.Version:
		err = fmt.Errorf("its version is %d, not %d", old.Version, report.Version)
	case decoder.More():
		err = errors.New("more follows the report")
	default:
		err = checkStatuses(old.Scenarios)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a report of compare (%w); make one with --format json", path, err)
	}
	return &Baseline{old.Scenarios}, nil
}

// checkStatuses refuses an unknown status, which would rank lowest and so hide a fall.
func checkStatuses(scenarios []*report.Scenario) error {
	for _, s := range scenarios {
		for _, trip := range s.Trips {
			for _, r := range trip.Results {
				if r.Status != report.Failed && r.Status.Rank() == 0 {
					return fmt.Errorf("trip %q of %q has the status %q", trip.Name, s.Name, r.Status)
				}
			}
		}
	}
	return nil
}

// An Identity is what a scenario is known by.
type Identity struct{ Name, File string }

// Match hands each of some scenarios its own of the baseline, or nil: by its file, or else its name. If just one is left on each side, it was renamed.
func (b *Baseline) Match(now []Identity) []*report.Scenario {
	matched := make([]*report.Scenario, len(now))
	sameFile := func(id Identity, s *report.Scenario) bool { return filepath.Clean(s.File) == filepath.Clean(id.File) }
	left := len(now)
	for _, matches := range []func(Identity, *report.Scenario) bool{
		func(id Identity, s *report.Scenario) bool { return s.Name == id.Name && sameFile(id, s) },
		func(id Identity, s *report.Scenario) bool { return s.Game == "" && sameFile(id, s) },
		func(id Identity, s *report.Scenario) bool {
			return s.Name == id.Name && filepath.Base(s.File) == filepath.Base(id.File)
		},
		func(id Identity, s *report.Scenario) bool { return s.Name == id.Name },
		func(Identity, *report.Scenario) bool { return left == 1 && len(b.left) == 1 },
	} {
		for i, id := range now {
			if matched[i] != nil {
				continue
			}
			if old, ok := take(&b.left, func(s *report.Scenario) bool { return matches(id, s) }); ok {
				matched[i] = old
				left--
			}
		}
	}
	return matched
}

// Left names the scenarios that were never taken.
func (b *Baseline) Left() (names []string) {
	for _, s := range b.left {
		names = append(names, s.Name)
	}
	return names
}

func take[T any](from *[]T, matches func(T) bool) (item T, ok bool) {
	i := slices.IndexFunc(*from, matches)
	if i < 0 {
		return item, false
	}
	item = (*from)[i]
	if i == 0 {
		*from = (*from)[1:]
	} else {
		*from = slices.Delete(*from, i, i+1)
	}
	return item, true
}

// A comparison gathers the changes of one scenario.
type comparison struct {
	*report.Scenario
	// allowed is by how many percent a figure may get worse without failing.
	allowed float64
}

// Compare records in now how it differs from old, which may be nil, and uses
// old up. If failIfWorse is not nil, a worse status or a new grave finding is a failure too, and so is
// a figure that grew by more than that many percent, or a level that the baseline lacks. hidden reports whether a point is now out of reach.
func Compare(now, old *report.Scenario, failIfWorse *float64, hidden func(deck string, at geom.Vec) bool) {
	now.Baseline = &report.Comparison{Changes: []report.Change{}}
	c := comparison{now, math.NaN()}
	if failIfWorse != nil {
		c.allowed = *failIfWorse
	}
	if old == nil {
		const text = "the baseline has no such scenario"
		if c.add(report.Change{Text: text}, 0); failIfWorse != nil {
			c.Failures = append(c.Failures, report.Failure{Text: text + ", so it may have got worse; make the baseline again"})
		}
		return
	}
	if old.Name != now.Name {
		c.add(report.Change{Text: "compared with the baseline's " + report.Quote(old.Name)}, 0)
	}
	if old.Radius != now.Radius {
		text := fmt.Sprintf("the baseline was made with radius %g, and this report with radius %g", old.Radius, now.Radius)
		now.Warnings = append(now.Warnings, text)
		c.add(report.Change{Text: text}, 0)
	}
	if old.Review != nil && old.Review.Walks == nil {
		now.Notes = append(now.Notes, "the baseline has no walks to compare; make it again")
	}
	for _, planner := range now.Planners {
		if !slices.ContainsFunc(old.Planners, func(p report.Planner) bool { return p.Planner == planner.Planner }) {
			c.add(report.Change{Planner: planner.Planner, Text: "not in the baseline"}, 0)
		}
	}
	for _, trip := range now.Trips {
		if before, ok := takeTrip(&old.Trips, trip); ok {
			c.trip(trip, before)
		} else {
			c.add(report.Change{Trip: trip.Name, Text: "new"}, 0)
		}
	}
	for _, trip := range old.Trips {
		c.add(report.Change{Trip: trip.Name, Text: "gone"}, 0)
	}
	for _, run := range now.Runs {
		if before, ok := take(&old.Runs, func(r report.Run) bool { return r.Planner == run.Planner }); ok {
			c.run(run, before)
		}
	}
	c.findings(old.Findings, old.Review != nil, hidden)
}

var levelKinds = []report.FindingKind{
	report.CutOffGround, report.GapTooNarrow, report.BlockedStart, report.UnreachablePlace, report.NoWayBack, report.BlockedLink,
	report.StartsApart, report.WarpToNowhere, report.UnreachableMap, report.NoGround,
}

// findings lists those about the level itself that have come or gone. One that has become
// grave is for the worse, unless the baseline has no review, and so may merely not have looked.
func (c comparison) findings(old []report.Finding, reviewed bool, hidden func(deck string, at geom.Vec) bool) {
	aboutLevel := func(f report.Finding) bool { return slices.Contains(levelKinds, f.Kind) }
	near := geom.R(c.Bounds[0], c.Bounds[1], c.Bounds[2], c.Bounds[3]).Diagonal() / 50
	same := func(a, b report.Finding) bool {
		switch {
		case a.Kind != b.Kind || a.Deck != b.Deck:
			return false
		case a.At == nil || b.At == nil:
			return a.At == b.At
		}
		// A piece's middle moves with any edit of its outline. It is the same while it has not grown much.
		return a.Name == b.Name && (a.At.Vec().Dist(b.At.Vec()) < near || b.Holds != nil && b.Holds(a.At.Vec()) && b.Area < 1.5*a.Area)
	}
	old = slices.DeleteFunc(old, func(f report.Finding) bool { return !aboutLevel(f) })
	fresh, anyWorse := map[int]bool{}, false
	for i := range c.Findings {
		now := &c.Findings[i]
		if !aboutLevel(*now) {
			continue
		}
		before, known := take(&old, func(f report.Finding) bool { return same(f, *now) })
		now.Worse, fresh[i] = reviewed && now.Grade == report.Grave && before.Grade != report.Grave, !known
		anyWorse = anyWorse || now.Worse
	}
	for i := range c.Findings {
		now := &c.Findings[i]
		// What is new is told by itself if its cause is not.
		if now.Because != 0 && slices.ContainsFunc(c.Findings, func(f report.Finding) bool { return f.Key == now.Because && (f.Worse || !now.Worse) }) {
			continue
		}
		switch {
		case now.Kind == report.LongerWalk:
			now.Worse = true
			c.add(report.Change{Text: now.Text, Told: true}, now.Growth)
		case now.Worse:
			now.Because = 0
			c.add(report.Change{Text: "New and grave: " + now.Text, Told: true}, math.Inf(1))
		case fresh[i]:
			c.add(report.Change{Text: "New: " + now.Text}, 0)
		}
	}
	for _, gone := range old {
		switch {
		case gone.Cause != nil:
		case slices.ContainsFunc(c.Accepted, func(f report.Finding) bool { return same(gone, f) }):
			c.add(report.Change{Text: "Now accepted: " + gone.Text}, 0)
		case anyWorse && gone.At != nil && hidden(gone.Deck, gone.At.Vec()):
			c.add(report.Change{Text: "Hidden behind a new fault: " + gone.Text}, 0)
		default:
			c.add(report.Change{Text: "No longer so: " + gone.Text}, 0)
		}
	}
}

// takeTrip goes by the ends before the name, as nameless trips are numbered anew after an edit.
func takeTrip(old *[]report.Trip, trip report.Trip) (report.Trip, bool) {
	if before, ok := take(old, func(t report.Trip) bool { return t.From == trip.From && t.To == trip.To }); ok {
		return before, true
	}
	return take(old, func(t report.Trip) bool { return t.Name == trip.Name })
}

// add takes by how many percent the change is for the worse.
func (c comparison) add(change report.Change, worse float64) {
	change.Worse = worse > 0
	c.Baseline.Changes = append(c.Baseline.Changes, change)
	if !math.IsNaN(c.allowed) && worse > c.allowed {
		c.Failures = append(c.Failures, report.Failure{Trip: change.Trip, Planner: change.Planner, Text: "worse than the baseline: " + change.Text, Told: change.Told})
	}
}

func (c comparison) trip(trip, before report.Trip) {
	if trip.From != before.From || trip.To != before.To {
		c.add(report.Change{Trip: trip.Name, Text: fmt.Sprintf("runs from %s to %s; it ran from %s to %s",
			c.Place(trip.From), c.Place(trip.To), c.Place(before.From), c.Place(before.To))}, 0)
	}
	for _, now := range trip.Results {
		old, ok := take(&before.Results, func(r report.Result) bool { return r.Planner == now.Planner })
		if !ok {
			continue
		}
		change := report.Change{Trip: trip.Name, Planner: now.Planner, OldPath: old.Path}
		differs := func(a, b float64) bool { return math.Abs(a-b) > c.Tolerance() }
		worse := 0.0
		switch {
		case old.Status != now.Status:
			change.Text, worse = fmt.Sprintf("%s → %s", old.Status, now.Status), math.Inf(old.Status.Rank()-now.Status.Rank())
		case now.Collides && !old.Collides:
			change.Text, worse = "the path now collides", math.Inf(1)
		case old.Collides && !now.Collides:
			change.Text = "the path no longer collides"
		case now.Status == report.Nearest && differs(old.Error, now.Error):
			change.Text, worse = growth("Error", old.Error, now.Error, c.Length)
		case c.Weighted && differs(old.Cost, now.Cost):
			change.Text, worse = growth("Cost", old.Cost, now.Cost, c.Length)
		case differs(old.Travel, now.Travel):
			change.Text, worse = growth("Travel", old.Travel, now.Travel, c.Length)
		default:
			continue
		}
		c.add(change, worse)
	}
}

func (c comparison) run(now, old report.Run) {
	change := report.Change{Planner: now.Planner}
	switch lost := (now.Agents - now.Arrived) - (old.Agents - old.Arrived); {
	case lost != 0:
		change.Text = fmt.Sprintf("arrived %d of %d → %d of %d", old.Arrived, old.Agents, now.Arrived, now.Agents)
		c.add(change, math.Inf(lost))
	case math.Abs(now.Last-old.Last) > now.Tick/2:
		var worse float64
		change.Text, worse = growth("last arrival", old.Last, now.Last, report.Seconds)
		c.add(change, worse)
	}
}

func growth(figure string, old, now float64, write func(float64) string) (text string, percent float64) {
	text, percent = fmt.Sprintf("%s %s → %s", figure, write(old), write(now)), 100*(now/old-1)
	if old > 0 {
		text += fmt.Sprintf(" (%+.1f%%)", percent)
	}
	return text, percent
}
