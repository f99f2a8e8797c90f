// Rewrites Tiled's XML in the shape of its JSON, so that one reader serves both.
import { XmlElement, XmlText } from '@rgrove/parse-xml';
import { childOf, childrenOf, parseXml } from '../input/xml.js';

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['group', 'group'],
  ['imagelayer', 'imagelayer'],
]);

/** An element for each cell would take gigabytes on a large map, so plain ones become a list of numbers. */
function compactTiles(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  for (let start = text.indexOf('<data>'); start >= 0; start = text.indexOf('<data>', done)) {
    const end = text.indexOf('</data>', start);
    if (end < 0) break;
    const cells = text
      .slice(start, end)
      .replace(/<tile gid="(\d+)" ?\/>/g, '$1,')
      .replace(/<tile ?\/>/g, '0,');
    pieces.push(text.slice(done, start), cells);
    done = end;
  }
  return pieces.join('') + text.slice(done);
}

function property(element: XmlElement): Json {
  const { name, type = 'string', propertytype, value } = element.attributes;
  if (type === 'list') return { name, type, value: childrenOf(element, 'item').map(property) };
  if (type === 'class') return { name, type: 'members', propertytype, value: propertiesOf(element) };
  return { name, type, propertytype, value: value ?? element.text };
}

const propertiesOf = (element: XmlElement): Json[] =>
  childrenOf(childOf(element, 'properties'), 'property').map(property);

const common = (element: XmlElement): Json => ({
  ...element.attributes,
  properties: propertiesOf(element),
});

const pointsOf = (element: XmlElement | undefined): Json[] | undefined =>
  element &&
  (element.attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y };
  });

function object(element: XmlElement): Json {
  const marks = ['ellipse', 'capsule', 'point', 'text'].filter((name) => childOf(element, name));
  return {
    ...common(element),
    ...Object.fromEntries(marks.map((name) => [name, true])),
    polygon: pointsOf(childOf(element, 'polygon')),
    polyline: pointsOf(childOf(element, 'polyline')),
  };
}

function cellText(element: XmlElement): string {
  const parts = element.children.map((child) => {
    if (child instanceof XmlElement) return child.name === 'tile' ? `${child.attributes.gid ?? 0},` : '';
    return child instanceof XmlText ? child.text : '';
  });
  return parts.join('');
}

function layer(element: XmlElement): Json {
  const data = childOf(element, 'data');
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cellText(chunk) }));
  return {
    ...common(element),
    type: LAYER_TYPES.get(element.name),
    encoding: data?.attributes.encoding,
    compression: data?.attributes.compression,
    ...(chunks.length > 0 ? { chunks } : { data: data && cellText(data) }),
    objects: childrenOf(element, 'object').map(object),
    layers: layersOf(element),
  };
}

const layersOf = (parent: XmlElement): Json[] =>
  childrenOf(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map(layer);

function tile(element: XmlElement): Json {
  const image = childOf(element, 'image')?.attributes;
  const objects = childrenOf(childOf(element, 'objectgroup'), 'object').map(object);
  return {
    ...common(element),
    imagewidth: image?.width,
    imageheight: image?.height,
    objectgroup: { objects },
  };
}

const tileset = (element: XmlElement): Json => ({
  ...common(element),
  tileoffset: childOf(element, 'tileoffset')?.attributes,
  tiles: childrenOf(element, 'tile').map(tile),
});

/** A map, tileset or template. Its `type` is the name of the root element. */
export function fromXml(file: string, text: string): Json {
  const root = parseXml(file, compactTiles(text));
  if (root.name === 'tileset') return { ...tileset(root), type: root.name };
  const tilesets = childrenOf(root, 'tileset').map(tileset);
  if (root.name === 'template')
    return { type: root.name, tileset: tilesets[0], object: childrenOf(root, 'object').map(object)[0] };
  return { ...common(root), type: root.name, tilesets, layers: layersOf(root) };
}
