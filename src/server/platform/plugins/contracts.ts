// Every endpoint that this build declares.
import type { Endpoint } from '../../../contracts/api/endpoint';

type Exports = Record<string, unknown>;

const OWN = import.meta.glob<Exports>('../../../contracts/api/*.ts', { eager: true });
const OF_PLUGINS = import.meta.glob<Exports>('../../../plugins/*/{contract,contract/*}.ts', { eager: true });

export interface DeclaredEndpoint {
  name: string;
  endpoint: Endpoint;
  /** The declaring file, from `src`. */
  file: string;
  plugin?: string;
}

const isEndpoint = (value: unknown): value is Endpoint =>
  typeof value === 'object' && value !== null && 'method' in value && 'path' in value;

export const ENDPOINTS: DeclaredEndpoint[] = Object.entries({ ...OWN, ...OF_PLUGINS }).flatMap(([path, exported]) => {
  const file = path.replaceAll('../', '');
  const plugin = path in OF_PLUGINS ? file.split('/')[1] : undefined;
  return Object.entries(exported).flatMap(([name, endpoint]) =>
    isEndpoint(endpoint) ? { name, endpoint, file, plugin } : [],
  );
});
