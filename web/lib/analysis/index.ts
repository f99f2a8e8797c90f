export { coverage, type Coverage, type CoverageOptions, type Threat } from './coverage.js';
export { blockingCells, fittingCells, unreachableCells, type CellMask } from './masks.js';
export { exposure, safestPaths, type Exposure, type SafestPathOptions } from './routes.js';
