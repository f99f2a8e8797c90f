import { parseXml as parseDocument, XmlElement, XmlError } from '@rgrove/parse-xml';
import { failTooDeep, MAX_DEPTH } from './limits.js';
import { fail } from './problem.js';

/** Each tag becomes an object of some hundred bytes, so a file full of them could exhaust the heap. */
const MAX_TAGS = 4_000_000;

export const childrenOf = (element: XmlElement | undefined, name?: string): XmlElement[] =>
  (element?.children ?? []).filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && (name === undefined || child.name === name),
  );

export const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  childrenOf(element, name)[0];

function checkDepth(file: string, element: XmlElement, depth: number): void {
  if (depth > MAX_DEPTH) failTooDeep(file);
  for (const child of element.children) if (child instanceof XmlElement) checkDepth(file, child, depth + 1);
}

/** The root element. The parser skips any DTD and knows only XML's own five entities, so none is ever expanded. */
export function parseXml(file: string, text: string): XmlElement {
  let tags = 0;
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) tags++;
  if (tags > MAX_TAGS) fail(file, `it has more than ${MAX_TAGS} XML tags, which is the limit`, 'limit');
  const start = text.search(/\S/);
  let root: XmlElement;
  try {
    root = parseDocument(text.slice(start)).root!;
  } catch (error) {
    // The parser recurses, so its only other failure is a full stack.
    if (!(error instanceof XmlError)) failTooDeep(file);
    const line = error.line + text.slice(0, start).split('\n').length - 1;
    const cause = error.message.split(' (line ')[0].slice(0, 200);
    fail(`${file}, line ${line}, column ${error.column}`, `the XML is broken: ${cause}`);
  }
  checkDepth(file, root, 1);
  return root;
}
