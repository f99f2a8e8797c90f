// Replaces the parts of Embind's glue that no binding uses.
/* global addToLibrary, EMBIND_GEN_MODE */

// Without RTTI a type's name is its address. See type_names.cpp.
addToLibrary({ $getTypeName: (type) => `0x${type.toString(16)}`, $getTypeName__deps: [] });

// A binding that takes or returns one of these throws an UnboundTypeError until it is struck from the list. The run
// that writes the invokers and the declarations has its own versions.
const UNUSED_TYPES = ['bigint', 'emval', 'memory_view', 'std_string', 'std_wstring'];
for (const type of EMBIND_GEN_MODE ? [] : UNUSED_TYPES)
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: [] });
