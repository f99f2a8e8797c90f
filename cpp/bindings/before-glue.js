// With these declared, the glue's CommonJS and AMD exports do nothing, and bundlers see a plain ES module.
/* eslint-disable @typescript-eslint/no-unused-vars */
let exports, module, define;
