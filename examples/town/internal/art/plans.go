package art

import (
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// RouteColor is that of the hero and the way ahead.
const RouteColor = "#e4372b"

const ink, searched = "#17405c", "#1f6fd0"

// Route draws what the hero has yet to walk, and a halo to go under it.
func Route(from geom.Vec, ahead []geom.Vec) (route, halo Sprite) {
	if len(ahead) == 0 {
		return nil, nil
	}
	way, end := pen{}.line(onScreen(append([]geom.Vec{from}, ahead...)...)...), pen{}.disc(ahead[len(ahead)-1], 0, 0.25)
	return Sprite{way.stroke(RouteColor, 4), end.fill(RouteColor)}, Sprite{way.stroke("#fff", 7), end.stroke("#fff", 3)}
}

// Insides draws whatever a planner has to show.
func Insides(in *gridless.Insides) Sprite {
	var faces, entered, edges, rays, hits pen
	for _, face := range in.Faces {
		faces = faces.polygon(onScreen(face...)...)
	}
	for _, i := range in.SearchedFaces {
		entered = entered.polygon(onScreen(in.Faces[i]...)...)
	}
	for _, edge := range in.Edges {
		edges = edges.line(onScreen(edge.A, edge.B)...)
	}
	for _, ray := range in.Rays {
		rays = rays.line(onScreen(ray.A, ray.B)...)
	}
	for _, hit := range in.Hits {
		hits = hits.disc(hit, 0, 0.18)
	}
	sprite := Sprite{
		entered.fill(searched + "38"), faces.stroke(ink+"70", 0.8), edges.stroke(ink+"28", 0.6),
		rays.stroke(searched, 1.5), hits.fill(searched),
	}
	if len(in.Headings) > 0 {
		return append(sprite, headings(in).stroke(ink+"a0", 1))
	}
	return slices.Concat(sprite, Sprite{dots(in.Nodes).stroke(ink+"80", 2), dots(in.Searched).stroke(searched, 4)})
}

// dots are lines so short that only their round ends show.
func dots(points []geom.Vec) (p pen) {
	for _, at := range onScreen(points...) {
		p = p.line(at, at.Add(geom.V(0.2, 0)))
	}
	return p
}

func headings(in *gridless.Insides) (p pen) {
	for i, node := range in.Nodes {
		p = p.line(onScreen(node, node.Add(in.Headings[i].Scale(0.7*in.Spacing)))...)
	}
	return p
}
