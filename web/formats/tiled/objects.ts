import type { Point } from '../../common/types.js';
import { boxAround, centreOf, mapOutline, rectangle, type SceneObject } from '../layers/scene.js';
import { outlineOf, plus, turner, type Projection } from './geometry.js';
import type { TiledObject } from './schema.js';
import { placeTile, type FoundTile } from './tiles.js';

/** The point of a tile object's image that its position names, in fractions of its size. */
function anchorOf(alignment: string, isCentred: boolean): Point {
  if (alignment === '' || alignment === 'unspecified') return { x: isCentred ? 0.5 : 0, y: 1 };
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

const lengthOf = ({ x, y }: Point): number => Math.sqrt(x * x + y * y);

/** Places an object of a layer with this offset. Tiled turns objects on the screen, about their position. */
export function placeObject(
  object: TiledObject,
  found: FoundTile | undefined,
  offset: Point,
  projection: Projection,
): SceneObject {
  const { toPlane, toScreen, isometric, cell, screenOrigin } = projection;
  const turn = turner(object.rotation);
  const position = plus(screenOrigin ? plus(toPlane(object), screenOrigin) : object, offset);
  const drawn = (point: Point): Point => (screenOrigin ? point : toScreen(point));
  const fromScreen = (point: Point): Point => plus(position, toPlane(turn(point)));
  const properties = { ...found?.definition.properties, ...object.properties };
  const typeProperty = typeof properties.type === 'string' ? properties.type : '';
  const common = {
    type: object.type || object.class || found?.definition.type || typeProperty,
    name: object.name,
    id: object.id,
    properties,
    forward: toPlane(turn(drawn({ x: 1, y: 0 }))),
  };
  if (!object.gid) {
    const outline = outlineOf(object);
    const { width = 0, height = 0 } = object.point ? {} : object;
    const box =
      outline && (object.polygon ?? object.polyline)
        ? boxAround(outline.points)
        : { x: 0, y: 0, width, height };
    const place = (point: Point): Point => fromScreen(drawn(point));
    const onGround = (x: number, y: number): number => lengthOf(toPlane({ x, y }));
    return {
      ...common,
      centre: place(centreOf(box)),
      size: screenOrigin ? { width: onGround(box.width, 0), height: onGround(0, box.height) } : box,
      isEllipse: object.ellipse,
      outline: outline && mapOutline(outline, place),
    };
  }

  const image = found?.definition.size ?? cell;
  const size = { width: object.width || image.width, height: object.height || image.height };
  const anchor = anchorOf(found?.tileset.alignment ?? '', isometric && !screenOrigin);
  const shift = found?.tileset.offset ?? { x: 0, y: 0 };
  const inImage = ({ x, y }: Point): Point =>
    fromScreen({
      x: (x - anchor.x + shift.x / image.width) * size.width,
      y: (y - anchor.y + shift.y / image.height) * size.height,
    });
  if (!isometric) {
    const outline = mapOutline(rectangle({ x: 0, y: 0, width: 1, height: 1 }), inImage);
    return {
      ...common,
      centre: inImage({ x: 0.5, y: 0.5 }),
      size,
      outline,
      tile: found && placeTile(found, inImage, false),
    };
  }
  // An isometric picture stands upright on the one cell at its foot.
  const centre = inImage({ x: 0.5, y: 1 - Math.min(1, cell.height / size.height) / 2 });
  const outline = rectangle({ x: centre.x - cell.width / 2, y: centre.y - cell.height / 2, ...cell });
  return { ...common, centre, size: cell, outline, tile: found && placeTile(found, inImage, true) };
}
