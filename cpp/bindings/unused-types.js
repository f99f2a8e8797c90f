/* global addToLibrary */
// An Emscripten library. Embind registers every built-in type, and brings the code to convert each. The bindings
// pass only numbers and objects of their own, so the rest is left out of the glue.
for (const type of ['emval', 'memory_view', 'std_string', 'std_wstring']) {
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: [] });
}

// Likewise the code for smart pointers, derived classes and overloads. A binding that needs it fails when used.
for (const helper of ['$genericPointerToWireType', '$ensureOverloadTable']) {
  addToLibrary({
    [helper]: () => {
      throw new Error('See unused-types.js.');
    },
    [`${helper}__deps`]: [],
  });
}
