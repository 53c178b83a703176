package findings

import (
	"cmp"
	"math"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func objectOf(o scenario.Object) *report.Object {
	if o == (scenario.Object{}) {
		return nil
	}
	return &report.Object{ID: o.ID, Name: o.Name, Class: o.Class, Layer: o.Layer}
}

func describe(o report.Object) string {
	text := scenario.Object{ID: o.ID, Name: o.Name, Class: o.Class, Layer: o.Layer}.String()
	if o.Name == "" && o.ID != "" {
		return "object #" + o.ID + " (" + scenario.Object{Class: o.Class, Layer: o.Layer}.String() + ")"
	}
	return text
}

// locate says where a point is in the editor; details follow that in words.
func (q *inquiry) locate(p geom.Vec, details ...string) (location report.Location) {
	if editor := q.Scenario.Editor; editor != nil {
		// The skin round obstacles shifts a point by far less than this, and could tip it into another cell.
		step := math.Pow10(int(math.Floor(math.Log10(q.Report.Tolerance()))))
		if snapped := geom.V(math.Round(p.X/step)*step, math.Round(p.Y/step)*step); snapped.Dist(p) < step/10 {
			p = snapped
		}
		found := editor.Locate(p)
		digits := 8
		if found.LonLat || !found.HasCell {
			digits = 12
		}
		location = report.Location{Pixel: &report.Point{report.Round(found.Pixel.X, digits), report.Round(found.Pixel.Y, digits)}, Level: found.Level}
		if found.HasCell {
			location.Cell = &found.Cell
		}
		details = append([]string{"In the editor: " + found.String()}, details...)
	} else if len(details) > 0 {
		details[0] = "It is " + details[0]
	}
	if len(details) > 0 {
		location.Where = strings.Join(details, "; ") + "."
	}
	return location
}

// blame makes a collider a finding's culprit, and returns what to call it. An object is located by its middle, and cells by a point on them.
func (q *inquiry) blame(f *report.Finding, c *scenario.Collider, on geom.Vec) string {
	object := report.Object{ID: c.Object.ID, Name: cmp.Or(c.Object.Name, c.Name), Class: c.Object.Class, Layer: c.Object.Layer}
	if middle := c.Shape.Centroid(); object.ID != "" {
		on = middle
	} else {
		on = on.Add(middle.Sub(on).Unit().Scale(min(q.Stride()/10, middle.Dist(on))))
	}
	f.Culprit = &report.Culprit{Object: object, Location: q.locate(on)}
	switch label := cmp.Or(object.Name, object.Class, string(c.Kind)); {
	case label != "":
		return report.Quote(label)
	case object.ID != "":
		return "object #" + object.ID
	case object.Layer != "":
		return "a tile of layer " + report.Quote(object.Layer)
	}
	return "an obstacle"
}

func (q *inquiry) locateFinding(f *report.Finding) {
	if f.At == nil {
		return
	}
	var details []string
	if f.Object != nil {
		// The text has the name already.
		object := *f.Object
		object.Name = ""
		details = append(details, describe(object))
	}
	if f.Across != nil && f.Object == nil {
		var words string
		if f.Between, words = q.sides(*f.Across, f.Width > 0); words != "" {
			if f.Kind == report.CutOffGround && f.Width > 0 {
				words = "the gap is " + words
			}
			details = append(details, words)
		}
	}
	f.Location = q.locate(f.At.Vec(), details...)
	if c := f.Culprit; c != nil && c.Where != "" {
		f.Where = strings.TrimSuffix(c.Where, ".") + "; " + describe(c.Object) + "."
	}
	if title := q.Level.On(f.Deck).Title(); title != "" {
		f.Where = strings.TrimSpace("On " + report.Quote(title) + ". " + f.Where)
	}
}

// sides finds the objects beyond the ends of a gap, or within those of a wall.
func (q *inquiry) sides(across [2]report.Point, gap bool) (objects []report.Object, words string) {
	a, b := across[0].Vec(), across[1].Vec()
	into := b.Sub(a).Unit().Scale(q.Space.Tolerance() / 4)
	if gap {
		into = into.Scale(-1)
	}
	var names []string
	for _, p := range []geom.Vec{a.Add(into), b.Sub(into)} {
		name := "the edge of the ground"
		if c := q.ColliderNear(p); c != nil {
			name = "an obstacle"
			if object := objectOf(scenario.Object{ID: c.Object.ID, Name: cmp.Or(c.Object.Name, c.Name), Class: c.Object.Class, Layer: c.Object.Layer}); object != nil {
				name, objects = describe(*object), append(objects, *object)
			}
		}
		names = append(names, name)
	}
	switch same := names[0] == names[1]; {
	case len(objects) == 0:
		return nil, ""
	case gap && same:
		return objects, "in " + names[0]
	case gap:
		return objects, "between " + report.List(names)
	case same:
		return objects[:1], "closed off by " + names[0]
	}
	return objects, "closed off by " + report.List(names)
}

// area writes an area in the level's own terms.
func (q *inquiry) area(value float64) string {
	unit := "square unit"
	switch editor := q.Scenario.Editor; {
	case editor == nil:
	case editor.Format == scenario.Tiled || editor.Format == scenario.LDtk:
		unit = "tile"
	case editor.Locate(geom.Vec{}).LonLat:
		unit = "square metre"
	}
	number := report.Number(value, 2)
	if number != "1" {
		unit += "s"
	}
	return "about " + number + " " + unit
}

// share writes a part of a whole in percent, and calls nothing 0% or 100% that is not.
func share(part, whole float64) string {
	switch percent := 100 * part / whole; {
	case percent > 0 && percent < 0.1:
		return "under 0.1%"
	case percent > 99.9 && part < whole:
		return "over 99.9%"
	case percent > 99:
		return report.Number(report.Floor(percent, 3), 3) + "%"
	default:
		return report.Number(percent, 2) + "%"
	}
}
