package pictures

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/internal/picture"
)

// isLarge reports whether a sheet would hide much of what is under it.
func (a artist) isLarge(sheet *survey.Survey) bool {
	area, _ := sheet.Areas()
	size := a.Scenario.Bounds.Size()
	return area > size.X*size.Y/8
}

// isStacked reports whether the sheets need a panel each, and are few enough for that.
func (a artist) isStacked() bool {
	const mostSheets = 12
	return len(a.Level.Sheets) <= mostSheets && slices.ContainsFunc(a.Level.Sheets[1:], a.isLarge)
}

// storeys parts a panel into one for each storey. A stair or a bridge is drawn on those that it joins.
func (a artist) storeys(whole picture.Panel) (panels []picture.Panel) {
	small := slices.DeleteFunc(picture.DecksOf(a.Level.Whole.Snapshot()), func(d picture.Deck) bool { return len(d.Seams) == 0 || a.isLarge(a.Level.On(d.Name)) })
	for _, sheet := range a.Level.Sheets {
		id := a.deck(sheet.Deck)
		if slices.ContainsFunc(small, func(d picture.Deck) bool { return d.ID == id }) {
			continue
		}
		panel := picture.Panel{Title: sheet.Title(), Space: sheet.Space}
		if sheet.Deck == "" {
			panel.Art, panel.Labels = whole.Art, whole.Labels
		}
		// shownAs gives the sheets that the panel shows, each with its handle there.
		shownAs := map[collider.ID]collider.ID{id: {}}
		for _, deck := range small {
			joins := slices.ContainsFunc(deck.Seams, func(seam collider.Seam) bool { return seam.Onto == id })
			onlyToSmall := !slices.ContainsFunc(deck.Seams, func(seam collider.Seam) bool {
				return !slices.ContainsFunc(small, func(d picture.Deck) bool { return d.ID == seam.Onto })
			})
			if deck.Height = (collider.Height{}); joins || onlyToSmall && sheet.Deck == "" {
				panel.Decks, shownAs[deck.ID] = append(panel.Decks, deck), deck.ID
			}
		}
		panels = append(panels, a.cropped(whole, panel, shownAs))
	}
	return panels
}

// cropped gives a panel the routes, ends and marks of another that are on the sheets which it shows.
func (a artist) cropped(whole, panel picture.Panel, shownAs map[collider.ID]collider.ID) picture.Panel {
	for _, sheet := range a.Level.Sheets {
		id := a.deck(sheet.Deck)
		handle, shown := shownAs[id]
		if !shown {
			continue
		}
		for _, route := range whole.Routes {
			for _, stretch := range picture.Stretches(route.Path, id) {
				stretch.Decks = slices.Repeat([]collider.ID{handle}, len(stretch.Points))
				panel.Routes = append(panel.Routes, picture.Route{Path: stretch, Style: route.Style})
			}
		}
		for _, trip := range whole.Trips {
			if trip.FromDeck == id {
				panel.Pins = append(panel.Pins, picture.Pin{At: trip.From, Text: trip.Name, Start: true})
			}
			if trip.ToDeck == id {
				panel.Pins = append(panel.Pins, picture.Pin{At: trip.To, Text: trip.Name, Goal: true})
			}
		}
		for _, mark := range whole.Marks {
			if mark.Deck == id {
				panel.Marks = append(panel.Marks, picture.Mark{At: mark.At, Tag: mark.Tag})
			}
		}
	}
	return panel
}
