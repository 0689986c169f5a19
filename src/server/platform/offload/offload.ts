import type { Backend } from '../backend';
import { errorOf } from './failure';
import type { Offloaded } from './offloaded';
import { runInPool } from './pool';

/** Runs a function in another process and waits for it. A refusal is rethrown here with its class. */
export async function offload<Input, Output>(
  { settings, plugins }: Pick<Backend, 'settings'> & Partial<Pick<Backend, 'plugins'>>,
  offloaded: Offloaded<Input, Output>,
  input: NoInfer<Input>,
): Promise<Output> {
  if (plugins && offloaded.isLight?.(input)) return (await offloaded.load())(input, { plugins: async () => plugins });
  const answer = await runInPool(settings, { name: offloaded.name, input, plugins: plugins?.listed ?? [] });
  if ('failure' in answer) throw errorOf(answer.failure);
  return answer.output as Output;
}
