package scenario

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// readEvents adds the events in order of time, and returns where the edit of each stands.
func (l *loader) readEvents(list tree.Value, points *nameBook) (edits []tree.Value) {
	type placed struct {
		Event
		edit tree.Value
	}
	var events []placed
	for v := range objects(list) {
		o := v.Strict(keys.Event...)
		edit := o.OneOf("an event", keys.Edit...)
		events = append(events, placed{readEvent(o, edit, points), edit})
	}
	slices.SortStableFunc(events, func(a, b placed) int { return cmp.Compare(a.At, b.At) })
	for _, e := range events {
		l.Events, edits = append(l.Events, e.Event), append(edits, e.edit)
	}
	return edits
}

func readEvent(o tree.Object, edit tree.Value, points *nameBook) Event {
	event := Event{At: o.Get("at").NonNegative()}
	switch edit.Key {
	case "add":
		event.Add = new(readCollider(edit))
	case "addRegion":
		event.AddRegion = new(readRegion(edit))
	case "addLink":
		event.AddLink = new(readLink(edit, points))
	case "move":
		event.Move, event.By = points.editable(edit), o.Get("by").Point()
	case "remove":
		event.Remove = points.editable(edit)
	}
	if o.Has("by") && edit.Key != "move" {
		o.Get("by").Fail(`"by" goes only with "move"`)
	}
	return event
}

// rehearse plays through the names in the events, so that a run can't fail halfway.
func (l *loader) rehearse(edits []tree.Value) {
	if len(edits) == 0 {
		return
	}
	standing := l.standing()
	for i, edit := range edits {
		e := &l.Events[i]
		switch {
		case l.job.Failed():
			return
		case e.Add != nil:
			standing.add(e.Add.Name)
		case e.AddRegion != nil:
			standing.add(e.AddRegion.Name)
		case e.AddLink != nil:
			standing.add(e.AddLink.Name)
		case edit.Key == "move":
			e.Move = standing.find(edit, e.Move, e.At)
		default:
			e.Remove = standing.find(edit, e.Remove, e.At)
			standing.remove(e.Remove)
		}
		if l.Duration > 0 && e.At > l.Duration {
			l.job.Warn("the event at %g s comes after the duration of %g s", e.At, l.Duration)
		}
	}
}
