export * from './api.js';
export { init } from './engine/init.js';
