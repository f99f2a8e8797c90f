import * as L from '../../../build/wasm/layout.js';
import { heap } from '../engine/module.js';
import { allocateResult } from '../engine/status.js';
import { checkRefillable } from './refill.js';

/** `'enter'`, `'warn'` and `'exit'` name the new state of a pair: in range, warned, or outside. */
export type EventType = 'enter' | 'warn' | 'exit' | 'attack' | 'death' | 'arrive' | 'blocked';

/** The names of the numbers in `EventArrays.type`. */
export const EVENT_TYPES: readonly EventType[] = Object.freeze(L.EventType_NAMES);

/** Something that happened to a unit. */
export interface WorldEvent {
  type: EventType;
  unit: number;
  /** The other of a pair, the one attacked, or the one chased. */
  target: number | undefined;
}

/** Events in typed arrays, of which the first `count` entries hold. Iterating gives them as objects. */
export interface EventArrays extends Iterable<WorldEvent> {
  readonly count: number;
  /** Places in `EVENT_TYPES`. */
  readonly type: Uint8Array;
  readonly unit: Uint32Array;
  /** 0 where there is none. */
  readonly target: Uint32Array;
}

export class EventColumns implements EventArrays {
  count = 0;
  type = new Uint8Array(0);
  unit = new Uint32Array(0);
  target = new Uint32Array(0);

  static reuse(out: EventArrays | undefined): EventColumns {
    if (out === undefined) return new EventColumns();
    return checkRefillable(out as EventColumns, out instanceof EventColumns);
  }

  refill(answer: number): this {
    this.count = 0;
    this.append(answer);
    return this;
  }

  /** Adds the events of an engine's answer. */
  append(answer: number): void {
    const { u32 } = heap();
    const total = this.count + u32[(answer >> 2) + L.ListAnswer_count];
    if (total > this.type.length) this.#grow(total + (total >> 1));
    const { type, unit, target } = this;
    for (
      let i = this.count, at = u32[(answer >> 2) + L.ListAnswer_data] >> 2;
      i < total;
      i++, at += L.Event_WORDS
    ) {
      type[i] = u32[at + L.Event_type];
      unit[i] = u32[at + L.Event_unit];
      target[i] = u32[at + L.Event_target];
    }
    this.count = total;
  }

  #grow(room: number): void {
    const larger = allocateResult('the events', () => ({
      type: new Uint8Array(room),
      unit: new Uint32Array(room),
      target: new Uint32Array(room),
    }));
    for (const column of ['type', 'unit', 'target'] as const) larger[column].set(this[column]);
    Object.assign(this, larger);
  }

  *[Symbol.iterator](): Iterator<WorldEvent> {
    for (let i = 0; i < this.count; i++) {
      yield { type: EVENT_TYPES[this.type[i]], unit: this.unit[i], target: this.target[i] || undefined };
    }
  }
}

/** Makes `events` the events of an engine's answer, refilling the objects that it already holds. */
export function refillEvents(answer: number, events: WorldEvent[]): WorldEvent[] {
  const { u32 } = heap();
  const count = u32[(answer >> 2) + L.ListAnswer_count];
  if (events.length > count) events.length = count;
  for (let i = 0, at = u32[(answer >> 2) + L.ListAnswer_data] >> 2; i < count; i++, at += L.Event_WORDS) {
    const event = (events[i] ??= { type: 'enter', unit: 0, target: undefined });
    event.type = EVENT_TYPES[u32[at + L.Event_type]];
    event.unit = u32[at + L.Event_unit];
    event.target = u32[at + L.Event_target] || undefined;
  }
  return events;
}
