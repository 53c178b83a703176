package scenario_test

import (
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/scenario"
)

const project = `{"folders": ["."], "propertyTypes": [
	{"name": "Rock", "type": "class", "useAs": ["object", "tile", "layer"], "members": [{"name": "collides", "type": "bool", "value": true}]},
	{"name": "Tags", "type": "enum", "storageType": "string", "valuesAsFlags": true, "values": ["heavy", "red"]},
	{"name": "Bits", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["heavy", "red"]},
	{"name": "Body", "type": "class", "useAs": ["property"], "members": [
		{"name": "enabled", "type": "bool", "value": true}, {"name": "bits", "type": "int", "propertyType": "Bits", "value": 2}]}]}`

var classesMap = tmx(tileset(`<tile id="0" class="Rock"/>`) + objectLayer(
	cellObject(0, 0, `name="rock" class="Rock"`, "")+
		cellObject(1, 0, `name="pebble" class="Rock"`, property("collides", "false"))+
		`<object name="tile" gid="1" x="20" y="10"/>`+
		cellObject(3, 0, `name="body"`, `<properties><property name="collision" type="class" propertytype="Body"/></properties>`)+
		cellObject(0, 1, `name="off"`, `<properties><property name="collision" type="class" propertytype="Body"><properties>
			<property name="enabled" type="bool" value="false"/><property name="bits" type="int" value="1"/></properties></property></properties>`)+
		cellObject(1, 1, `name="list"`, `<properties><property name="bits" type="list"><item value="heavy"/><item type="list"><item value="red"/></item></property></properties>`)+
		cellObject(2, 1, `name="empty"`, `<properties><property name="solid" type="list"/><property name="bits" propertytype="Tags" value=""/></properties>`)))

func TestClassesListsAndFlags(t *testing.T) {
	folder := files{"game.tiled-project": project, "maps/m.tmx": classesMap}
	assert.Equal(t, []string{"rock", "tile", "body"}, colliderNames(folder.mustLoad(t, "maps/m.tmx", scenario.Options{})))
	for selector, want := range map[string][]string{
		"collision": {"body"}, "bits=red": {"body", "list"}, "collision.bits=heavy": {"off"}, "bits": {"body", "off", "list"}, "collides=false": {"pebble"},
	} {
		assert.Equal(t, want, colliderNames(folder.mustLoad(t, "maps/m.tmx", solid(t, "property="+selector))), selector)
	}
	_, err := folder.edited(t, "game.tiled-project", `"type": "int", "propertyType": "Bits", "value": 2`, `"type": "class", "propertyType": "Body", "value": {}`).load("maps/m.tmx", scenario.Options{})
	assert.ErrorContains(t, err, "does a class hold itself?")
}

func TestPropertiesOfOldVersions(t *testing.T) {
	s := mustParse(t, tmx(tileset(`<tile id="0"><objectgroup>`+property("collides", "true")+`</objectgroup></tile>`)+tileLayer("l", 1)), scenario.Options{})
	assert.Len(t, s.Colliders, 1)
	s = files{
		"m.tmx": classesMap, "game.tiled-project": `{"objectTypesFile": "types.xml"}`,
		"types.xml": `<objecttypes><objecttype name="Rock"><property name="heavy" type="bool" default="true"/></objecttype></objecttypes>`,
	}.mustLoad(t, "m.tmx", solid(t, "property=heavy"))
	assert.Equal(t, []string{"rock", "pebble", "tile"}, colliderNames(s))
}

// A twin is one thing as Tiled writes it in each format.
type twin struct{ xml, json string }

func joined(twins []twin) (xml, json string) {
	var items []string
	for _, item := range twins {
		xml, items = xml+item.xml, append(items, item.json)
	}
	return xml, strings.Join(items, ",")
}

// A twinner makes random parts of maps.
type twinner struct{ *rand.Rand }

func (r twinner) one(of ...string) string { return of[r.IntN(len(of))] }

var twinNames = []string{"bits", "collides", "collision", "enabled", "tags", "type", "walkable"}

// value returns the attributes and content of an XML tag, and the JSON's type and value.
func (r twinner) value(depth int) (xml, jsonType, jsonValue string) {
	plain := func(kind, custom, text string, quoted bool) (string, string, string) {
		xml, jsonType := fmt.Sprintf(` type=%q value="%s">`, kind, html.EscapeString(text)), fmt.Sprintf(`"type": %q`, kind)
		if custom != "" {
			xml, jsonType = fmt.Sprintf(` propertytype=%q`, custom)+xml, jsonType+fmt.Sprintf(`, "propertytype": %q`, custom)
		} else if strings.Contains(text, "\n") {
			xml = ">" + html.EscapeString(text)
		}
		if encoded, _ := json.Marshal(text); quoted {
			text = string(encoded)
		}
		return xml, jsonType, text
	}
	switch r.IntN(11 - min(2, depth/2*2)) {
	case 0, 1:
		return plain("bool", "", r.one("true", "false"), false)
	case 2:
		return plain("string", "", r.one("", "heavy", "heavy,red", "none", "<é>", "two\nlines"), true)
	case 3:
		return plain(r.one("int", "object"), "", r.one("0", "1", "2"), false)
	case 4:
		return plain("float", "", r.one("0", "0.5", "1e+06"), false)
	case 5:
		return plain(r.one("color", "file"), "", r.one("", "#ff102030"), true)
	case 6, 7:
		return plain("string", "Tags", r.one("", "red", "heavy,red"), true)
	case 8:
		return plain("int", "Bits", r.one("0", "1", "3"), false)
	case 9:
		var items []twin
		for range r.IntN(3) {
			xml, kind, value := r.value(depth + 1)
			items = append(items, twin{"<item" + xml + "</item>", "{" + kind + `, "value": ` + value + "}"})
		}
		xml, list := joined(items)
		return ` type="list">` + xml, `"type": "list"`, "[" + list + "]"
	}
	members := r.properties(depth + 1)
	return ` type="class" propertytype="Body">` + members.xml, `"type": "class", "propertytype": "Body"`, "{" + members.json + "}"
}

// properties returns an owner's or, at a depth, the members of a class, which JSON has without their types.
func (r twinner) properties(depth int) twin {
	var all []twin
	for _, name := range twinNames {
		if r.IntN(5) > 0 {
			continue
		}
		xml, kind, value := r.value(depth)
		added := twin{fmt.Sprintf("<property name=%q%s</property>", name, xml), fmt.Sprintf(`{"name": %q, %s, "value": %s}`, name, kind, value)}
		if depth > 0 {
			added.json = fmt.Sprintf("%q: %s", name, value)
		}
		all = append(all, added)
	}
	xml, json := joined(all)
	if xml != "" {
		xml = "<properties>" + xml + "</properties>"
	}
	return twin{xml, json}
}

// tag returns an element with a class, properties, attributes as pairs of key and JSON, and more inside.
func (r twinner) tag(name string, inside twin, attributes ...string) twin {
	own := r.properties(0)
	xml, json := "<"+name, `{"properties": [`+own.json+"]"
	for pair := range slices.Chunk(append(attributes, "class", r.one(`""`, `""`, `"Rock"`, `"event"`)), 2) {
		xml, json = xml+fmt.Sprintf(" %s=%q", pair[0], strings.Trim(pair[1], `"`)), json+fmt.Sprintf(", %q: %s", pair[0], pair[1])
	}
	return twin{xml + ">" + own.xml + inside.xml + "</" + name + ">", json + inside.json + "}"}
}

func listed(key string, count int, item func(i int) twin) twin {
	var items []twin
	for i := range count {
		items = append(items, item(i))
	}
	xml, json := joined(items)
	return twin{xml, fmt.Sprintf(", %q: [%s]", key, json)}
}

func (r twinner) number(below int) string { return fmt.Sprint(r.IntN(below)) }

func (r twinner) objects(count int, gid string) twin {
	return listed("objects", count, func(i int) twin {
		form := []twin{{}, {"<ellipse/>", `, "ellipse": true`}, {"<point/>", `, "point": true`},
			{`<polygon points="0,0 9,1 4,7"/>`, `, "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 1}, {"x": 4, "y": 7}]`},
			{`<polyline points="0,0 9,1"/>`, `, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 1}]`}}[r.IntN(5)]
		tile := "0"
		if form.xml == "" {
			tile = r.one("0", gid)
		}
		return r.tag("object", form, "id", fmt.Sprint(i+1), "name", fmt.Sprintf(`"o%d"`, i), "gid", tile,
			"x", r.number(40), "y", r.number(30), "width", r.one("4", "12.5"), "height", "8", "rotation", r.one("0", "30"))
	})
}

func (r twinner) layers(depth int) twin {
	return listed("layers", 3, func(int) twin {
		attributes := []string{"name", r.one(`"a"`, `"Walls"`, `"Collision"`), "offsetx", r.one("0", "5")}
		switch r.IntN(3 - depth) {
		case 0:
			cells := make([]uint32, 12)
			for i := range cells {
				cells[i] = r.Uint32N(4) | r.Uint32N(8)<<29
			}
			return r.tag("layer", twin{`<data encoding="csv">` + csv(cells) + "</data>", `, "data": [` + csv(cells) + "]"}, append(attributes, "type", `"tilelayer"`, "width", "4", "height", "3")...)
		case 1:
			return r.tag("objectgroup", r.objects(4, "2"), append(attributes, "type", `"objectgroup"`)...)
		}
		return r.tag("group", r.layers(1), append(attributes, "type", `"group"`)...)
	})
}

func (r twinner) wholeMap() twin {
	tiles := listed("tiles", 3, func(id int) twin {
		shapes := r.tag("objectgroup", r.objects(r.IntN(2), "0"))
		return r.tag("tile", twin{shapes.xml, `, "objectgroup": ` + shapes.json}, "id", fmt.Sprint(id))
	})
	set, layers := r.tag("tileset", tiles, "firstgid", "1", "tilewidth", "10", "tileheight", "10"), r.layers(0)
	return r.tag("map", twin{set.xml + layers.xml, `, "tilesets": [` + set.json + "]" + layers.json},
		"orientation", r.one(`"orthogonal"`, `"isometric"`, `"staggered"`), "width", "4", "height", "3", "tilewidth", "10", "tileheight", "10")
}

func TestRandomMapsAreTheSameAsXMLAndJSON(t *testing.T) {
	r, colliders := twinner{rand.New(rand.NewPCG(4, 15))}, 0
	for round := range 25 * *soak {
		both := r.wholeMap()
		folder := files{"m.tmx": both.xml, "m.tmj": both.json}
		if round%2 == 0 {
			folder["game.tiled-project"] = project
		}
		name := func() string { return r.one("", "", "collision.") + r.one(twinNames...) }
		regions, err := scenario.ParseRegionSelectors("cost=2,property="+name(), "cost=3,property="+name()+"="+r.one("heavy", "red", "1", "0", "1000000", "two*", "false"))
		require.NoError(t, err)
		for _, options := range []scenario.Options{{}, {Solid: []scenario.Selector{}, Regions: regions, Links: []scenario.LinkSelector{{}}}} {
			fromXML, fromJSON := folder.mustLoad(t, "m.tmx", options), folder.mustLoad(t, "m.tmj", options)
			require.Equal(t, written(t, fromXML), written(t, fromJSON), "%s\n%s", both.xml, both.json)
			require.Equal(t, fromXML.Notes, fromJSON.Notes)
			colliders += len(fromXML.Colliders) + len(fromXML.Regions)
		}
	}
	assert.Greater(t, colliders, 250**soak)
}
