import { GridstrikeError } from 'gridstrike';
import { expect } from 'vitest';

/** Asserts that `call` throws a GridstrikeError with this code and, if given, a message that matches. */
export function expectError(call, code, message = /./) {
  let thrown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(GridstrikeError);
  expect(thrown.code, thrown.message).toBe(code);
  expect(thrown.message).toMatch(message);
}
