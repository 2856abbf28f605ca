// Joins a scenario's reducers with those that every session has.
import type { SessionHeader } from '../header';
import type { Results } from '../results';
import type { Scenario } from '../scenario';
import { summariseFrames } from './frames';
import { composeReport } from './session-report';
import { sessionTables } from './session-tables';
import type { Baseline } from './tally';
import { createSessionTally } from './tally';
import { timingPanel } from './timing';

export function createSessionResults(scenario: Scenario, header: SessionHeader, baseline: Baseline): Results {
  const own = scenario.createResults(header);
  const tally = createSessionTally(header, baseline);
  const { progress } = tally;
  return {
    scenario: scenario.name,
    progress,
    changes: tally.changes,
    queries: own.queries,
    sideFiles: own.sideFiles ?? [],
    analysis: own.analysis ?? null,
    apply(event) {
      tally.apply(event);
      own.apply(event);
      if (event.type === 'end') own.finish?.();
    },
    setRecording(isRecording) {
      if (progress.status !== 'complete') progress.status = isRecording ? 'recording' : 'interrupted';
      if (!isRecording) own.finish?.();
    },
    summary: () => ({
      scenario: header.scenario,
      sessionId: header.sessionId,
      preset: header.preset,
      seed: header.seed,
      participant: header.participant ?? null,
      ...progress,
      ...own.summary(progress),
      frameTime: tally.frames && summariseFrames(tally.frames, true),
      tickCost: tally.tickCost.spread(),
    }),
    dashboard: ({ intervals = progress.status === 'complete' } = {}) => ({
      distance: progress.distance,
      seconds: progress.seconds,
      timing: timingPanel(tally, intervals),
      ...own.dashboard(progress, intervals),
    }),
    records: (query = {}) => own.records(query),
    tables: () => [...own.tables(), ...sessionTables(tally)],
    report: (text = {}) => composeReport(tally, own.report(progress), text),
  };
}
