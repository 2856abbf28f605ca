// The picked level: its verdict and the reason, its pictures, and its stretches.
import { CircleAlert, Hourglass } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatSpan, formatValue } from '../../core/analysis/format';
import { flaggerNames } from '../../core/runner/evaluation/truth/flags';
import { type StretchResult, verdictOf } from '../../core/runner/evaluation/truth/stretch-result';
import type { Ruling, Scope } from '../../core/runner/oracle/verdict';
import { describePlayer, type LevelResult } from '../../core/runner/report/checked-level';
import { DIFFICULTY_DEFINITIONS } from '../../core/runner/report/difficulty-definitions';
import { rateText } from '../../core/runner/report/difficulty-views';
import { TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import { explainRuling } from '../../core/runner/report/ruling-text';
import { RUNNER_DEFINITIONS } from '../../core/runner/report/runner-definitions';
import { witnessTicks } from '../../core/runner/report/witness-run';
import { ticksToSeconds } from '../../core/session/time';
import { Button } from '../components/button';
import { Definition } from '../components/definition';
import { EmptyState } from '../components/empty-state';
import { Notice } from '../components/notice';
import { type Column, PAGE_SIZE, Pager, Table } from '../components/table';
import { VERDICT_HELP, VerdictBadge } from '../truth/verdict';
import { LevelDifficulty } from './level-difficulty';
import { LevelBadge } from './level-list';
import { LevelPictures } from './level-pictures';
import { useLevelSettings } from './settings';
import { checkAgain, isStale, type Level } from './store';

interface DetailsProps {
  level: Level;
  scope: Scope;
}

/** Null stands for the whole level. */
type Part = StretchResult | null;

const keyOf = (part: Part): string => part?.stretch.id ?? 'whole';

function partColumns({ check, config }: LevelResult, scope: Scope): Column<Part>[] {
  const added = Object.keys(check.scorers?.detectors ?? {});
  const success: Column<Part> = {
    title: 'Success',
    definition: DIFFICULTY_DEFINITIONS.successRate.text,
    numeric: true,
    width: 74,
    optional: true,
    cell: (part) => part && rateText(part),
  };
  return [
    {
      title: 'Stretch',
      definition: `${TRUTH_DEFINITIONS.stretches.text} Stretches after a stop are judged as if the player had arrived.`,
      width: 112,
      cell: (part) => (part ? formatSpan([part.stretch.zStart, part.stretch.zEnd], 'm', 0) : 'Whole level'),
    },
    {
      title: 'Verdict',
      definition: VERDICT_HELP,
      width: 92,
      cell: (part) => <VerdictBadge verdict={part ? verdictOf(part, scope) : check[scope]} />,
    },
    ...(config.difficulty.enabled ? [success] : []),
    {
      title: 'Flagged by',
      definition: RUNNER_DEFINITIONS.detectors.text,
      cell: (part) => {
        const names = [...new Set((part ? [part] : check.stretches).flatMap((one) => flaggerNames(one, added)))].join(
          ', ',
        );
        return <span title={names}>{names || 'none'}</span>;
      },
    },
  ];
}

function whyText(part: Part, ruling: Ruling, scope: Scope, isOld: boolean): string {
  const subject = part ? `The stretch at ${formatSpan([part.stretch.zStart, part.stretch.zEnd], 'm', 0)}` : 'The level';
  const verdict = `${subject} ${isOld ? 'was' : 'is'} ${ruling.verdict} for the ${scope} scope${isOld ? ', with the earlier settings' : ''}.`;
  if (!ruling.witness) return `${verdict} ${explainRuling(ruling)}`;
  const seconds = formatValue(ticksToSeconds(witnessTicks(ruling.witness)), 's', 1);
  return part ? verdict : `${verdict} The witness gets from the start to the goal in ${seconds}.`;
}

function CheckedDetails({ level, result, scope }: DetailsProps & { result: LevelResult }): ReactElement {
  const [choice, setChoice] = useState({ result, part: null as Part, offset: 0 });
  const { part, offset } = choice.result === result ? choice : { part: null, offset: 0 };
  const isOld = isStale(level, useLevelSettings());
  const parts = [null, ...result.check.stretches];
  const ruling = (part?.rulings ?? result.check.rulings)[scope];
  return (
    <>
      {result.config.difficulty.enabled && <LevelDifficulty result={result} />}
      <section className="level-stretches" aria-label="Stretches of the level">
        <Table
          label="Stretches"
          columns={partColumns(result, scope)}
          rows={parts.slice(offset, offset + PAGE_SIZE)}
          keyOf={keyOf}
          selectedKey={keyOf(part)}
          onOpen={(picked) => setChoice({ result, offset, part: picked })}
        />
        {parts.length > PAGE_SIZE && (
          <Pager
            offset={offset}
            pageSize={PAGE_SIZE}
            total={parts.length}
            onMove={(moved) => setChoice({ result, part, offset: moved })}
          />
        )}
      </section>
      <section className="level-details" aria-label="Picked level">
        <header className="stack">
          <div className="row">
            <h2 className="truncate">{level.file}</h2>
            <LevelBadge level={level} scope={scope} />
            <span className="level-player grow muted">
              <Definition text={describePlayer(result.config.player)}>Player: {result.preset} preset</Definition>
            </span>
          </div>
          <p>{whyText(part, ruling, scope, isOld)}</p>
          {result.warnings.length > 0 && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must reach it
            <section className="level-warnings stack" aria-label="Warnings" tabIndex={0}>
              {result.warnings.map((warning) => (
                <Notice key={warning} tone="warning">
                  {warning}
                </Notice>
              ))}
            </section>
          )}
        </header>
        <LevelPictures result={result} scope={scope} stretch={part?.stretch ?? null} ruling={ruling} />
      </section>
    </>
  );
}

export function LevelDetails({ level, scope }: DetailsProps): ReactElement {
  if (level.result) return <CheckedDetails level={level} result={level.result} scope={scope} />;
  const retry = !level.isQueued && <Button onClick={() => checkAgain((one) => one === level)}>Check this level</Button>;
  return (
    <section className="level-details" aria-label="Picked level">
      {level.error === null ? (
        <EmptyState icon={Hourglass} title={level.file} action={retry}>
          {level.isQueued ? 'Its verdict will appear here.' : 'The check was stopped before this level had a verdict.'}
        </EmptyState>
      ) : (
        <EmptyState icon={CircleAlert} title={`${level.file} could not be checked`} action={retry}>
          <span role="alert">{level.error}</span>
        </EmptyState>
      )}
    </section>
  );
}
