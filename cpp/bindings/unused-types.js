/* global addToLibrary, ClassHandle, makeClassHandle, runDestructor */
// An Emscripten library that leaves out of the glue what the bindings never use. They pass only numbers of up to 32
// bits, doubles, and raw pointers to classes that have no base.

/**
 * @param {string[]} names
 * @param {Function} replacement
 * @param {string[]} dependencies
 */
function replace(names, replacement, dependencies = []) {
  for (const name of names) addToLibrary({ [name]: replacement, [`${name}__deps`]: dependencies });
}

// Embind registers every built-in type, and brings the code to convert each.
const UNUSED_TYPES = ['bigint', 'emval', 'memory_view', 'std_string', 'std_wstring'];
replace(
  UNUSED_TYPES.map((type) => `_embind_register_${type}`),
  () => {},
);
// Only `val` reads numbers through pointers.
replace(['$integerReadValueFromPointer', '$floatReadValueFromPointer'], () => {});
replace(['$upcastPointer', '$attachFinalizer', '$makeLegalFunctionName', '$embindRepr'], (same) => same);

// A binding that needs smart pointers, overloads or one of those types fails when it is used.
// Emscripten's own pass over the bindings, at link time, needs `free`.
replace(
  ['$genericPointerToWireType', '$ensureOverloadTable', '$throwUnboundTypeError'],
  () => {
    throw new Error('See unused-types.js.');
  },
  ['free'],
);

replace(
  ['$RegisteredPointer_fromWireType'],
  function (ptr) {
    return ptr ? makeClassHandle(this.registeredClass.instancePrototype, { ptrType: this, ptr }) : null;
  },
  ['$makeClassHandle'],
);

// web/lib/engine/resource.ts counts an object's holders and deletes it once, so a handle needs no other method.
replace(
  ['$init_ClassHandle'],
  () => {
    ClassHandle.prototype['delete'] = function () {
      runDestructor(this.$$);
      this.$$.ptr = undefined;
    };
  },
  ['$ClassHandle', '$runDestructor'],
);
