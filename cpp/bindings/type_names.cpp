// The linker puts this in place of Embind's __getTypeName, which is always exported and would bring all of
// printf. light-embind.js replaces its only caller.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __wrap___getTypeName(const void* /*type*/) { return nullptr; }
