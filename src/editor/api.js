// Helpers that classify the errors of the API's client.
import { ArcdError } from '../client.js';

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
