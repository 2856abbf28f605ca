// The summary's keys and the CSV columns, read from a short real session.
import { DISPLAY, frames, reduce } from '../../src/core/runner/report/testing/logs';
import { recordSession } from '../../src/core/testing/record';
import { code, codeList } from './markdown';

const isSection = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A line for each name and its members. Names with the same members share a line. */
function list(entries: [name: string, members: string[]][]): string {
  const namesByMembers = new Map<string, string[]>();
  for (const [name, members] of entries) {
    namesByMembers.set(codeList(members), [...(namesByMembers.get(codeList(members)) ?? []), name]);
  }
  return [...namesByMembers].map(([members, names]) => `- **${codeList(names)}:** ${members}`).join('\n');
}

export async function outputsReference(): Promise<{ summary: string; csv: string }> {
  const { header, events } = await recordSession({ distance: 50 });
  // Without frames, the summary would have no `frameTime` section.
  const results = reduce({ header: { ...header, display: DISPLAY }, events: [frames([16, 17]), ...events] });
  const entries = Object.entries(results.summary());
  const plain = entries.filter(([, value]) => !isSection(value)).map(([key]) => code(key));
  const sections = entries.filter(([, value]) => isSection(value));
  return {
    summary: `- ${plain.join(', ')}\n${list(sections.map(([key, section]) => [key, Object.keys(section)]))}`,
    csv: list(results.tables().map(({ name, columns }) => [`${name}.csv`, columns])),
  };
}
