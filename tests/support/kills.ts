import { setTimeout as sleep } from 'node:timers/promises';

/** Numbers from 0 to 1. `FAULT_SEED` gives another sequence. */
export function seededRandom(seed = Number(process.env.FAULT_SEED ?? 20_261_225)) {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Ends a process without warning and starts it again. Leases are made to lapse, which would take ten seconds. */
export async function killAndRevive(server, victim) {
  await victim.stop('SIGKILL');
  await server.sql(`update jobs set leased_until = 0 where state = 'running'`);
  await server.revive(victim);
}

/** Repeats a call for as long as its connection fails, as a user would. */
export async function untilAnswered(call) {
  for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof TypeError && error.cause) || Date.now() > deadline) throw error;
    }
  }
}
