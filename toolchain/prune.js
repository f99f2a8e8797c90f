// Cuts declaration files down to what the entry points can reach, so that internals are not shipped as types.
import { posix } from 'node:path';
import ts from 'typescript';

/** Stands for every export of a file. */
const ALL = '*';

/**
 * One declaration, or one name of an import or export.
 * @typedef {object} Piece
 * @property {string} text
 * @property {string[]} names What it declares.
 * @property {boolean} exported
 * @property {[path: string, name: string][]} uses
 */

/**
 * @param {string} path
 * @param {ts.Node | undefined} specifier
 * @param {string} name
 * @returns {Piece['uses']}
 */
function useOf(path, specifier, name) {
  if (!specifier) return [[path, name]];
  const target = specifier.getText().slice(1, -1);
  return target.startsWith('.')
    ? [[posix.join(posix.dirname(path), target).replace(/\.js$/, '.d.ts'), name]]
    : [];
}

/**
 * @param {string} path
 * @param {ts.Node} node
 * @returns {Piece['uses']}
 */
function usesIn(path, node) {
  if (ts.isIdentifier(node)) return [[path, node.text]];
  /** @type {Piece['uses']} */
  const uses = ts.isImportTypeNode(node) ? useOf(path, node.argument, node.qualifier?.getText() ?? ALL) : [];
  node.forEachChild((child) => void uses.push(...usesIn(path, child)));
  return uses;
}

/**
 * @param {string} path
 * @param {ts.ImportDeclaration | ts.ExportDeclaration} statement
 * @returns {Piece[]}
 */
function piecesOfLink(path, statement) {
  const exported = ts.isExportDeclaration(statement);
  const { moduleSpecifier: from } = statement;
  const list = exported ? statement.exportClause : statement.importClause?.namedBindings;
  if (!list || !('elements' in list)) {
    return [
      {
        text: statement.getText(),
        names: list ? [list.name.text] : [],
        exported,
        uses: useOf(path, from, ALL),
      },
    ];
  }
  const [before, after] = statement.getText().split(list.getText());
  return list.elements.map((element) => ({
    text: `${before}{ ${element.getText()} }${after}`,
    names: [element.name.text],
    exported,
    uses: useOf(path, from, (element.propertyName ?? element.name).text),
  }));
}

/**
 * @param {string} path
 * @param {ts.Statement} statement
 * @returns {Piece[]}
 */
function piecesOf(path, statement) {
  if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
    return piecesOfLink(path, statement);
  const declarations = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations
    : [statement];
  const names = declarations.map((node) => ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (node)));
  const text = statement.getFullText().trim();
  const exported = /^(export|declare global)/.test(statement.getText());
  return [
    { text, names: names.map((name) => name?.getText() ?? ''), exported, uses: usesIn(path, statement) },
  ];
}

/**
 * @param {string[]} roots
 * @param {(path: string) => string} read
 * @returns {Map<string, string>} The text of each file that is still needed.
 */
export function pruneDeclarations(roots, read) {
  /** @type {Map<string, Piece[]>} */
  const files = new Map();
  /** @type {Set<Piece>} */
  const kept = new Set();

  /** @type {(path: string, name: string) => void} */
  const keep = (path, name) => {
    const parse = () => ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest, true).statements;
    const pieces = files.get(path) ?? parse().flatMap((statement) => piecesOf(path, statement));
    files.set(path, pieces);
    for (const piece of pieces) {
      const isStar = piece.exported && piece.names.length === 0;
      if (kept.has(piece) || !(name === ALL ? piece.exported : isStar || piece.names.includes(name)))
        continue;
      kept.add(piece);
      for (const use of piece.uses) keep(...use);
    }
  };
  for (const path of roots) keep(path, ALL);

  // The empty export keeps a file's other declarations private.
  const textOf = (/** @type {Piece[]} */ pieces) =>
    [...pieces.filter((piece) => kept.has(piece)).map(({ text }) => text), 'export {};\n'].join('\n');
  return new Map([...files].map(([path, pieces]) => [path, textOf(pieces)]));
}
