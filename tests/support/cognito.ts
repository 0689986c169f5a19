// Runs cognito-local, an independent stand-in for Amazon Cognito, with one pool and one app client.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CognitoIdentityProvider } from '@aws-sdk/client-cognito-identity-provider';
import { vi } from 'vitest';
import { ROOT } from './server';

/** The stand-in gives this for every code that it would mail. */
export const COGNITO_CODE = '246810';
export const AWS_SETTINGS = {
  AWS_ACCESS_KEY_ID: 'local',
  AWS_SECRET_ACCESS_KEY: 'local',
  AWS_EC2_METADATA_DISABLED: 'true',
};

/** It writes its port into its tokens, so it cannot be left to choose one. */
async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export async function startCognito() {
  const cwd = mkdtempSync(join(tmpdir(), 'plinth-cognito-'));
  const port = await freePort();
  const env = { ...AWS_SETTINGS, HOST: '127.0.0.1', PORT: String(port), CODE: COGNITO_CODE };
  const child = spawn(process.execPath, [join(ROOT, 'node_modules/cognito-local/lib/bin/start.js')], {
    cwd,
    env,
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
    rmSync(cwd, { recursive: true, force: true });
  };
  const endpoint = `http://127.0.0.1:${port}`;
  await vi
    .waitFor(() => fetch(`${endpoint}/health`), { timeout: 60_000, interval: 200 })
    .catch((error) => stop().then(() => Promise.reject(error)));

  const sdk = new CognitoIdentityProvider({
    endpoint,
    region: 'local',
    credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  });
  const { Id: UserPoolId } = (
    await sdk.createUserPool({ PoolName: 'shop', UsernameAttributes: ['email'], AutoVerifiedAttributes: ['email'] })
  ).UserPool;
  const addClient = async () =>
    (await sdk.createUserPoolClient({ UserPoolId, ClientName: 'plinth' })).UserPoolClient.ClientId;
  const ClientId = await addClient();
  const settings = {
    ...AWS_SETTINGS,
    PLINTH_COGNITO_POOL_ID: UserPoolId,
    PLINTH_COGNITO_CLIENT_ID: ClientId,
    PLINTH_COGNITO_ENDPOINT: endpoint,
    PLINTH_COGNITO_FLOW: 'USER_PASSWORD_AUTH',
    PLINTH_COGNITO_DOMAIN: endpoint,
    PLINTH_COGNITO_PROVIDERS: 'Google',
  };
  return { sdk, UserPoolId, ClientId, addClient, settings, stop };
}
