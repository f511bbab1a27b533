// The types of 'arcd-client/wasm', which runs arcd inside the page or the Node process.
import type {
  ArcdError, Batch, CallOptions, Client, FrameReplies, FrameRequests, InLevel, OpenableLevel,
  OpenLevel,
} from './client.js';

/**
 * Loads arcd.wasm, and resolves to a client with the same methods and errors as `createClient`.
 * Rejects with an ArcdError whose code is `unreachable` if the module cannot be loaded.
 */
export function loadArcd(settings?: ModuleSettings & { worker?: false }): Promise<LocalClient>;
export function loadArcd(settings: ModuleSettings): Promise<ModuleClient>;

export interface ModuleSettings {
  /**
   * If true, the calls run in workers. They then never block the caller, and one that is running
   * can be aborted, but there are no synchronous calls.
   */
  worker?: boolean;
  /**
   * The address of arcd.wasm, or its bytes. In Node, the address is a path or a `file:` URL. The
   * default is the file beside this script.
   */
  wasm?: string | URL | ArrayBuffer | ArrayBufferView;
}

export interface ModuleClient extends Client {
  /** Where the module was loaded from. It is empty if the module was given as bytes. */
  readonly url: string;
  /**
   * Frees the module's memory, its levels and its workers. Calls that have not finished, and later
   * ones, fail with the code `closed`.
   */
  close(): void;
}

/** A module that runs on the caller's thread. */
export interface LocalClient extends ModuleClient {
  open(level: OpenableLevel, options?: CallOptions): Promise<LocalLevel>;
  /** The same calls, which return their result or throw an ArcdError at once. */
  readonly sync: SyncClient;
}

/** A level that is open in a module on the caller's thread. */
export interface LocalLevel extends OpenLevel {
  /** The same calls, which return their result or throw an ArcdError at once. */
  readonly sync: SyncLevel;
}

export interface SyncClient
  extends Synchronous<Omit<Client, 'url' | 'open' | 'level' | keyof SyncFrameCalls<never>>>,
  SyncFrameCalls<FrameRequests> {
  /** Takes what the client's `level` takes, except a Blob, which cannot be read synchronously. */
  level(
    file: Exclude<Parameters<Client['level']>[0], Blob>, options?: Parameters<Client['level']>[1],
  ): Awaited<ReturnType<Client['level']>>;
  open(level: OpenableLevel): LocalLevel;
}

export interface SyncLevel
  extends Synchronous<Omit<OpenLevel, 'close' | keyof SyncFrameCalls<never>>>,
  SyncFrameCalls<{ [S in keyof FrameRequests]: InLevel<FrameRequests[S]> }> {}

/** The methods of `Calls`, each returning what it resolves to there. */
export type Synchronous<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => Promise<infer Result>
    ? (...args: Args) => Result
    : never;
};

/** The generic methods, whose type parameter `Synchronous` would lose. */
export interface SyncFrameCalls<Requests extends Record<keyof FrameRequests, unknown>> {
  batch<S extends keyof FrameRequests>(
    solver: S, requests: readonly Requests[S][] | Batch<Requests[S]>,
  ): (FrameReplies[S] | ArcdError)[];
  csv<S extends keyof FrameRequests>(solver: S, request: Requests[S]): string;
  svg<S extends keyof FrameRequests>(solver: S, request: Requests[S]): string;
}
