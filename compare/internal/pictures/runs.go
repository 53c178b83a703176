package pictures

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/simulate"
	"github.com/gridless/gridless/compare/internal/tables"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
)

const (
	// A frame shows this long, and an animation is sped up to have no more than mostFrames.
	frameDelay = 80 * time.Millisecond
	mostFrames = 150
	gifWidth   = 1000
	// A trail behind a body reaches back so many frames.
	trailFrames = 6
)

func (a artist) played() bool {
	return slices.ContainsFunc(a.Simulations, func(s measure.Simulation) bool { return s.Run != nil })
}

// runSheet has a panel for each run, on the part of the world that never changes.
func (a artist) runSheet(title, subtitle string, fill func(*picture.Panel, measure.Simulation, int)) (picture.Page, error) {
	stages, _ := a.stages()
	lasting, passing, err := splitByTime(stages, a.commonMover())
	if err != nil {
		return picture.Page{}, err
	}
	page := picture.Page{Title: a.Report.Name + ": " + title, Subtitle: subtitle}
	if slices.ContainsFunc(a.Report.Runs, func(run report.Run) bool { return len(run.Trials) > 0 }) {
		page.Subtitle += " The first trial is drawn; the figures sum up all."
	}
	for i, sim := range a.Simulations {
		panel := picture.Panel{Title: sim.Label(), Caption: runCaption(a.Report.Runs[i]), Space: lasting, Passing: passing, Labels: append(a.eventLabels(), a.kindLabels()...), Art: a.wholeArt}
		if sim.Run != nil {
			panel.Trips = a.groupEnds(sim)
			fill(&panel, sim, i)
		}
		page.Panels = append(page.Panels, panel)
	}
	return page, nil
}

func (a artist) tracks() (picture.Page, error) {
	// What a review's picture says of the level need not be said twice.
	reviewed := []report.FindingKind{report.CutOffGround, report.UnreachablePlace, report.NoWayBack, report.BlockedLink}
	aboutRuns := func(f report.Finding) bool {
		return len(f.Trips) == 0 && f.Grade != report.Advice && (a.Report.Review == nil || !slices.Contains(reviewed, f.Kind))
	}
	_, notes := a.headlines(aboutRuns)
	page, err := a.runSheet("tracks", "A line is one agent's way, and a disc where it stood at the end.", func(panel *picture.Panel, sim measure.Simulation, index int) {
		panel.Marks = a.marksFor(sim.Label(), aboutRuns)
		for _, track := range sim.Tracks {
			style := agentStyle(sim, index, track)
			panel.Tracks = append(panel.Tracks, picture.Track{Points: track.Points, Decks: track.Decks, Style: style})
			if group := sim.Groups[track.Group]; len(track.Points) > 0 && (!group.Leave || track.Arrival < 0) {
				panel.Bodies = append(panel.Bodies, bodyAt(track, len(track.Points)-1, group, style))
			}
		}
	})
	page.Table, page.Notes = legend(tables.Runs(a.Report), false), append(a.groupNotes(), notes...)
	return page, err
}

func (a artist) congestion() (picture.Page, error) {
	peak := 0.0
	page, err := a.runSheet("congestion", "How long each spot was covered by agents on their way. Dark is where they queue.", func(panel *picture.Panel, sim measure.Simulation, _ int) {
		panel.Heat = occupancy(sim, a.Scenario.Bounds)
		for _, seconds := range panel.Heat.Values {
			peak = max(peak, seconds)
		}
	})
	for i := range page.Panels {
		page.Panels[i].Heat.Max = peak
	}
	return page, err
}

// agentStyle tells the groups apart if there are several, and else the planners.
func agentStyle(sim measure.Simulation, index int, track simulate.Track) picture.Style {
	if len(sim.Groups) > 1 {
		return Style(track.Group)
	}
	return Style(index)
}

func runCaption(run report.Run) string {
	if run.Problem != "" {
		return "not played: " + run.Problem
	}
	caption := fmt.Sprintf("%d of %d arrived", run.Arrived, run.Agents)
	if run.Arrived > 0 {
		caption += " · first " + report.Seconds(run.First) + " · last " + report.Seconds(run.Last)
	}
	return caption
}

// stages returns the versions of the world that the longest run saw, and that run's tick.
func (a artist) stages() (stages []simulate.Stage, tick float64) {
	for _, sim := range a.Simulations {
		if sim.Run != nil && len(sim.Worlds) > len(stages) {
			stages, tick = sim.Worlds, sim.Tick
		}
	}
	return stages, tick
}

// splitByTime sets the colliders that come, go or move apart from the rest.
func splitByTime(stages []simulate.Stage, mover collider.Mover) (lasting *collider.Space, passing []collider.Shape, err error) {
	type placed struct {
		id     collider.ID
		bounds geom.Rect
	}
	times := map[placed]int{}
	for _, stage := range stages {
		for id, shape := range stage.World.Colliders() {
			times[placed{id, shape.Bounds()}]++
		}
	}
	world := stages[0].World.Edit()
	for i, stage := range stages {
		for id, shape := range stage.World.Colliders() {
			if at := (placed{id, shape.Bounds()}); times[at] < len(stages) {
				times[at], passing = len(stages), append(passing, shape)
				if i == 0 {
					err = cmp.Or(err, world.Remove(id))
				}
			}
		}
	}
	if err != nil {
		return nil, nil, err
	}
	lasting, err = world.Snapshot().SpaceFor(mover)
	return lasting, passing, err
}

// eventLabels says when each passing collider is there.
func (a artist) eventLabels() (labels []picture.Label) {
	label := func(name string, shape collider.Shape, when string, at float64) {
		labels = append(labels, picture.Label{At: shape.Centroid(), Text: fmt.Sprintf("%s %s %s s", name, when, report.Number(at, 4))})
	}
	shapes := map[string]collider.Shape{}
	for _, c := range slices.Backward(a.Scenario.Colliders) {
		shapes[c.Name] = c.Shape
	}
	for _, event := range a.Scenario.Events {
		if event.Add != nil {
			shapes[event.Add.Name] = event.Add.Shape
			label(event.Add.Name, event.Add.Shape, "from", event.At)
		} else if shape, known := shapes[event.Remove]; known && event.Remove != "" {
			label(event.Remove, shape, "until", event.At)
		} else if shape, known := shapes[event.Move]; known && event.Move != "" {
			shapes[event.Move] = shape.Moved(event.By)
			label(event.Move, shapes[event.Move], "from", event.At)
		}
	}
	return labels[:min(len(labels), mostLabels)]
}

// occupancy adds up, on a raster, the seconds for which agents cover the ground before they arrive.
func occupancy(sim measure.Simulation, bounds geom.Rect) picture.Heat {
	const cellsAcross = 400
	size := bounds.Size()
	cell := max(size.X, size.Y) / cellsAcross
	columns, rows := int(size.X/cell)+1, int(size.Y/cell)+1
	seconds := make([]float64, columns*rows)
	for _, track := range sim.Tracks {
		g, points := sim.Groups[track.Group], track.Points
		if track.Arrival >= 0 {
			points = points[:min(max(int(track.Arrival/sim.Tick)-track.FirstTick, 0), len(points))]
		}
		reach := max(g.Radius/cell, 1.5)
		// An agent is sampled about four times while it moves by its own width.
		stride := int(min(max(reach*cell/(2*g.Speed*sim.Tick), 1), 20))
		for i := 0; i < len(points); i += stride {
			at := points[i].Sub(bounds.Min).Scale(1 / cell)
			for y := max(int(at.Y-reach), 0); y <= min(int(at.Y+reach+1), rows-1); y++ {
				for x := max(int(at.X-reach), 0); x <= min(int(at.X+reach+1), columns-1); x++ {
					cover := min(max(reach+0.5-at.Dist(geom.V(float64(x), float64(y))), 0), 1)
					seconds[y*columns+x] += cover * float64(stride) * sim.Tick
				}
			}
		}
	}
	heat := picture.Heat{Name: "seconds covered", Spacing: cell}
	for i, value := range seconds {
		if value > 0 {
			heat.Points = append(heat.Points, bounds.Min.Add(geom.V(float64(i%columns), float64(i/columns)).Scale(cell)))
			heat.Values = append(heat.Values, value)
		}
	}
	return heat
}

// animation plays the runs side by side.
func (a artist) animation() ([]byte, error) {
	end := 0.0
	for _, sim := range a.Simulations {
		if sim.Run != nil {
			end = max(end, sim.Elapsed)
		}
	}
	pace := math.Ceil(max(end/mostFrames/frameDelay.Seconds(), 1))
	step := pace * frameDelay.Seconds()
	stages, tick := a.stages()
	var frames []picture.Page
	for i := range int(math.Ceil(end/step)) + 1 {
		now := min(float64(i)*step, end)
		for len(stages) > 1 && float64(stages[1].Tick)*tick <= now {
			stages = stages[1:]
		}
		space, err := stages[0].World.SpaceFor(a.commonMover())
		if err != nil {
			return nil, err
		}
		frame := picture.Page{Title: a.Report.Name, Subtitle: fmt.Sprintf("%.1f s", now)}
		if pace > 1 {
			frame.Subtitle += fmt.Sprintf(", at %.0f times the speed", pace)
		}
		for index, sim := range a.Simulations {
			if sim.Run != nil {
				frame.Panels = append(frame.Panels, a.moment(sim, index, space, now, trailFrames*step))
			}
		}
		frames = append(frames, frame)
	}
	config := a.config
	config.Width = cmp.Or(config.Width, gifWidth)
	var content bytes.Buffer
	if err := picture.WriteGIF(&content, frames, frameDelay, config); err != nil {
		return nil, err
	}
	return output.SignGIF(content.Bytes()), nil
}

func (a artist) moment(sim measure.Simulation, index int, space *collider.Space, now, trail float64) picture.Panel {
	panel, arrived := picture.Panel{Title: sim.Label(), Space: space, Art: a.wholeArt, Trips: a.groupEnds(sim)}, 0
	for _, track := range sim.Tracks {
		g, at := sim.Groups[track.Group], int(math.Round(now/sim.Tick))-track.FirstTick
		home := track.Arrival >= 0 && track.Arrival <= now+sim.Tick/2
		if home {
			arrived++
		}
		if at < 0 || len(track.Points) == 0 || home && g.Leave {
			continue
		}
		last, style := min(at, len(track.Points)-1), agentStyle(sim, index, track)
		first := min(max(at-int(trail/sim.Tick), 0), last)
		recent := picture.Track{Points: track.Points[first : last+1], Style: style}
		if last < len(track.Decks) {
			recent.Decks = track.Decks[first : last+1]
		}
		panel.Tracks = append(panel.Tracks, recent)
		panel.Bodies = append(panel.Bodies, bodyAt(track, last, g, style))
	}
	panel.Caption = fmt.Sprintf("%d of %d arrived", arrived, sim.Agents)
	return panel
}
