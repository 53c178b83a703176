package scenario

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A World is a [collider.World] that knows its things by name.
type World struct {
	*collider.World
	ids, decks map[string]collider.ID
}

// World builds a new world as it stands before the first event.
func (s *Scenario) World() (*World, error) {
	w := &World{World: collider.NewWorld(s.Bounds), ids: map[string]collider.ID{}, decks: map[string]collider.ID{"": {}}}
	if err := w.Err(); err != nil {
		return nil, fmt.Errorf("scenario: %w", err)
	}
	if len(s.Floor) > 0 {
		if err := w.SetFloor(s.Floor...); err != nil {
			return nil, fmt.Errorf("scenario: the floor: %w", err)
		}
	}
	if err := w.addDecks(s.Decks); err != nil {
		return nil, fmt.Errorf("scenario: %w", err)
	}
	for i, c := range s.Colliders {
		if err := w.edit(Event{Add: &c}); err != nil {
			return nil, culprit("collider", i, c.Name, err)
		}
	}
	for i, region := range s.Regions {
		if err := w.edit(Event{AddRegion: &region}); err != nil {
			return nil, culprit("region", i, region.Name, err)
		}
	}
	for i, link := range s.Links {
		if err := w.edit(Event{AddLink: &link}); err != nil {
			return nil, culprit("link", i, link.Name, err)
		}
	}
	return w, nil
}

// addDecks adds them all before their seams, which may lead onto a later one.
func (w *World) addDecks(decks []Deck) (err error) {
	built := make([]collider.Deck, len(decks))
	for i, deck := range decks {
		built[i] = collider.Deck{Name: deck.Name, Floor: collider.Union(deck.Floor...), Height: deck.Height}
		if w.decks[deck.Name], err = w.AddDeck(built[i]); err != nil {
			return err
		}
	}
	for i, deck := range decks {
		for _, seam := range deck.Seams {
			onto, err := w.deck(seam.Onto)
			if err != nil {
				return err
			}
			built[i].Seams = append(built[i].Seams, collider.Seam{From: seam.From, To: seam.To, Onto: onto})
		}
		if err := w.ReplaceDeck(w.decks[deck.Name], built[i]); err != nil {
			return err
		}
	}
	return nil
}

// Deck returns the deck that has a name. For "", that is the zero ID, which stands for the ground.
func (w *World) Deck(name string) (collider.ID, bool) {
	id, ok := w.decks[name]
	return id, ok
}

func (w *World) deck(name string) (collider.ID, error) {
	id, ok := w.decks[name]
	if !ok {
		return id, fmt.Errorf("no deck is named %q", name)
	}
	return id, nil
}

// ends returns the decks of a trip or a link.
func (w *World) ends(fromDeck, toDeck string) (from, to collider.ID, err error) {
	from, errFrom := w.deck(fromDeck)
	to, errTo := w.deck(toDeck)
	return from, to, cmp.Or(errFrom, errTo)
}

func culprit(what string, i int, name string, err error) error {
	if name == "" {
		return fmt.Errorf("scenario: %s %d: %w", what, i, err)
	}
	return fmt.Errorf("scenario: %s %q: %w", what, name, err)
}

// ID returns the collider, region or link that has a name. Of several, it is the first.
func (w *World) ID(name string) (collider.ID, bool) {
	id, ok := w.ids[name]
	return id, ok
}

// Query returns the query that asks a planner of this world for a trip's path.
func (w *World) Query(trip Trip) (gridless.Query, error) {
	query := gridless.Query{From: trip.From, To: trip.To, Rules: trip.Rules}
	var err error
	if query.FromDeck, query.ToDeck, err = w.ends(trip.FromDeck, trip.ToDeck); err != nil {
		return gridless.Query{}, fmt.Errorf("scenario: %w", err)
	}
	if trip.Target != "" {
		var ok bool
		if query.Target, ok = w.ids[trip.Target]; !ok {
			return gridless.Query{}, fmt.Errorf("scenario: no collider is named %q", trip.Target)
		}
	}
	return query, nil
}

// Apply carries out an event, whatever its time.
func (w *World) Apply(event Event) error {
	if err := w.edit(event); err != nil {
		return fmt.Errorf("scenario: the event at %g s: %w", event.At, err)
	}
	return nil
}

func (w *World) edit(e Event) (err error) {
	var name string
	var id collider.ID
	switch {
	case e.Add != nil:
		name = e.Add.Name
		if id, err = w.deck(e.Add.Deck); err == nil {
			id, err = w.AddOn(id, e.Add.Shape, e.Add.Kind)
		}
	case e.AddRegion != nil:
		name = e.AddRegion.Name
		region := e.AddRegion.Region
		if region.Deck, err = w.deck(e.AddRegion.Deck); err == nil {
			id, err = w.AddRegion(region)
		}
	case e.AddLink != nil:
		name = e.AddLink.Name
		link := e.AddLink.Link
		if link.FromDeck, link.ToDeck, err = w.ends(e.AddLink.FromDeck, e.AddLink.ToDeck); err == nil {
			id, err = w.AddLink(link)
		}
	case e.Move != "":
		return w.withID(e.Move, func(id collider.ID) error { return w.Move(id, e.By) })
	case e.Remove != "":
		defer delete(w.ids, e.Remove)
		return w.withID(e.Remove, w.Remove)
	default:
		return errors.New("it has no edit")
	}
	if _, taken := w.ids[name]; err == nil && name != "" && !taken {
		w.ids[name] = id
	}
	return err
}

func (w *World) withID(name string, edit func(collider.ID) error) error {
	id, ok := w.ids[name]
	if !ok {
		return fmt.Errorf("nothing is named %q", name)
	}
	return edit(id)
}

// Mover returns the agent that makes the trips.
func (s *Scenario) Mover() collider.Mover {
	return collider.Mover{Radius: s.Radius, Passes: s.Passes, KeepsOff: s.KeepsOff, KeepsTo: s.KeepsTo}
}

// Place returns where the first place with just that name is, and false if there is none.
func (s *Scenario) Place(name string) (geom.Vec, bool) {
	for _, place := range s.Places {
		if place.Name == name && name != "" {
			return place.At, true
		}
	}
	return geom.Vec{}, false
}
