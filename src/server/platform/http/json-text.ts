import { Readable } from 'node:stream';

/** A result that is JSON already, and too large to be validated and written in one go. It is sent part by part. */
export class JsonText {
  constructor(private readonly parts: string[]) {}

  stream(): Readable {
    return Readable.from(this.parts);
  }
}
