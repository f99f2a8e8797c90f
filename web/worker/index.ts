export { createPool, type BatchControl, type Control, type Pool, type PoolOptions } from './pool.js';
