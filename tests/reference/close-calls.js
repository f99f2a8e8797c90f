const ROUNDING = 3e-5;
const isExact = (value) => Number.isInteger(value * 1024);

/** Counts the decisions that float32 could rightly make the other way. */
export class CloseCalls {
  count = 0;
  /** The ids of units whose health has been through inexact steps. */
  rounded = new Set();

  /** Two numbers decide something. Short binary fractions have no rounding. */
  note(a, b) {
    if (!isExact(a) || !isExact(b)) this.noteRounded(a, b);
  }

  /** The same for numbers that the engine reaches by inexact steps, however round they are. */
  noteRounded(a, b) {
    if (Math.abs(a - b) < ROUNDING) this.count++;
  }
}
