// With these declared, the glue's CommonJS and AMD exports do nothing, and bundlers see a plain ES module.
/* eslint-disable no-unassigned-vars, @typescript-eslint/no-unused-vars */
var exports, module, define;
