// Turns the arguments of a good call into those of a bad one.

const NEVER_RIGHT = [NaN, 'nonsense', 1n, Symbol('bad'), () => 1, null];
const WRONG_FOR = {
  number: [...NEVER_RIGHT, -Infinity, -1e12, '1', {}, Object.create(null), [[]], true],
  string: [...NEVER_RIGHT, '', 1, {}, 'constructor'],
  boolean: [...NEVER_RIGHT, 'true', 0.5, {}],
  object: [...NEVER_RIGHT, -0.5, true],
};
/** The settings for which a value above is right after all. */
const ALLOWED = {
  team: null,
  weapon: null,
  mass: null,
  acceleration: null,
  mover: null,
  footprint: null,
  maxHealth: null,
  category: null,
  tag: null,
  visionRadius: null,
  retarget: null,
  rangeFrom: null,
  damageAgainst: null,
  needsVision: null,
  projectile: null,
  splash: null,
  effect: null,
  heal: null,
  exclude: true,
  'World.setTarget.1': null,
  'World.setUserData.0': null,
  'Grid.setOpaque.2': null,
  'Grid.setTerrain.2': null,
  'Grid.fillTerrain.4': null,
  'Grid.setEdge.2': null,
};
const TAKES_NULL = /homing|lobbed|falloff|effect\.speed|damagePerSecond|damageAgainst\./;
const TAKES_ANY_NUMBER = /forward|right|^Space|^space.*origin|World\.get|sample\.0\.xy/;
const TAKES_ANY_NAME = /setTerrain\.2|fillTerrain\.4|defineMover\.0|terrain\.names\./;

const isPlain = (value) => Object.getPrototypeOf(value) === Object.prototype;

/** Results that are passed back in. They are replaced whole, since nobody builds one by hand. */
export const results = new WeakSet();

function spoilPart(random, whole, path) {
  const copy = isPlain(whole) ? { ...whole } : Array.from(whole);
  const key = random.pick(
    Object.keys(copy).filter((name) => copy[name] !== undefined && copy[name] !== null),
  );
  if (key === undefined) return undefined;
  const [value, where] = [copy[key], `${path}.${key}`];
  const hasParts = typeof value === 'object' && !results.has(value) && (isPlain(value) || 'length' in value);
  const inner = hasParts && random() < 0.85 ? spoilPart(random, value, where) : undefined;
  if (inner) return { ...inner, copy: Object.assign(copy, { [key]: inner.copy }) };
  const bad = random.pick(WRONG_FOR[typeof value]);
  if (bad === null && TAKES_NULL.test(where)) return undefined;
  if (bad === -1e12 && TAKES_ANY_NUMBER.test(where)) return undefined;
  if (typeof bad === 'string' && bad !== '' && TAKES_ANY_NAME.test(where)) return undefined;
  // An empty object is a body of size 1.
  if (where === 'fittingCells.1' && bad?.length === undefined && typeof bad === 'object') return undefined;
  if (bad === ALLOWED[key] || bad === ALLOWED[where]) return undefined;
  return { copy: Object.assign(copy, { [key]: bad }), where, bad };
}

/** A `copy` of the arguments with one value, at any depth, made `bad`; or undefined. */
export const spoil = (random, name, args) => spoilPart(random, args, name);
