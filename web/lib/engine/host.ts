interface NodeLike {
  process?: { getBuiltinModule?(name: string): unknown };
}

/** One of Node's modules, or undefined in a browser. Unlike an import, it gives bundlers nothing to resolve. */
export function nodeModule<T>(name: string): T | undefined {
  return (globalThis as NodeLike).process?.getBuiltinModule?.(name) as T | undefined;
}
