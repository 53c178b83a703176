package tiled

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// Parse reads JSON as it is, and Tiled's XML as the JSON that Tiled would have
// written, so that one reader serves both.
func Parse(file *source.File) tree.Value {
	if file.Job().Failed() {
		return tree.Value{Spot: file.Whole()}
	} else if !file.IsXML() {
		return tree.ParseJSON(file)
	}
	p := parser{file: file, start: len(declaration.FindString(file.Text))}
	p.decoder = xml.NewDecoder(strings.NewReader(file.Text[p.start:]))
	root := tree.Value{Spot: file.Whole()}
	for token, at := p.next(); token != nil; token, at = p.next() {
		switch start, ok := token.(xml.StartElement); {
		case !ok:
		case root.Given():
			at.Fail("there is more after the closing tag; a file holds one map")
		case !slices.Contains([]string{"map", "tileset", "template", "objecttypes"}, tagOf(start)):
			at.Fail("this is XML, but not from Tiled: it starts with <%s>, not <map>", start.Name.Local)
		default:
			root = p.element(start, at, 1)
		}
	}
	return root
}

// declaration is skipped: the text is decoded already, and package xml refuses version 1.1.
var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\?>`)

type parser struct {
	file *source.File
	// decoder reads the file from the offset start.
	decoder *xml.Decoder
	start   int
	// elements counts all but a layer's tiles, which count as cells.
	elements int
}

const maxElements = 2_000_000

func (p *parser) here() source.Spot { return p.file.At(p.start + int(p.decoder.InputOffset())) }

// next returns nil at the end, or after an error.
func (p *parser) next() (xml.Token, source.Spot) {
	at := p.here()
	token, err := p.decoder.Token()
	if err != nil && !errors.Is(err, io.EOF) {
		cause := err.Error()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			cause = strings.Replace(syntax.Msg, "unexpected EOF", "it stops too early; save it again", 1)
		}
		if strings.HasPrefix(p.file.Text[at.Offset:], "<<<<<<<") {
			cause = "resolve the merge conflict"
		}
		p.here().Fail("the XML is broken: %s", cause)
	}
	if p.elements > maxElements {
		at.Fail("this passes the limit of %d XML elements", maxElements)
	}
	if _, starts := token.(xml.StartElement); starts {
		p.elements++
	}
	if p.file.Job().Failed() {
		return nil, at
	}
	return token, at
}

func tagOf(start xml.StartElement) string { return strings.ToLower(start.Name.Local) }

var (
	// typeOf gives the "type" that JSON has where XML has a tag.
	typeOf = map[string]string{
		"map": "map", "tileset": "tileset", "template": "template", "objecttypes": "objecttypes",
		"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group",
	}
	// listOf gives, for "parent/child", the list that the child goes in.
	listOf = map[string]string{
		"map/layer": "layers", "map/objectgroup": "layers", "map/imagelayer": "layers", "map/group": "layers",
		"group/layer": "layers", "group/objectgroup": "layers", "group/imagelayer": "layers", "group/group": "layers",
		"map/tileset": "tilesets", "tileset/tile": "tiles", "objectgroup/object": "objects",
		"properties/property": "properties", "data/chunk": "chunks", "property/item": "items", "item/item": "items",
		"objecttypes/objecttype": "types", "objecttype/property": "properties", "animation/frame": "animation",
		"terraintypes/terrain": "terrains", "wangsets/wangset": "wangsets", "wangset/wangtile": "wangtiles",
		"wangset/wangcolor": "colors", "wangset/wangcornercolor": "cornercolors", "wangset/wangedgecolor": "edgecolors",
	}
	// single holds the children that become a member under their own tag.
	single = []string{"tileset/tileoffset", "tileset/grid", "tile/objectgroup", "template/tileset", "template/object",
		"tile/image", "tileset/image", "imagelayer/image"}
	// wrappers holds the tags whose members belong to their parent.
	wrappers = []string{"properties", "data", "animation", "wangsets", "terraintypes"}
	// harmless holds the tags that have no bearing on geometry or art.
	harmless = []string{"editorsettings", "transformations"}
)

// A body gathers what one element holds.
type body struct {
	tag     string
	at      source.Spot
	members []tree.Value
	text    strings.Builder
}

func (b *body) isProperty() bool { return b.tag == "property" || b.tag == "item" }

func (b *body) set(at source.Spot, key, text string) {
	b.members = append(b.members, tree.Value{Spot: at, Kind: tree.String, Key: key, Raw: text})
}

func (b *body) push(key string, item tree.Value) {
	i := slices.IndexFunc(b.members, func(member tree.Value) bool { return member.Key == key && member.Kind == tree.List })
	if i < 0 {
		i, b.members = len(b.members), append(b.members, tree.Value{Spot: item.Spot, Kind: tree.List, Key: key})
	}
	item.Key = key
	b.members[i].Children = append(b.members[i].Children, item)
}

func (p *parser) element(start xml.StartElement, at source.Spot, depth int) tree.Value {
	if depth > source.MaxDepth {
		at.Fail("this passes the limit of %d levels of nesting", source.MaxDepth)
	} else if len(start.Attr) > source.MaxDepth {
		at.Fail("this passes the limit of %d attributes in one tag", source.MaxDepth)
	}
	b := body{tag: tagOf(start), at: at, members: make([]tree.Value, 0, len(start.Attr)+1)}
	kind, typed := typeOf[b.tag]
	if typed {
		b.set(at, "type", kind)
	}
	for _, attribute := range start.Attr {
		if attribute.Name.Space == "" && (!typed || attribute.Name.Local != "type") {
			b.set(at, attribute.Name.Local, attribute.Value)
		}
	}
	for {
		switch token, at := p.next(); token := token.(type) {
		case nil, xml.EndElement:
			return b.finish()
		case xml.CharData:
			if b.tag == "data" || b.tag == "chunk" || b.isProperty() {
				b.text.Write(token)
			}
		case xml.StartElement:
			p.child(&b, token, at, depth+1)
		}
	}
}

func (p *parser) child(parent *body, start xml.StartElement, at source.Spot, depth int) {
	tag := tagOf(start)
	switch path := parent.tag + "/" + tag; {
	case path == "data/tile" || path == "chunk/tile":
		p.elements--
		parent.text.WriteString(attribute(start, "gid", "0") + ",")
	case listOf[path] != "":
		parent.push(listOf[path], p.element(start, at, depth))
		return
	case slices.Contains(single, path):
		child := p.element(start, at, depth)
		child.Key = tag
		parent.members = append(parent.members, child)
		return
	case slices.Contains(wrappers, tag):
		parent.members = append(parent.members, p.element(start, at, depth).Children...)
		return
	case path == "object/polygon" || path == "object/polyline":
		parent.set(at, tag, attribute(start, "points", ""))
	case parent.tag == "object" && slices.Contains(forms, tag):
		parent.set(at, tag, "true")
	case !slices.Contains(harmless, tag):
		at.Job().Warn("<%s> inside <%s> is not supported, and was left out", start.Name.Local, parent.tag)
	}
	p.skip(depth)
}

// skip reads to the end of the element that has just started.
func (p *parser) skip(depth int) {
	for open := 1; open > 0; {
		switch token, at := p.next(); token.(type) {
		case nil:
			return
		case xml.EndElement:
			open--
		case xml.StartElement:
			if open++; depth+open > source.MaxDepth {
				at.Fail("this passes the limit of %d levels of nesting", source.MaxDepth)
			}
		}
	}
}

func attribute(start xml.StartElement, name, fallback string) string {
	for _, a := range start.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return fallback
}

func (b *body) finish() tree.Value {
	text := strings.TrimSpace(b.text.String())
	hasValue := slices.ContainsFunc(b.members, func(member tree.Value) bool { return strings.EqualFold(member.Key, "value") })
	if b.isProperty() && !hasValue {
		b.set(b.at, "value", text)
	} else if !b.isProperty() && text != "" {
		b.set(b.at, "data", text)
	}
	return tree.Value{Spot: b.at, Kind: tree.Map, Children: b.members}
}
