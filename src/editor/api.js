// Helpers for the errors of the API's client, and for replies that are slow to come.
import { ArcdError } from '../client.js';

/** How long to wait before saying that a reply is slow. */
export const SLOW_REPLY_MS = 2000;

/** How long to wait before asking again during an outage. */
export const RETRY_MS = 1000;

/**
 * Returns the reply to one item of a batch, or throws it if it is an error.
 * @type {<T>(reply: T | ArcdError) => T}
 */
export function throwIfError(reply) {
  if (reply instanceof ArcdError) throw reply;
  return reply;
}

/**
 * Returns whether the service is unreachable or busy, so that a retry may succeed.
 * @type {(error: unknown) => boolean}
 */
export const isOutage = (error) => error instanceof ArcdError
  && ['unreachable', 'bad_reply', 'busy'].includes(error.code) && error.status !== 413;

/**
 * Returns whether the service rejected the request itself, so that a retry would fail too.
 * @type {(error: unknown) => error is ArcdError}
 */
export const isRefusal = (error) => error instanceof ArcdError && !isOutage(error);

/**
 * Resolves to undefined if the service refuses the request. Use it for optional replies. Other
 * errors still reject.
 * @type {<T>(reply: Promise<T>) => Promise<T | undefined>}
 */
export const unlessRefused = (reply) => reply.catch((error) => {
  if (!isRefusal(error)) throw error;
  return undefined;
});
