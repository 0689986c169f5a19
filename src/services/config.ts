import axios from 'axios';
import { getConfig, type Config } from '../contracts/api/account';
import { token } from '../core';

export const CONFIG = token<Config>('config');

export async function fetchConfig(): Promise<Config> {
  return getConfig.response.parse((await axios.get<unknown>(`/api${getConfig.path}`)).data);
}
