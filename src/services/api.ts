import axios, { isAxiosError, isCancel, type AxiosRequestConfig, type AxiosResponse } from 'axios';
import { ROLE_HEADER, roleOf } from '../contracts/access';
import type { Endpoint, EndpointInput, EndpointResult } from '../contracts/api/endpoint';
import { MessageError, messageSchema, type Message } from '../contracts/message';
import type { Transport } from '../contracts/parts/transport';
import { token } from '../core';
import type { Translator } from './i18n';
import { Handled } from './messages';
import type { Progress } from './progress';
import type { Session } from './session';

export class ApiError extends MessageError {
  constructor(
    /** Zero when the server did not answer. */
    readonly status: number,
    detail: Message,
    /** What is wrong with each input that the server named, in the user's language. */
    readonly fields?: Record<string, string>,
  ) {
    super(detail);
  }

  get code(): string {
    return this.detail.code;
  }
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Skips the global progress bar, and survives a page unload. For small calls that the user did not ask for. */
  background?: boolean;
}

/** The product API, typed by the endpoints in `contracts/api`. */
export class Api implements Transport {
  constructor(
    private readonly session: Session,
    private readonly progress: Progress,
    private readonly i18n: Translator,
  ) {}

  call<E extends Endpoint>(
    endpoint: E,
    input: EndpointInput<E>,
    { signal, background }: CallOptions = {},
  ): Promise<EndpointResult<E>> {
    const { params, query, body } = input as {
      params?: Record<string, string | number>;
      query?: object;
      body?: object;
    };
    const url = `/api${endpoint.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params?.[name] ?? ''))}`;
    const lasting = background && { adapter: 'fetch', fetchOptions: { keepalive: true } };
    const send = async (): Promise<EndpointResult<E>> => {
      const idToken = await this.session.idToken().catch((error: unknown) => {
        // A refusal to renew the token ends the session, so what fails here is the connection.
        throw error instanceof MessageError ? error : new ApiError(0, this.i18n.message('error.unreachable'));
      });
      const { data, headers } = await this.exchange<EndpointResult<E>>({
        method: endpoint.method,
        url,
        params: query,
        data: body,
        signal,
        headers: { 'Accept-Language': this.i18n.language, ...(idToken && { Authorization: `Bearer ${idToken}` }) },
        ...lasting,
      });
      const role: unknown = headers[ROLE_HEADER];
      if (role && role !== roleOf(this.session.user?.role[0])) this.session.refresh().catch(() => undefined);
      return data;
    };
    const result = send().catch(async (error: unknown) => {
      // The user's role or company may have changed, and the page should follow.
      if (error instanceof ApiError && error.status === 403) this.session.refresh().catch(() => undefined);
      if (!(error instanceof ApiError) || error.status !== 401) throw error;
      await this.session.refresh();
      if (!this.session.user) throw new ApiError(401, this.i18n.message('error.sessionEnded'));
      return send();
    });
    return background ? result : this.progress.track(result);
  }

  /** A request with no token, such as one to a presigned address. */
  async request<T>(config: AxiosRequestConfig): Promise<T> {
    return (await this.exchange<T>(config)).data;
  }

  async post(url: string, data: FormData, { signal, onSent }: Parameters<Transport['post']>[2]): Promise<void> {
    await this.exchange({
      method: 'POST',
      url,
      data,
      signal,
      onUploadProgress: ({ progress = 0 }) => onSent(progress),
    });
  }

  private async exchange<T>(config: AxiosRequestConfig): Promise<AxiosResponse<T>> {
    try {
      return await axios.request<T>(config);
    } catch (error) {
      if (isCancel(error)) throw this.cancelled();
      if (!isAxiosError<Pick<ApiError, 'fields'> | undefined>(error)) throw error;
      if (!error.response) throw new ApiError(0, this.i18n.message('error.unreachable'));
      const { status, data } = error.response;
      // A proxy or a file store answers in a form of its own.
      const detail = messageSchema.safeParse(data).data ?? this.i18n.message('error.status', { status });
      throw new ApiError(status, detail, data?.fields);
    }
  }

  /** What a call rejects with when its signal is aborted. */
  cancelled(): Handled {
    return new Handled(this.i18n.t('error.cancelled'));
  }
}

export const API = token<Api>('api');
