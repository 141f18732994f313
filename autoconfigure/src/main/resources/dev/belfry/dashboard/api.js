const TIMEOUT_MILLIS = 20_000;
const MOST_STRETCHES = 25;

/** Where the endpoint is, and whether it takes writes. */
export const session = {};

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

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

const get = url => call(url, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) });

async function openSession() {
  Object.assign(session, await get(new URL('api/session', import.meta.url)));
  if (!session.endpoint) {
    throw new ApiError(404, 'The belfry endpoint is not exposed. Add belfry to management.endpoints.web.exposure.include.');
  }
}

const address = list => new URL(session.endpoint + (list && '/' + list), import.meta.url);

export const query = parameters => new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();

export async function read(list, parameters = {}) {
  if (!session.endpoint) await openSession();
  return get(Object.assign(address(list), { search: query(parameters) }));
}

/** Fills a page of timers or runs, of which one read searches only a stretch. */
export async function search(list, parameters, limit) {
  const items = [];
  let next = parameters.after;
  let stretches = 0;
  do {
    const page = await read(list, { ...parameters, after: next, limit: limit - items.length });
    items.push(...page.items);
    next = page.next;
  } while (next && items.length < limit && ++stretches < MOST_STRETCHES);
  return { items, next };
}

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
