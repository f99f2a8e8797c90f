/* global createEngine */
export default createEngine;
