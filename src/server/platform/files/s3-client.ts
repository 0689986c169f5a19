import { S3 } from '@aws-sdk/client-s3';
import type { StoreSettings } from './file-store';

const ANSWER_MS = 5000;
/** A store may have to make room first. */
const WRITE_MS = 15_000;
const SLOWEST_BYTES_PER_MS = 200;

/** The timeout until the store starts to respond. A write gets more time for its bytes. The SDK tries three times. */
export const answerWithin = (bytes?: number): { requestTimeout: number } => ({
  requestTimeout: bytes === undefined ? ANSWER_MS : WRITE_MS + Math.ceil(bytes / SLOWEST_BYTES_PER_MS),
});

/** Without keys in the settings, credentials come from the AWS SDK's usual sources. */
export function s3Client(settings: StoreSettings, endpoint = settings.PLINTH_S3_ENDPOINT): S3 {
  const { PLINTH_S3_ACCESS_KEY: accessKeyId, PLINTH_S3_SECRET_KEY: secretAccessKey } = settings;
  return new S3({
    region: settings.PLINTH_S3_REGION,
    endpoint,
    forcePathStyle: (settings.PLINTH_S3_ADDRESSING ?? (endpoint ? 'path' : 'host')) === 'path',
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    // Many stores other than Amazon's refuse its newer checksums. The signature covers each body's SHA-256.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      connectionTimeout: ANSWER_MS,
      socketTimeout: 60_000,
      throwOnRequestTimeout: true,
      // A slow visitor holds a connection for the length of a download.
      httpAgent: { maxSockets: 1000 },
      httpsAgent: { maxSockets: 1000 },
    },
  });
}

/** The name in the bucket of one of Plinth's keys. */
export const objectName = ({ PLINTH_S3_PREFIX }: StoreSettings, key: string): string =>
  PLINTH_S3_PREFIX ? `${PLINTH_S3_PREFIX}/${key}` : key;

/** Whatever a client calls its file, the bucket never serves it as a page. */
export const STORED_TYPE = 'application/octet-stream';
