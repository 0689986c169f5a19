import type { FastifyInstance } from 'fastify';
import type { Identity } from '../identity';
import { poolAdmin } from './admin';
import { ensureKey, publishedKeys } from './keys';
import { OAUTH_PATH, oauthRoutes } from './oauth';
import { keptRandom, openStore, type Pool, type PoolNeeds } from './pool';
import { providersOf } from './providers';
import { readRefusedPasswords } from './refused-passwords';
import { issuerPath, userOfToken } from './tokens';
import { accountOf } from './users';
import { ENDPOINT, wireRoutes } from './wire';

async function loadPool(needs: PoolNeeds): Promise<Pool> {
  const store = await openStore(needs.database, needs.settings);
  await ensureKey(store);
  return {
    ...needs,
    ...store,
    id: `local_${store.poolName}`,
    clientId: await keptRandom(needs.database, 'pool-client', 13),
    refusedPasswords: await readRefusedPasswords(needs.settings.PLINTH_REFUSED_PASSWORDS),
  };
}

/** The embedded user pool. It speaks Cognito's protocol, so Cognito's own clients work against it unchanged. */
export async function openUserPool(app: FastifyInstance, needs: PoolNeeds): Promise<Identity> {
  const pool = await loadPool(needs);
  const providers = providersOf(needs.settings);

  await app.register(async (scope) => {
    wireRoutes(scope, pool);
    scope.get(`${issuerPath(pool)}/.well-known/jwks.json`, async () => ({ keys: await publishedKeys(pool) }));
  });
  await app.register(async (scope) => oauthRoutes(scope, pool, providers));

  return {
    client: { userPoolId: pool.id, clientId: pool.clientId, endpoint: ENDPOINT },
    signIn: { embedded: true, flow: 'USER_SRP_AUTH', oauthUrl: OAUTH_PATH, providers: [...providers.keys()] },
    admin: poolAdmin(pool),
    async signOutAddress(email) {
      const { sub } = await accountOf(pool, email);
      await pool.database.deleteFrom('pool_sessions').where('sub', '=', sub).execute();
    },
    verify: (token) => userOfToken(pool, token, 'id'),
  };
}
