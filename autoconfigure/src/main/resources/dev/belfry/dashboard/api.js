const TIMEOUT_MILLIS = 20_000;
const MOST_STRETCHES = 25;

/**
 * Where the endpoint is, and whether it takes writes.
 * @type {Session}
 */
export const session = { writable: false };

class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {(error: unknown) => string} */
export const reason = error => (error instanceof Error ? error.message : String(error));

/** @type {(error: unknown) => boolean} */
export const isNotFound = error => error instanceof ApiError && error.status === 404;

/** @type {<T>(url: URL, options: RequestInit) => Promise<T>} */
async function call(url, options) {
  let response;
  try {
    response = await fetch(url, {
      ...options,
      cache: 'no-store',
      redirect: 'manual',
      headers: { Accept: 'application/json', ...options.headers },
    });
  } catch {
    throw new ApiError(0, 'The server does not answer. It may be restarting.');
  }
  if (response.type === 'opaqueredirect' || response.status === 401) {
    throw new ApiError(401, 'You are signed out. Reload the page to sign in.');
  }
  if (response.status === 403) throw new ApiError(403, 'The application’s security does not allow you this.');
  const body = await response.json().catch(() => null);
  if (!response.ok || !body) {
    throw new ApiError(response.status, body?.error ?? `The server answered with status ${response.status}.`);
  }
  return body;
}

/** @type {<T>(url: URL) => Promise<T>} */
const get = url => call(url, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) });

async function openSession() {
  Object.assign(session, await get(new URL('api/session', import.meta.url)));
  if (!session.endpoint) {
    throw new ApiError(
      404,
      'The belfry endpoint is not exposed. Add belfry to management.endpoints.web.exposure.include.',
    );
  }
}

/** @type {(list: string) => URL} */
const address = list => new URL([session.endpoint, list].filter(Boolean).join('/'), import.meta.url);

/** @type {(parameters: Fields) => string} */
export const query = parameters =>
  new URLSearchParams(
    Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  ).toString();

/** @type {<List extends keyof Answers>(list: List, parameters?: Fields) => Promise<Answers[List]>} */
export async function read(list, parameters = {}) {
  if (!session.endpoint) await openSession();
  return get(Object.assign(address(list), { search: query(parameters) }));
}

/**
 * Fills a page of timers or runs, of which one read searches only a stretch.
 * @type {<List extends 'timers' | 'history'>(list: List, parameters: Fields, limit: number) => Promise<Page<Answers[List]['items'][number]>>}
 */
export async function search(list, parameters, limit) {
  const items = [];
  let next = parameters.after ? String(parameters.after) : undefined;
  let stretches = 0;
  do {
    /** @type {Answers[typeof list]} */
    const page = await read(list, { ...parameters, after: next, limit: limit - items.length });
    items.push(...page.items);
    next = page.next;
  } while (next && items.length < limit && ++stretches < MOST_STRETCHES);
  return { items, next };
}

/** @type {(list: string, body: Fields) => Promise<{ count: number }>} */
export async function write(list, body) {
  // A restart or a new login ends a CSRF token, so each write fetches its own.
  await openSession();
  const csrf = session.csrf ? { [session.csrf.header]: session.csrf.token } : {};
  return call(address(list), {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...csrf },
    body: JSON.stringify(body),
  });
}
