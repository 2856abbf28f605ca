export const code = (text: string): string => `\`${text}\``;

export const codeList = (names: readonly string[]): string => names.map(code).join(', ');

export function table(columns: string[], rows: string[][]): string {
  const lines = [columns, columns.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n');
}
