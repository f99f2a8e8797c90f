import { expose } from 'comlink';
import { runJob } from './jobs.js';

expose(runJob);
