import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import multipart, { type MultipartFile } from '@fastify/multipart';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { baseName } from '../../../contracts/files';
import { validate } from '../../../core';
import type { Database } from '../database/connect';
import { sealedSecret } from '../database/secrets';
import { HttpError } from '../errors/http-error';
import { allowAnyOrigin } from '../http/cross-origin';
import { sendFile } from '../http/send-file';
import type { Keyring } from '../secrets/keyring';
import { UPLOAD_GRANT_MS, type FileGrants, type FileStore, type UploadForm } from './file-store';
import { grantMessages } from './messages';

const HOUR_MS = 3_600_000;

interface UploadPolicy {
  key: string;
  name: string;
  maxBytes: number;
  expires: number;
}

/** S3's presigned POST and GET, served by Plinth itself from any store. */
export class DiskGrants implements FileGrants {
  private constructor(
    private readonly files: FileStore,
    private readonly secret: string,
  ) {}

  static async open(app: FastifyInstance, files: FileStore, database: Database, keyring: Keyring): Promise<DiskGrants> {
    const secret = await sealedSecret(database, keyring, 'file-grants', () => randomBytes(32).toString('hex'));
    const grants = new DiskGrants(files, secret);
    await app.register(async (scope) => {
      await scope.register(multipart, { limits: { files: 1, fields: 20, fieldSize: 20_000, fileSize: Infinity } });
      allowAnyOrigin(scope, '/files');
      scope.post('/files', (request, reply) => grants.receive(request, reply));
      scope.get('/files/*', (request, reply) => grants.send(request, reply));
    });
    return grants;
  }

  async upload(grant: Omit<UploadPolicy, 'expires'>): Promise<UploadForm> {
    const policy = Buffer.from(JSON.stringify({ ...grant, expires: Date.now() + UPLOAD_GRANT_MS })).toString(
      'base64url',
    );
    return { url: '/files', fields: { key: grant.key, policy, signature: this.sign(`POST ${policy}`) } };
  }

  download(key: string): string {
    // The same address for an hour at a time, so that the browser's cache can serve it.
    const expires = (Math.floor(Date.now() / HOUR_MS) + 2) * HOUR_MS;
    return `/files/${key}?expires=${expires}&signature=${this.sign(`GET ${key} ${expires}`)}`;
  }

  private async receive(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const part = await request.file();
    if (!part) throw new HttpError(400, grantMessages.noFile());
    try {
      const field = (name: string): string =>
        String((part.fields[name] as { value?: unknown } | undefined)?.value ?? '');
      this.check(`POST ${field('policy')}`, field('signature'));
      const policy = JSON.parse(Buffer.from(field('policy'), 'base64url').toString()) as UploadPolicy;
      if (policy.expires < Date.now()) throw new HttpError(403, grantMessages.uploadExpired());
      if (policy.key !== field('key')) throw new HttpError(403, grantMessages.otherKey());
      await this.files.write(policy.key, withinLimit(part, policy));
    } finally {
      // A client that is still sending would otherwise see a broken connection, not the reason.
      part.file.resume();
    }
    return reply.code(204).send();
  }

  private send(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const key = (request.params as Record<string, string>)['*'] ?? '';
    const { expires, signature } = validate(
      z.object({ expires: z.coerce.number().default(0), signature: z.string().default('') }),
      request.query,
      'query',
    );
    this.check(`GET ${key} ${expires}`, signature);
    if (expires < Date.now()) throw new HttpError(403, grantMessages.linkExpired());
    return sendFile(reply, this.files, key, 'private, max-age=3600');
  }

  private sign(statement: string): string {
    return createHmac('sha256', this.secret).update(statement).digest('base64url');
  }

  private check(statement: string, signature: string): void {
    const given = Buffer.from(signature);
    const right = Buffer.from(this.sign(statement));
    if (given.length !== right.length || !timingSafeEqual(given, right))
      throw new HttpError(403, grantMessages.wrongSignature());
  }
}

async function* withinLimit({ file }: MultipartFile, { name, maxBytes }: UploadPolicy): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of file.iterator({ destroyOnReturn: false }) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new HttpError(413, grantMessages.fileTooBig({ file: baseName(name), limit: maxBytes }));
    yield chunk;
  }
  if (file.truncated) throw new HttpError(400, grantMessages.cutShort({ file: baseName(name) }));
}
