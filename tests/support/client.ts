// A program that uses Plinth from outside: Cognito's own client for identity, and plain HTTP for the rest.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import {
  AuthenticationDetails,
  CognitoIdToken,
  CognitoUser,
  CognitoUserAttribute,
  CognitoUserPool,
} from 'amazon-cognito-identity-js';

export const PASSWORD = 'a long password';
export const ONBOARDING = {
  type: 'Furniture & Homeware',
  name: 'Test shop',
  city: 'Leeds',
  country: 'UK',
  sendGuide: false,
  subscribe: false,
};
export const newEmail = () => `user-${randomUUID().slice(0, 8)}@example.com`;

export async function identityOf(server) {
  const { identity } = await (await fetch(`${server.url}/api/config`)).json();
  const Pool = new CognitoUserPool({
    UserPoolId: identity.userPoolId,
    ClientId: identity.clientId,
    endpoint: `${server.url}${new URL(identity.endpoint).pathname}`,
  });
  const named = (Username) => new CognitoUser({ Username, Pool });
  return {
    ...identity,
    named,
    signUp: (email, password = PASSWORD, name = 'Test User') =>
      promisify(Pool.signUp).call(Pool, email, password, [new CognitoUserAttribute({ Name: 'name', Value: name })], []),
    confirm: (username, code) =>
      promisify(CognitoUser.prototype.confirmRegistration).call(named(username), code, false),
    signIn: (email, Password = PASSWORD, user = named(email)) =>
      new Promise((onSuccess, onFailure) =>
        user.authenticateUser(new AuthenticationDetails({ Username: email, Password }), { onSuccess, onFailure }),
      ),
  };
}

/** Calls the API. Resolves with the status and the parsed body, whatever the status. */
export function apiOf(server, token?) {
  return async (method, path, body?) => {
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
    };
    const response = await fetch(`${server.url}/api${path}`, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  };
}

/** Signs in by password, since the client's SRP takes a second of arithmetic. The identity tests cover that. */
export async function tokensOf(server, email) {
  const { clientId, endpoint } = await identityOf(server);
  const response = await fetch(`${server.url}${new URL(endpoint).pathname}`, {
    method: 'POST',
    headers: {
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': 'AWSCognitoIdentityProviderService.InitiateAuth',
    },
    body: JSON.stringify({
      ClientId: clientId,
      AuthFlow: 'USER_PASSWORD_AUTH',
      AuthParameters: { USERNAME: email, PASSWORD },
    }),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return { clientId, ...answer.AuthenticationResult };
}

export async function confirmedUser(server) {
  const identity = await identityOf(server);
  const email = newEmail();
  await identity.signUp(email);
  await identity.confirm(...server.confirmationLink(email).split('/').slice(-2));
  const signIn = async () => new CognitoIdToken(await tokensOf(server, email));
  return { email, signIn, api: apiOf(server, (await signIn()).getJwtToken()) };
}

export async function postForm({ url, fields }, content) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, file: new Blob([content]) })) form.append(name, value);
  return fetch(url, { method: 'POST', redirect: 'manual', body: form });
}

/** The admin of a new company. */
export async function shopOwner(server) {
  const { email, signIn, api } = await confirmedUser(server);
  const companyId = (await api('POST', '/company', ONBOARDING)).body.id;

  async function finish(jobId) {
    for (;;) {
      const { body: job } = await api('GET', `/job/${jobId}`);
      if (job.state !== 'queued' && job.state !== 'running') return job;
      await sleep(100);
    }
  }

  async function stage(files, id = randomUUID()) {
    for (const [name, content] of Object.entries(files)) {
      const grant = await api('POST', '/presigned', { name, customerUuid: companyId, modelUuid: id });
      const response = await postForm(grant.body, content);
      if (!response.ok) throw new Error(await response.text());
    }
    return id;
  }

  async function upload(files, fields = {}) {
    const id = await stage(files);
    const { status, body } = await api('POST', '/model', { id, companyId, ...fields });
    if (status !== 200) throw new Error(body.message);
    return { id, job: await finish(body.jobId) };
  }

  async function publish(id) {
    const job = await finish((await api('POST', `/model/${id}/publish`)).body.id);
    if (job.error) throw new Error(job.error);
    return (await api('GET', `/model/${id}`)).body.publication;
  }

  return { email, companyId, signIn, api, finish, stage, upload, publish };
}
