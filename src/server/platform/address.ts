import type { FastifyRequest } from 'fastify';

/** The one public address behind every link, QR code and mail. */
export class Address {
  private listening = '';

  constructor(
    private readonly configured: string | undefined,
    private readonly secure = false,
  ) {}

  /** Called once the port is known. */
  listenOn(host: string, port: number): void {
    const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
    this.listening = `${this.secure ? 'https' : 'http'}://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
  }

  get local(): string {
    return this.listening;
  }

  /** Never taken from a request: a forged Host header must not reach a mail. */
  get public(): string {
    return this.configured ?? this.listening;
  }

  get loopback(): boolean {
    return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(new URL(this.public).hostname);
  }

  /** Where this caller reaches Plinth. With no address set, that may be another name or a forwarded port. */
  forCaller(request: FastifyRequest): string {
    return this.configured ?? `${request.protocol}://${request.host}`;
  }
}
