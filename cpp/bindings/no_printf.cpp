// Embind formats an address for one message, about a type that was never bound, and that alone would link all
// of printf. The linker's --wrap sends the call here instead. The engine itself formats nothing.

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __wrap_siprintf(char* text, const char* /*format*/, ...) {
  *text = '\0';
  return 0;
}
