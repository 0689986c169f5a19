import { availableParallelism, totalmem } from 'node:os';
import { z } from 'zod';

const MOST_MEGABYTES = 4000;
const LEAST_MEGABYTES = 100;
/** Enough to convert and publish a 450 MB delivery of five million triangles and 8K textures. */
export const USEFUL_MEGABYTES = 1600;
/** The rest is for the server and the system. */
const SHARE_OF_MEMORY = 0.75;

export const jobSettings = {
  PLINTH_JOB_SECONDS: z.coerce.number().int().min(1).default(600),
  PLINTH_JOB_MEMORY_MB: z.coerce.number().int().min(LEAST_MEGABYTES).optional(),
  PLINTH_JOB_SLOTS: z.coerce.number().int().min(0).optional(),
};

export interface JobLimits {
  PLINTH_JOB_MEMORY_MB: number;
  PLINTH_JOB_SLOTS: number;
}

interface Machine {
  bytes: number;
  cores: number;
}

const thisMachine = (): Machine => ({
  bytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  cores: availableParallelism(),
});

/** Fills in what the operator left out, so that all jobs together fit. A small machine runs fewer, not smaller ones. */
export function jobLimitsOf(given: Partial<JobLimits>, { bytes, cores } = thisMachine()): JobLimits {
  const budget = (bytes * SHARE_OF_MEMORY) / 1e6;
  const fitting = Math.max(1, Math.floor(budget / (given.PLINTH_JOB_MEMORY_MB ?? USEFUL_MEGABYTES)));
  const slots = given.PLINTH_JOB_SLOTS ?? Math.min(fitting, Math.max(2, Math.floor(cores / 2)));
  const share = Math.min(MOST_MEGABYTES, Math.floor(budget / Math.max(1, slots)));
  return {
    PLINTH_JOB_SLOTS: slots,
    PLINTH_JOB_MEMORY_MB: given.PLINTH_JOB_MEMORY_MB ?? Math.max(LEAST_MEGABYTES, share),
  };
}
