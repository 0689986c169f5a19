// The rest of what a program does with a user pool, beside `client.ts`: raw operations, challenges and invitations.
import { AuthenticationDetails } from 'amazon-cognito-identity-js';
import { apiOf, identityOf, newEmail, PASSWORD } from './client';

/** Calls one of Cognito's operations on the wire. Resolves with the body, which for an error has `__type`. */
export async function wireOf(server) {
  const { endpoint, clientId } = await identityOf(server);
  const url = server.url + new URL(endpoint).pathname;
  const call = async (operation, body, headers = {}) => {
    const target = {
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': `AWSCognitoIdentityProviderService.${operation}`,
    };
    const request = {
      method: 'POST',
      headers: { ...target, ...headers },
      body: JSON.stringify({ ClientId: clientId, ...body }),
    };
    return (await fetch(url, request)).json();
  };
  return Object.assign(call, {
    signIn: (USERNAME, password = PASSWORD, headers?) =>
      call(
        'InitiateAuth',
        { AuthFlow: 'USER_PASSWORD_AUTH', AuthParameters: { USERNAME, PASSWORD: password } },
        headers,
      ),
    refresh: (REFRESH_TOKEN) =>
      call('InitiateAuth', { AuthFlow: 'REFRESH_TOKEN_AUTH', AuthParameters: { REFRESH_TOKEN } }),
  });
}

/** Signs in by SRP, and answers the new-password challenge. Rejects if the pool raises none. */
export async function signInWithTemporary(server, email, temporary, password = PASSWORD) {
  const user = (await identityOf(server)).named(email);
  return new Promise((onSuccess, onFailure) =>
    user.authenticateUser(new AuthenticationDetails({ Username: email, Password: temporary }), {
      onSuccess: () => onFailure(new Error('The password was not a temporary one')),
      onFailure,
      newPasswordRequired: () => user.completeNewPasswordChallenge(password, {}, { onSuccess, onFailure }),
    }),
  );
}

export const recoveryCode = (server, email) => /^\d{6}(?=\r?$)/m.exec(server.mailTo(email))[0];
export const tokenIn = (text) => /setPassword\?invitation=([\w-]+)/.exec(text)[1];

export async function invite(owner, role = 'MEMBER', email = newEmail()) {
  const reply = await owner.api('POST', '/user', {
    companyId: owner.companyId,
    fullName: 'Invited Person',
    email,
    role,
  });
  return { ...reply, email, token: reply.body.link && tokenIn(reply.body.link) };
}

/** A new member of the owner's company, who came by invitation. The company needs a free seat. */
export async function colleague(server, owner, role = 'MEMBER') {
  const { email, token } = await invite(owner, role);
  const { temporaryPassword } = (await apiOf(server)('POST', '/invitation/claim', { token })).body;
  const wire = await wireOf(server);
  const answer = { ...(await wire.signIn(email, temporaryPassword)), ChallengeResponses: { NEW_PASSWORD: PASSWORD } };
  const response = await wire('RespondToAuthChallenge', answer);
  if (!response.AuthenticationResult) throw new Error(`The colleague could not sign in: ${response.message}`);
  const api = apiOf(server, response.AuthenticationResult.IdToken);
  const { companyId } = (await api('POST', '/invitation/accept', { token })).body;
  return { email, api, companyId };
}

export const setPlan = (server, { companyId }, plan) =>
  server.sql(`update companies set plan = '${plan}' where id = '${companyId}'`);
