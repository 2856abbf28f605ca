/** The most arguments that a function call can safely take. */
const MAX_ARGUMENTS = 0x8000;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += MAX_ARGUMENTS) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + MAX_ARGUMENTS));
  }
  return btoa(binary);
}
