export * from '../lib/api.js';
export { init, type EngineSource } from './init.js';
