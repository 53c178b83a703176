package art

import (
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// The colours of a route, of what is allowed, and of what is refused or will go.
const RouteColor, Good, Bad = "#e4372b", "#ffffff", "#e4372b"

// RayColor is that of a planner's work.
const RayColor, ink = "#1f6fd0", "#17405c"

// Routes draws ways and their goals, which are given in pixels.
func Routes(legs []geom.Segment, goals []geom.Vec) Sprite {
	var ways, ends pen
	for _, leg := range legs {
		ways = ways.line(leg.A, leg.B)
	}
	for _, goal := range goals {
		ends = ends.ellipse(goal, 6, 3)
	}
	return Sprite{ways.stroke("#fff", 6), ends.stroke("#fff", 3), ways.stroke(RouteColor, 3.5), ends.fill(RouteColor)}
}

// Flag marks a goal that is queued, at a pixel.
func Flag(foot geom.Vec) Sprite {
	top := foot.Sub(geom.V(0, 30))
	cloth := pen{}.polygon(top, top.Add(geom.V(16, 6)), top.Add(geom.V(0, 12)))
	return Sprite{pen{}.ellipse(foot, 6, 3).fill("#fff"), pen{}.line(foot, top).stroke(ink, 2), cloth.stroke("#fff", 2), cloth.fill(RouteColor)}
}

// Blast draws one that has spread over a share of its radius.
func Blast(at geom.Vec, height, share float64) Sprite {
	wave := pen{}.disc(at, height, share*game.BlastRadius)
	return Sprite{wave.fill("#ffb13b70"), wave.stroke("#fff3c4", 5), pen{}.disc(at, height+0.3*share, 1.2*(1-share)).fill("#ff6a2b")}
}

// Wake draws the boat's way ahead.
func Wake(route []geom.Vec) Sprite { return Sprite{pen{}.trace(route...).stroke("#ffffff90", 2)} }

// Footprint marks the ground that a shape takes, with a margin.
func Footprint(shape collider.Shape, margin float64, color string) Sprite {
	rim := pen{}.patch(grown(outline(shape), shape.Centroid(), margin)...)
	return Sprite{rim.fill(color + "55"), rim.stroke(color, 2)}
}

// Box draws a rectangle of the picture, as for selecting.
func Box(r geom.Rect) Sprite {
	corners := r.Corners()
	box := pen{}.polygon(corners[:]...)
	return Sprite{box.fill("#ffffff38"), box.stroke(ink, 3), box.stroke("#fff", 1.5)}
}

// Rays draws a planner's rays, to go over all else, as the route runs along them.
func Rays(in *gridless.Insides) Sprite {
	var rays, hits pen
	for _, ray := range in.Rays {
		rays = rays.trace(ray.A, ray.B)
	}
	for _, hit := range in.Hits {
		hits = hits.disc(hit, 0, 0.2)
	}
	return Sprite{rays.stroke("#fff", 4.5), hits.stroke("#fff", 2), rays.stroke(RayColor, 2.5), hits.fill(RayColor)}
}

// Insides draws whatever else a planner has to show.
func Insides(in *gridless.Insides) Sprite {
	var faces, entered, edges pen
	for _, face := range in.Faces {
		faces = faces.patch(face...)
	}
	for _, i := range in.SearchedFaces {
		entered = entered.patch(in.Faces[i]...)
	}
	for _, edge := range in.Edges {
		edges = edges.trace(edge.A, edge.B)
	}
	sprite := Sprite{entered.fill(RayColor + "38"), faces.stroke(ink+"70", 0.8), edges.stroke(ink+"48", 0.8)}
	if len(in.Edges) > 0 { // Waypoints are few, and can be bold.
		return append(sprite, dots(in.Nodes).stroke("#fff", 7), dots(in.Nodes).stroke(ink, 4.5), dots(in.Searched).stroke(RayColor, 6))
	}
	if len(in.Headings) > 0 {
		return append(sprite, headings(in).stroke(ink+"a0", 1))
	}
	return slices.Concat(sprite, Sprite{dots(in.Nodes).stroke(ink+"80", 2), dots(in.Searched).stroke(RayColor, 4)})
}

// dots are lines so short that only their round ends show.
func dots(points []geom.Vec) (p pen) {
	for _, at := range raised(0, points...) {
		p = p.line(at, at.Add(geom.V(0.2, 0)))
	}
	return p
}

func headings(in *gridless.Insides) (p pen) {
	for i, node := range in.Nodes {
		p = p.trace(node, node.Add(in.Headings[i].Scale(0.7*in.Spacing)))
	}
	return p
}
