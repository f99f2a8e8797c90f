// Stands in for Embind's JavaScript half, most of which serves inheritance, overloads, strings and smart pointers.
// The bindings pass only numbers, booleans and pointers to objects, and WebAssembly converts such arguments itself.
/* global addToLibrary, EMBIND_GEN_MODE, Module, HEAPU32 */
/* global types, typeOf, addressOf, invokerOf, wasmTable, readLatin1String */

const HELPERS = ['$typeOf', '$addressOf', '$invokerOf', '$wasmTable', '$readLatin1String'];
const NEEDING_NO_CONVERSION = ['void', 'float'];
const UNUSED = ['bigint', 'emval', 'memory_view', 'std_string', 'std_wstring'];

const registrations = {
  ...Object.fromEntries([...NEEDING_NO_CONVERSION, ...UNUSED].map((name) => [name, () => {}])),

  bool: (type) => {
    typeOf(type).fromWire = Boolean;
  },

  integer: (type, name, size, lowest) => {
    if (lowest === 0) typeOf(type).fromWire = (value) => value >>> 0;
  },

  // The ten between describe base classes and the name.
  class: (type, pointerType, ...rest) => {
    const destroy = wasmTable.get(rest.at(-1));
    const { methods } = typeOf(type);
    methods.valueOf = function () {
      return addressOf(this);
    };
    methods.delete = function () {
      destroy(addressOf(this));
      this.address = 0;
    };
    typeOf(pointerType).fromWire = (address) => (address ? { __proto__: methods, address } : null);
  },

  class_function: (type, name, count, types, signature, invoker, target) => {
    const [invoke, result] = invokerOf(invoker, types);
    typeOf(type).methods[readLatin1String(name)] = function (first, ...rest) {
      return result.fromWire(invoke(target, addressOf(this), addressOf(first), ...rest));
    };
  },

  function: (name, count, types, signature, invoker, target) => {
    const [invoke, result] = invokerOf(invoker, types);
    Module[readLatin1String(name)] = (first, ...rest) =>
      result.fromWire(invoke(target, addressOf(first), ...rest));
  },
};

if (EMBIND_GEN_MODE) {
  // The run that writes the declarations keeps Embind's own. Without RTTI a type's name is its address.
  addToLibrary({ $getTypeName: (type) => `0x${type.toString(16)}`, $getTypeName__deps: [] });
} else {
  addToLibrary({
    $types: {},
    // A function may be registered before the types that it uses.
    $typeOf__deps: ['$types'],
    $typeOf: (type) => (types[type] ??= { fromWire: (value) => value, methods: {} }),

    // Quicker than valueOf, which serves for objects after the first argument.
    $addressOf: (value) => {
      if (typeof value !== 'object') return value;
      if (value.address) return value.address;
      throw new Error('An engine object was used after its deletion.');
    },

    $invokerOf: (invoker, signature) => [wasmTable.get(invoker), typeOf(HEAPU32[signature >> 2])],
  });
  for (const [name, register] of Object.entries(registrations))
    addToLibrary({ [`_embind_register_${name}`]: register, [`_embind_register_${name}__deps`]: HELPERS });
}
