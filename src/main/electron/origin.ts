export const APP_SCHEME = 'app';
export const APP_PAGE = `${APP_SCHEME}://bundle/index.html`;
export const MANUAL_PAGE = `${APP_SCHEME}://manual/README.html`;

/** Compares parts, because Node gives every URL of a custom scheme the origin "null". */
function hasOriginOf(page: string, url: string | undefined): boolean {
  if (!url || !URL.canParse(url)) return false;
  const { protocol, host } = new URL(url);
  return protocol === `${APP_SCHEME}:` && host === new URL(page).host;
}

export const isAppUrl = (url: string | undefined): boolean => hasOriginOf(APP_PAGE, url);
export const isManualUrl = (url: string): boolean => hasOriginOf(MANUAL_PAGE, url);
