import type { Point } from '../../common/types.js';
import { boxAround, centreOf, mapOutline, rectangle, type SceneObject } from '../layers/scene.js';
import type { Size } from '../level.js';
import { BAKED_PROPERTY } from './exported.js';
import { boxOf, outlineOf, plus, turner, type Projection } from './geometry.js';
import type { Project } from './project.js';
import type { TiledObject } from './schema.js';
import { pictureIn, placeTile, type FoundTile } from './tiles.js';

/** The point of a tile object's image that its position names, in fractions of its size. */
function anchorOf(alignment: string, isCentred: boolean): Point {
  if (alignment === '' || alignment === 'unspecified') return { x: isCentred ? 0.5 : 0, y: 1 };
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

const lengthOf = ({ x, y }: Point): number => Math.sqrt(x * x + y * y);

/** An object's own properties outrank its tile's, and those the defaults of its class. */
function identityOf(
  object: TiledObject,
  found: FoundTile | undefined,
  project: Project,
): Pick<SceneObject, 'type' | 'name' | 'id' | 'properties' | 'links' | 'isBaked'> {
  const own = object.type || object.class;
  const className = own || (found?.definition.type ?? '');
  const defaults = project.defaultsOf(className, 'object', own ? 'object' : 'tile');
  const links = new Map<string, number[]>();
  const properties = project.resolve([defaults, found?.definition.stored ?? {}, object.properties], links);
  const type = className || (typeof properties.type === 'string' ? properties.type : '');
  const isBaked = properties[BAKED_PROPERTY] === true;
  return { type, name: object.name, id: object.id, properties, isBaked, ...(links.size > 0 && { links }) };
}

/** Places an object of a layer with this offset. Tiled turns objects on the screen, about their position. */
export function placeObject(
  object: TiledObject,
  found: FoundTile | undefined,
  offset: Point,
  projection: Projection,
  project: Project,
): SceneObject {
  const { toPlane, toScreen, isometric, cell, screenOrigin } = projection;
  const turn = turner(object.rotation);
  const position = plus(screenOrigin ? plus(toPlane(object), screenOrigin) : object, offset);
  const drawn = (point: Point): Point => (screenOrigin ? point : toScreen(point));
  const fromScreen = (point: Point): Point => plus(position, toPlane(turn(point)));
  const common = { ...identityOf(object, found, project), forward: toPlane(turn(drawn({ x: 1, y: 0 }))) };
  if (!object.gid) {
    const outline = outlineOf(object);
    const box = outline && (object.polygon ?? object.polyline) ? boxAround(outline.points) : boxOf(object);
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
  const frame = { width: object.width || image.width, height: object.height || image.height };
  const size = { width: Math.abs(frame.width), height: Math.abs(frame.height) };
  const anchor = anchorOf(found?.tileset.alignment ?? '', isometric && !screenOrigin);
  const picture = found ? pictureIn(found, frame) : { ...frame, shift: { x: 0, y: 0 } };
  const middle = plus(picture.shift, {
    x: (0.5 - anchor.x) * frame.width,
    y: (0.5 - anchor.y) * frame.height,
  });
  const within =
    ({ width, height }: Size) =>
    ({ x, y }: Point): Point =>
      fromScreen(plus(middle, { x: (x - 0.5) * width, y: (y - 0.5) * height }));
  const tile = found && placeTile(found, within(picture), isometric);
  if (!isometric) {
    const outline = mapOutline(rectangle({ x: 0, y: 0, width: 1, height: 1 }), within(frame));
    return { ...common, centre: fromScreen(middle), size, outline, tile };
  }
  // An isometric picture stands upright on the one cell at its foot.
  const centre = within(size)({ x: 0.5, y: 1 - Math.min(1, cell.height / size.height) / 2 });
  const outline = rectangle({ x: centre.x - cell.width / 2, y: centre.y - cell.height / 2, ...cell });
  return { ...common, centre, size: cell, outline, tile };
}
