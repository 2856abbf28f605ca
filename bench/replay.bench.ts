// Opening and seeking in a long session. The short session is the first tenth of the long one.
import { copyFile, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { scenarioNamed } from '../src/core/registry/scenarios';
import { ANALYSIS_FILE } from '../src/core/runner/evaluation/truth/analysis-line';
import type { LogEvent } from '../src/core/session/events';
import type { SessionHeader } from '../src/core/session/header';
import { toLine } from '../src/core/session/log';
import { createReplay } from '../src/core/session/replay/replay';
import { secondsToTicks } from '../src/core/session/time';
import { recordSession } from '../src/core/testing/record';
import { reduceAndAnalyse } from '../src/main/analysis';
import { INDEX_FILE, openReplay } from '../src/main/replay/open-replay';
import { readWindow } from '../src/main/replay/read-window';
import { openResultsCursor } from '../src/main/replay/results-cursor';
import { windowedHeader, withFrames } from '../src/main/replay/testing/windowed';
import { besideLog, logIn } from '../src/main/storage/session-folder';
import { type Benchmark, fastestMs, type Measurement } from './benchmark';

const ROUNDS = 5;
/** Shares of a session's length, jumping both ways. */
const SEEKS = Array.from({ length: 40 }, (_, i) => ((i + 1) * 0.618034) % 1);

const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

async function writeLog(folder: string, header: SessionHeader, events: LogEvent[]): Promise<string> {
  await mkdir(folder);
  await writeFile(logIn(folder), [header, ...events].map(toLine).join(''));
  return logIn(folder);
}

async function writeLogs(scratch: string, seconds: number): Promise<Record<'long' | 'short' | 'windowed', string>> {
  const { header, events } = await recordSession({ duration: seconds });
  const firstTenth = events.filter(({ tick }) => tick <= secondsToTicks(seconds / 10));
  const long = await writeLog(path.join(scratch, 'long'), header, events);
  const short = await writeLog(path.join(scratch, 'short'), header, firstTenth);
  const windowed = await writeLog(path.join(scratch, 'windowed'), windowedHeader(header), withFrames(events));
  await reduceAndAnalyse(long);
  await copyFile(besideLog(long, ANALYSIS_FILE), besideLog(windowed, ANALYSIS_FILE));
  return { long, short, windowed };
}

async function readAndParse(log: string): Promise<void> {
  for (const line of (await readFile(log, 'utf8')).split('\n')) if (line) JSON.parse(line);
}

/** As the window does: it writes the cache, and goes on to the first picture's state, dashboard and records. */
async function openUncached(log: string): Promise<void> {
  await rm(besideLog(log, INDEX_FILE), { force: true });
  const { header, index } = await openReplay(log, { mayCache: true });
  await createReplay(scenarioNamed(header.scenario), header, index, (span) => readWindow(log, span)).seek(0);
  const results = await (await openResultsCursor(log))(0);
  results.dashboard();
  results.records();
}

async function measureOpening(kind: string, log: string): Promise<Measurement> {
  const [openMs, parseMs] = await fastestMs(
    ROUNDS,
    () => openUncached(log),
    () => readAndParse(log),
  );
  return {
    what: `Opening ${kind} with no cache, against reading and parsing its log`,
    value: openMs / parseMs,
    unit: '×',
    atMost: 3,
    basis: `${ms(openMs)} against ${ms(parseMs)}, for ${((await stat(log)).size / 1e6).toFixed(1)} MB`,
  };
}

/** No seek finds its window in memory. */
async function seeker(log: string): Promise<() => Promise<void>> {
  const { header, index } = await openReplay(log, { mayCache: false });
  return async () => {
    for (const share of SEEKS) {
      const replay = createReplay(scenarioNamed(header.scenario), header, index, (span) => readWindow(log, span));
      await replay.seek(Math.round(share * replay.lastTick));
    }
  };
}

async function measureSeeking(long: string, short: string): Promise<Measurement> {
  const [longMs, shortMs] = await fastestMs(ROUNDS, await seeker(long), await seeker(short));
  return {
    what: 'A seek in it, against one in a session a tenth as long',
    value: longMs / shortMs,
    unit: '×',
    atMost: 2,
    basis: `${ms(longMs / SEEKS.length)} against ${ms(shortMs / SEEKS.length)}, each the mean of ${SEEKS.length} seeks`,
  };
}

async function measureCatchingUp(log: string, lastTick: number): Promise<Measurement> {
  const catchUp = async (): Promise<unknown> => (await (await openResultsCursor(log))(lastTick - 1)).dashboard();
  const [catchUpMs, parseMs] = await fastestMs(ROUNDS, catchUp, () => readAndParse(log));
  return {
    what: 'The dashboards catching up after a step back from its end, against reading and parsing its log',
    value: catchUpMs / parseMs,
    unit: '×',
    basis: `${ms(catchUpMs)} against ${ms(parseMs)}; this is their worst case, and the picture does not wait for it`,
  };
}

export const benchmark: Benchmark = {
  title: 'Replay of a one-hour session',
  async run({ quick, scratch }) {
    const seconds = quick ? 300 : 3600;
    const { long, short, windowed } = await writeLogs(scratch, seconds);
    return [
      await measureOpening('it', long),
      await measureOpening('it with 60 made-up frames a second,', windowed),
      await measureSeeking(long, short),
      await measureCatchingUp(long, secondsToTicks(seconds)),
    ];
  },
};
