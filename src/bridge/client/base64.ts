/** Arguments that one call can safely take. */
const SPREAD_LIMIT = 0x8000;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += SPREAD_LIMIT) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + SPREAD_LIMIT));
  }
  return btoa(binary);
}
