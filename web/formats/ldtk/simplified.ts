// LDtk's "super simple export": a data.json beside one CSV file for each IntGrid layer.
import * as v from 'valibot';
import type { GridstrikeError } from '../../common/error.js';
import { cellsFromList } from '../input/cells.js';
import { fail, listOf } from '../input/problem.js';
import { joinPath, type Reading } from '../input/reading.js';
import { coordinate, extent, label, parseWith, pixelSize, rawRecord } from '../input/values.js';
import { compose } from '../layers/compose.js';
import type { CellLayer, ObjectLayer } from '../layers/scene.js';
import type { Level, Properties, Size } from '../level.js';
import { checkEntityCount } from '../own/schema.js';
import { parseDelimited } from '../tables/delimited.js';
import { entityObject } from './layers.js';

const customFields = v.nullish(rawRecord, {});
const entitySchema = v.object({
  id: label,
  layer: label,
  x: coordinate,
  y: coordinate,
  width: extent,
  height: extent,
  customFields,
});
const dataSchema = v.object({
  identifier: label,
  width: pixelSize,
  height: pixelSize,
  customFields,
  layers: v.nullish(v.pipe(v.array(v.string()), v.maxLength(1000, 'a list of at most 1000')), []),
  entities: v.nullish(v.record(v.string(), v.array(entitySchema)), {}),
});

/** data.json lists only the layers that have a picture, so these are tried as well. */
const USUAL_LAYERS = ['Collisions', 'Collision', 'Walls', 'IntGrid'];

/** The export omits the grid size. Several can fit a level that ends in a part cell; a multiple of 8 is likeliest. */
function gridSizeOf(path: string, pixels: Size, cells: Size): number {
  const fits = (size: number): boolean =>
    Math.ceil(pixels.width / size) === cells.width && Math.ceil(pixels.height / size) === cells.height;
  const least = Math.max(pixels.width / cells.width, pixels.height / cells.height);
  const size = [
    Number.isInteger(least) && least * cells.width === pixels.width ? least : 0,
    Math.ceil(least / 8) * 8,
    Math.ceil(least),
  ].find(fits);
  return (
    size ??
    fail(
      path,
      `its ${cells.width} × ${cells.height} cells do not fit a level of ${pixels.width} × ${pixels.height} pixels`,
    )
  );
}

async function loadLayer(
  name: string,
  pixels: Size,
  isNeeded: boolean,
  reading: Reading,
): Promise<CellLayer | undefined> {
  const path = joinPath(reading.file, `${name}.csv`);
  const text = await reading.load(path, reading.file, 'IntGrid layer').catch((error: unknown) => {
    if (isNeeded || (error as GridstrikeError).code !== 'missing-file') throw error;
  });
  // A development server answers an unknown path with a page.
  if (!text || (!isNeeded && /^\s*</.test(text))) return undefined;
  const { width, height, values } =
    parseDelimited(path, text, reading.warnings) ?? fail(path, 'it is not a table of numbers');
  reading.reserve(path, 4 * width * height);
  const size = gridSizeOf(path, pixels, { width, height });
  if (size * width !== pixels.width && size * height !== pixels.height)
    reading.warnings.add(
      `The export does not give the size of the cells of ${path}, so ${size} pixels was assumed.`,
    );
  return {
    kind: 'values',
    path: [name],
    properties: {},
    offset: { x: 0, y: 0 },
    cellSize: { width: size, height: size },
    chunks: [{ x: 0, y: 0, width, height, cells: cellsFromList(path, values, width, height) }],
    tileOf: (id) => ({ id, names: [], properties: {} }),
  };
}

export async function readSimplified(stored: unknown, reading: Reading): Promise<Level> {
  const { file, options, warnings } = reading;
  const data = parseWith(dataSchema, file, stored);
  const entities = Object.values(data.entities).flat();
  checkEntityCount(file, entities.length);
  const objectLayers = new Map<string, ObjectLayer>();
  for (const { id, layer, customFields: fields, ...box } of entities) {
    if (!objectLayers.has(layer))
      objectLayers.set(layer, { kind: 'objects', path: [layer], properties: {}, objects: [] });
    objectLayers.get(layer)!.objects.push(entityObject(id, fields as Properties, box));
  }
  if (entities.length > 0)
    warnings.add(
      "LDtk's simplified export has no pivots, so each entity's position was read as its top left corner.",
    );

  const asked = (options.walls?.layers ?? []).filter((name) => !objectLayers.has(name));
  const names = new Set([
    ...asked,
    ...data.layers.map((image) => image.replace(/\.png$/i, '')),
    ...USUAL_LAYERS,
  ]);
  const grids: CellLayer[] = [];
  for (const name of names) {
    const layer = await loadLayer(name, data, asked.includes(name), reading);
    if (layer) grids.push(layer);
  }
  if (grids.length === 0) {
    const tried = listOf([...names].map((name) => `${name}.csv`));
    fail(
      file,
      `it needs an IntGrid layer's CSV file, and resolve supplied none of ${tried}. Name the layer in walls.layers`,
      'missing-file',
    );
  }
  return compose(
    {
      format: 'ldtk',
      name: data.identifier,
      orientation: 'orthogonal',
      properties: data.customFields as Properties,
      bounds: { x: 0, y: 0, width: data.width, height: data.height },
      cellSize: grids[0].cellSize,
      layers: [...grids, ...objectLayers.values()],
    },
    reading,
  );
}
