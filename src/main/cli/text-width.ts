// A terminal gives two columns to a Chinese or Japanese character, and none to a combining accent.
import { eastAsianWidth } from 'get-east-asian-width';

function characterWidth(character: string): number {
  return /[\p{Mn}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) as number);
}

export function textWidth(text: string): number {
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width;
}

export function cutToWidth(text: string, maxWidth: number): string {
  const characters = [...text].slice(0, 2 * maxWidth);
  for (let width = textWidth(characters.join('')); width > maxWidth; ) width -= textWidth(characters.pop() as string);
  return characters.join('');
}
