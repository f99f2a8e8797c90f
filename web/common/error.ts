/** Why a call failed. Codes are stable across releases; the wording of messages is not. */
export type ErrorCode =
  | 'invalid-argument'
  | 'out-of-bounds'
  | 'limit'
  | 'out-of-memory'
  | 'not-initialized'
  | 'disposed'
  | 'unsupported'
  | 'load-failed'
  | 'invalid-file'
  | 'missing-file'
  | 'invalid-snapshot'
  | 'newer-version';

/** The one error that gridstrike throws. The call that threw changed nothing. */
export class GridstrikeError extends Error {
  override readonly name = 'GridstrikeError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
