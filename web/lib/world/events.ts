import * as L from '../../../build/wasm/layout.js';
import { heap } from '../engine/module.js';
import { allocateResult } from '../engine/status.js';
import { checkRefillable } from './refill.js';

/** `'enter'`, `'warn'` and `'exit'` name the new state of a pair: in range, warned, or outside. */
export type EventType = 'enter' | 'warn' | 'exit' | 'attack' | 'death' | 'arrive' | 'blocked' | 'hit';

/** The names of the numbers in `EventArrays.type`. */
export const EVENT_TYPES: readonly EventType[] = Object.freeze(L.EventType_NAMES);

/** Something that happened to a unit. */
export interface WorldEvent {
  type: EventType;
  unit: number;
  /** The other of a pair, the one attacked or hit, or the one chased. */
  target: number | undefined;
  /** Of a `hit` or a `death`: where the victim was, or the point of a miss. */
  x?: number;
  y?: number;
  /** Of a `hit` or a `death`: the victim's. */
  tag?: number;
  /** Of a `hit`: the health taken or given. */
  amount?: number;
  /** Of a `death`: the killer, or the lowest id among several. */
  by?: number;
}

/**
 * Events in typed arrays, of which the first `count` entries hold, with 0 for what an event does not have. Iterating
 * gives them as objects.
 */
export interface EventArrays extends Iterable<WorldEvent> {
  readonly count: number;
  /** Places in `EVENT_TYPES`. */
  readonly type: Uint8Array;
  readonly unit: Uint32Array;
  readonly target: Uint32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly tag: Uint32Array;
  readonly amount: Float64Array;
  readonly by: Uint32Array;
}

const hasDetails = (type: number): boolean => type === L.EventType_Hit || type === L.EventType_Death;

function addDetails(
  event: WorldEvent,
  x: number,
  y: number,
  tag: number,
  amount: number,
  by: number,
): WorldEvent {
  event.x = x;
  event.y = y;
  event.tag = tag === L.NOT_GIVEN ? undefined : tag;
  if (event.type === 'hit') event.amount = amount;
  else event.by = by || undefined;
  return event;
}

export class EventColumns implements EventArrays {
  count = 0;
  type = new Uint8Array(0);
  unit = new Uint32Array(0);
  target = new Uint32Array(0);
  x = new Float32Array(0);
  y = new Float32Array(0);
  tag = new Uint32Array(0);
  amount = new Float64Array(0);
  by = new Uint32Array(0);
  /** Tells a tag of 0 from none. */
  #isTagged = new Uint8Array(0);
  /** The entries that may have details, which spares the other events five writes each. */
  #firstDetailed = Infinity;
  #lastDetailed = 0;

  static reuse(out: EventArrays | undefined): EventColumns {
    if (out === undefined) return new EventColumns();
    return checkRefillable(out as EventColumns, out instanceof EventColumns);
  }

  clear(): this {
    for (let i = this.#firstDetailed; i <= this.#lastDetailed; i++)
      this.x[i] = this.y[i] = this.tag[i] = this.amount[i] = this.by[i] = 0;
    this.#firstDetailed = Infinity;
    this.count = this.#lastDetailed = 0;
    return this;
  }

  /** Adds the events of an engine's answer. */
  append(answer: number): this {
    const { u32, f32, f64 } = heap();
    const total = this.count + u32[(answer >> 2) + L.TickAnswer_count];
    if (total > this.type.length) this.#grow(total + (total >> 1));
    const { type, unit, target } = this;
    let detail = u32[(answer >> 2) + L.TickAnswer_details] >> 2;
    for (
      let i = this.count, at = u32[(answer >> 2) + L.TickAnswer_events] >> 2;
      i < total;
      i++, at += L.Event_WORDS
    ) {
      unit[i] = u32[at + L.Event_unit];
      target[i] = u32[at + L.Event_target];
      if (!hasDetails((type[i] = u32[at + L.Event_type]))) continue;
      const tag = f64[detail / 2 + L.EventDetail_tag_f64];
      this.x[i] = f32[detail + L.EventDetail_position];
      this.y[i] = f32[detail + L.EventDetail_position + 1];
      this.tag[i] = Math.max(tag, 0);
      this.#isTagged[i] = +(tag >= 0);
      this.amount[i] = f64[detail / 2 + L.EventDetail_amount_f64];
      this.by[i] = u32[detail + L.EventDetail_by];
      this.#firstDetailed = Math.min(this.#firstDetailed, (this.#lastDetailed = i));
      detail += L.EventDetail_WORDS;
    }
    this.count = total;
    return this;
  }

  #grow(room: number): void {
    const larger = <T extends Uint8Array>(column: T): T => {
      const copy = allocateResult(
        'the events',
        () => new (column.constructor as new (length: number) => T)(room),
      );
      copy.set(column);
      return copy;
    };
    this.#isTagged = larger(this.#isTagged);
    // `type` tells how much room there is, so it grows last.
    for (const name of ['unit', 'target', 'x', 'y', 'tag', 'amount', 'by', 'type'] as 'type'[])
      this[name] = larger(this[name]);
  }

  *[Symbol.iterator](): Iterator<WorldEvent> {
    for (let i = 0; i < this.count; i++) {
      const event = {
        type: EVENT_TYPES[this.type[i]],
        unit: this.unit[i],
        target: this.target[i] || undefined,
      };
      yield hasDetails(this.type[i])
        ? addDetails(
            event,
            this.x[i],
            this.y[i],
            this.#isTagged[i] ? this.tag[i] : L.NOT_GIVEN,
            this.amount[i],
            this.by[i],
          )
        : event;
    }
  }
}

/** Makes `events` the events of an engine's answer, refilling the objects that it already holds. */
export function refillEvents(answer: number, events: WorldEvent[]): WorldEvent[] {
  const { u32, f32, f64 } = heap();
  const count = u32[(answer >> 2) + L.TickAnswer_count];
  let detail = u32[(answer >> 2) + L.TickAnswer_details] >> 2;
  if (events.length > count) events.length = count;
  for (let i = 0, at = u32[(answer >> 2) + L.TickAnswer_events] >> 2; i < count; i++, at += L.Event_WORDS) {
    const number = u32[at + L.Event_type];
    const type = EVENT_TYPES[number];
    let event = events[i];
    // An object that has another type's details is not used again.
    if (!event || (event.x !== undefined && event.type !== type))
      event = events[i] = { type, unit: 0, target: undefined };
    event.type = type;
    event.unit = u32[at + L.Event_unit];
    event.target = u32[at + L.Event_target] || undefined;
    if (!hasDetails(number)) continue;
    const position = detail + L.EventDetail_position;
    addDetails(
      event,
      f32[position],
      f32[position + 1],
      f64[detail / 2 + L.EventDetail_tag_f64],
      f64[detail / 2 + L.EventDetail_amount_f64],
      u32[detail + L.EventDetail_by],
    );
    detail += L.EventDetail_WORDS;
  }
  return events;
}
