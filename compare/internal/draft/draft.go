// Package draft writes the scenario file of --init: what was guessed of a game, with a comment on each choice.
package draft

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/compare/internal/tables"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// A Form is what the command line says of a game.
type Form struct {
	Name   string
	Maps   []string
	Radius float64
}

func quoted(texts ...string) string {
	var all []string
	for _, text := range texts {
		// A string can't fail to be encoded.
		encoded, _ := json.Marshal(text)
		all = append(all, string(encoded))
	}
	return strings.Join(all, ", ")
}

// Bare returns the file that leaves all to the guess.
func (f Form) Bare() string {
	return fmt.Sprintf(`{"radius": %g, "level": {"maps": [%s]}}`, f.Radius, quoted(f.Maps...))
}

// A writer gathers the file's lines.
type writer struct {
	strings.Builder
	indent int
}

func (w *writer) line(format string, args ...any) {
	w.WriteString(strings.TrimRight(strings.Repeat("  ", w.indent)+fmt.Sprintf(format, args...), " ") + "\n")
}

// comment wraps a paragraph.
func (w *writer) comment(text string) {
	const width = 110
	line := "//"
	for word := range strings.FieldsSeq(tables.Tame(text)) {
		if len(line)+len(word) > width {
			w.line("%s", line)
			line = "//"
		}
		line += " " + word
	}
	w.line("%s", line)
}

// list writes a key with its selectors, and then those that are only offered.
func (w *writer) list(key, about string, choices, offered []design.Choice) {
	w.line("")
	w.comment(about)
	if len(choices)+len(offered) == 0 {
		w.line("%q: [],", key)
		return
	}
	w.line("%q: [", key)
	for i, choice := range slices.Concat(choices, offered) {
		w.line("  %s%s, // %s", map[bool]string{true: "// "}[i >= len(choices)], quoted(choice.Selector), tables.Tame(choice.Why))
	}
	w.line("],")
}

// Write returns the file for a game that was loaded from Bare.
func (f Form) Write(game *survey.Game) string {
	told := design.Of(game.Levels[0].Scenario).Game
	w := &writer{}
	w.comment(`How this game's maps work, as compare guessed it. Correct what is wrong; from then on, compare reviews this folder by this file.`)
	w.comment(`A selector picks objects and tiles: "layer=Walls", "class=Tree,Rock", "property=solid", "layer=Props,except,name=rug".`)
	w.comment("The maps have these:")
	for _, list := range told.Inventory {
		w.comment("- " + list)
	}
	w.line("{")
	w.indent++
	w.line(`"version": 1,`)
	w.line(`"name": %s,`, quoted(f.Name))
	w.line(`"radius": %g, // Half the width of the player's hitbox, in tiles.`, f.Radius)
	w.line(`"level": {`)
	w.indent++
	var names []string
	for _, level := range game.Levels {
		names = append(names, level.Name)
	}
	w.comment(`Folders, files or patterns such as "dungeon/*.tmx". "!test*" leaves maps out. These are ` + report.Count(len(names), "map") + ": " + strings.Join(names, ", ") + ".")
	w.line(`"maps": [%s],`, quoted(f.Maps...))
	if w.line(""); game.First != nil {
		w.comment(`The map in which the game starts, at its first spawn; or {"map": …, "entry": an object's name}. This one leads to the most others.`)
		w.line(`"start": %s,`, quoted(game.First.Name))
	} else {
		w.comment(`No warp was found that joins two maps, so each is reviewed from its own spawns. Once "links" has some, say where the game starts:`)
		w.line(`// "start": %s,`, quoted(names[0]))
	}
	doubts := doubtsOf(game)
	about := "What blocks the way. A tile gives its collision shapes, or else its whole cell."
	if len(doubts) > 0 {
		about += ` One walks through what is commented out, though it might block. Take it in, or put it under "ignore": until then the verdict is in doubt.`
	}
	w.list("solid", about, told.Choices["solid"], doubts)
	w.list("floor", "Where one may walk at all, if that is not the whole map.", nil, nil)
	w.list("doors", "The solids that open.", told.Choices["doors"], nil)
	w.list("walkable", "What opens the solids under it: a bridge over water, a secret door in a wall.", told.Choices["walkable"], nil)
	w.list("links", `Warps. Their properties name a map and an entry there, a position, or the other end. If those have unusual names, add them: "class=Door,map=scene,entry=marker".`, told.Choices["links"], nil)
	w.list("spawns", "Where the player begins, or comes in: objects or tiles.", told.Choices["spawns"], nil)
	w.list("storeys", "The groups of layers that are storeys, each walked by itself.", told.Choices["storeys"], nil)
	w.list("stairs", "What leads from a storey to the next.", told.Choices["stairs"], nil)
	w.list("ignore", "What is of no account: neither solid, nor in doubt, nor a place that must be within reach.", nil, placesOf(game))
	w.indent--
	w.line("},")
	w.line("")
	w.comment(`compare exits with 1 on these: "grave", "minor", "doubt", or kinds of finding.`)
	w.line(`"expect": {"failOn": ["grave"]},`)
	w.line("")
	w.comment("The findings that are intended.")
	w.line(`"accept": [`)
	w.line(`  // {"map": "shop", "name": "Shopkeeper", "why": "stands behind the counter"},`)
	w.line(`],`)
	w.indent--
	w.line("}")
	return w.String()
}

// A count is how many things a selector picks, and in how many maps.
type count struct{ things, maps int }

func offer(counts map[string]count, word func(selector string, c count) string) (choices []design.Choice) {
	const most = 12
	selectors := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b].things-counts[a].things, cmp.Compare(a, b)) })
	for _, selector := range selectors[:min(len(selectors), most)] {
		choices = append(choices, design.Choice{Selector: selector, Why: word(selector, counts[selector])})
	}
	return choices
}

func doubtsOf(game *survey.Game) []design.Choice {
	counts, unread := map[string]count{}, map[string]string{}
	for _, level := range game.Levels {
		for _, doubt := range design.Of(level.Scenario).Doubts {
			if c := counts[doubt.Selector]; doubt.Unread != "" || level.Walked(doubt) {
				counts[doubt.Selector], unread[doubt.Selector] = count{c.things + doubt.Count, c.maps + 1}, doubt.Unread
			}
		}
	}
	return offer(counts, func(selector string, c count) string {
		text := fmt.Sprint(c.things, " in ", report.Count(c.maps, "map"))
		if unread[selector] != "" {
			text += "; by " + unread[selector] + " they block one way only, which can't be read"
		}
		return text
	})
}

// placesOf offers the layers whose places are out of reach, as those are often the game's own bookkeeping.
func placesOf(game *survey.Game) []design.Choice {
	counts := map[string]count{}
	for _, level := range game.Levels {
		for _, sheet := range level.Sheets {
			for _, place := range sheet.Places {
				if place.Matters && !place.Reached && !place.Parked && !place.Spawn && place.LeadsTo == nil {
					selector := scenario.Selector{Layer: []string{path.Base(place.Object.Layer)}}
					if place.Object.Class != "" {
						selector = scenario.Selector{Class: []string{place.Object.Class}}
					}
					counts[selector.String()] = count{things: counts[selector.String()].things + 1}
				}
			}
		}
	}
	return offer(counts, func(_ string, c count) string { return report.Count(c.things, "place") + " out of reach" })
}
