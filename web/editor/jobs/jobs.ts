import { init } from 'gridstrike';
import { writeLevel, type Level } from 'gridstrike/formats';
import { analyse, type Findings, type Question } from '../analysis/analyse.js';
import { readSource } from '../files/read.js';

/** The work that can take long. Arguments and results are plain data, so a worker can do it. */
export const jobs = {
  read: readSource,
  write: writeLevel,
  async analyse(level: Level, question: Question): Promise<Findings> {
    await init();
    return analyse(level, question);
  },
};

export type Jobs = typeof jobs;

export type Outcome = { value: unknown } | { code: string | undefined; message: string };

/** Errors come back as data, because a worker's lose their class and code on the way. */
export async function runJob(name: keyof Jobs, args: unknown[]): Promise<Outcome> {
  try {
    return { value: await (jobs[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    return { code, message };
  }
}
