// The summary's keys and the CSV columns, read from a short real session.
import { DISPLAY, frames, reduce } from '../../src/core/runner/report/testing/logs';
import type { Results } from '../../src/core/session/results';
import { recordSession } from '../../src/core/testing/record';
import { codeList } from './markdown';

type Entry = [name: string, members: string[]];

const isSection = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A line for each name and its members. Names with the same members share a line. */
function list(entries: Entry[]): string {
  const namesByMembers = new Map<string, string[]>();
  for (const [name, members] of entries) {
    namesByMembers.set(codeList(members), [...(namesByMembers.get(codeList(members)) ?? []), name]);
  }
  return [...namesByMembers].map(([members, names]) => `- **${codeList(names)}:** ${members}`).join('\n');
}

export async function outputsReference(): Promise<{ summary: string; csv: string }> {
  const { header, events } = await recordSession({ distance: 50 });
  // Without frames, the summary would have no `frameTime` section.
  const results: Results = reduce({
    header: { ...header, display: DISPLAY },
    events: [frames([16, 17]), ...events],
  });
  const entries = Object.entries(results.summary()).map(([key, value]): [string, unknown] =>
    // Themes are keyed by name, and all have the same members.
    key === 'themes' ? ['themes.NAME', Object.values(value as object)[0]] : [key, value],
  );
  const plain = entries.filter(([, value]) => !isSection(value)).map(([key]) => key);
  const sections = entries.flatMap(([key, value]): Entry[] => (isSection(value) ? [[key, Object.keys(value)]] : []));
  return {
    summary: `- ${codeList(plain)}\n${list(sections)}`,
    csv: list(results.tables().map(({ name, columns }) => [`${name}.csv`, columns])),
  };
}
