export const APP_SCHEME = 'app';
export const APP_PAGE = `${APP_SCHEME}://bundle/index.html`;

/** Compares parts, because Node gives every URL of a custom scheme the origin "null". */
export function isAppUrl(url: string | undefined): boolean {
  if (!url || !URL.canParse(url)) return false;
  const { protocol, host } = new URL(url);
  return protocol === `${APP_SCHEME}:` && host === 'bundle';
}
