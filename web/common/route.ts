/** Whether a result is one of `findRoute`, whose `xy` holds exact positions where a path's holds cells. */
export const isRoute = (path: { xy: ArrayLike<number> }): boolean =>
  path.xy instanceof Float64Array && 'status' in path;
