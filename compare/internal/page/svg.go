package page

import (
	"fmt"
	"math"
	"strings"

	"github.com/paulmach/orb/simplify"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
)

// A plotter writes the ground in a map's coordinates.
type plotter struct {
	origin geom.Vec
	scale  float64
	// x and y are the ground's axes on the screen.
	x, y geom.Vec
	// tolerance is how far, on the ground, a line may be simplified.
	tolerance float64
}

func (p plotter) local(v geom.Vec) geom.Vec { return v.Sub(p.origin).Scale(p.scale) }

func (p plotter) screen(v geom.Vec) geom.Vec {
	v = p.local(v)
	return p.x.Scale(v.X).Add(p.y.Scale(v.Y))
}

func (p plotter) pin(at geom.Vec, text, class string) pin {
	at = p.screen(at)
	return pin{X: report.Round(at.X, 6), Y: report.Round(at.Y, 6), Text: text, Class: class}
}

// box is a viewBox that holds some points of the ground.
func (p plotter) box(points ...geom.Vec) string {
	var seen []geom.Vec
	for _, point := range points {
		seen = append(seen, p.screen(point))
	}
	r := geom.BoundsOf(seen...)
	return fmt.Sprintf("%.1f %.1f %.1f %.1f", r.Min.X, r.Min.Y, r.Size().X, r.Size().Y)
}

func (p plotter) area(r geom.Rect) string {
	corners := r.Corners()
	return p.box(corners[:]...)
}

// path writes each point as a step from the one before, which is short. It leaves
// out those that stray from the line by no more than a tolerance, as most of a grid's do.
func (p plotter) path(closed bool, lines ...[]geom.Vec) string {
	var text []byte
	for _, line := range lines {
		var last geom.Vec
		command := "M"
		for i, point := range geom.FromPoints(simplify.DouglasPeucker(max(p.tolerance, 0.1/p.scale)).LineString(geom.LineString(line))) {
			point = p.local(point)
			point = geom.V(math.Round(point.X), math.Round(point.Y))
			text, last = fmt.Appendf(text, "%s%.0f %.0f", command, point.X-last.X, point.Y-last.Y), point
			if command = " "; i == 0 {
				command = "l"
			}
		}
		if closed && len(line) > 0 {
			text = append(text, 'Z')
		}
	}
	return strings.ReplaceAll(string(text), " -", "-")
}

func (p plotter) outline(s collider.Shape) (text string) {
	for _, part := range s.Parts() {
		if part.Form == collider.CircleForm {
			text += p.disc(part.Points[0], part.Radius)
		} else {
			text += p.path(part.Form == collider.PolygonForm, append(part.Holes, part.Points)...)
		}
	}
	return text
}

func (p plotter) disc(center geom.Vec, radius float64) string {
	left, r := p.local(center.Sub(geom.V(radius, 0))), radius*p.scale
	return fmt.Sprintf("M%.2f %.2fa%.2[3]f %.2[3]f 0 1 0 %.2[4]f 0a%.2[3]f %.2[3]f 0 1 0 -%.2[4]f 0Z", left.X, left.Y, r, 2*r)
}

func matrix(x, y, origin geom.Vec) string {
	return fmt.Sprintf("matrix(%.10g,%.10g,%.10g,%.10g,%.10g,%.10g)", x.X, x.Y, y.X, y.Y, origin.X, origin.Y)
}
