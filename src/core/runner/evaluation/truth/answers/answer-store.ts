// Holds a session's stored answers. Each version of a scorer has its own, and only the latest of a name counts.
import { canonicalJson } from '../../../../session/digest';
import type { SideFile } from '../../../../session/results';
import type { Config } from '../../../../session/settings';
import type { RunnerContent, RunnerHeader } from '../../../model/content';
import { paramsOf, type ScorerInfo, type ScorerKind } from '../../../model/plug-in-info';
import type { Stretch } from '../../../model/stretches';
import type { StretchFlags } from '../flags';
import {
  ANSWERS_FILE,
  ANSWERS_FORMAT,
  ANSWERS_VERSION,
  type Answer,
  type AnswerLine,
  answerLineSchema,
  isFlag,
  type Scorer,
  type Subject,
} from './answer-line';

export interface AnswerStore {
  readonly file: SideFile<AnswerLine>;
  /** Increases with each line taken. */
  readonly revision: number;
  /** The version that counts of each scorer, in the order in which they were added. */
  scorers(kind?: ScorerKind): Scorer[];
  /** Whether this is the version of its name that counts. */
  counts(scorer: Scorer): boolean;
  /** What one version has said, whether or not it is the one that counts. */
  of(scorer: Scorer): VersionAnswers;
  /** The detectors' flags on a stretch. The object is updated in place as answers arrive. */
  flagsOf(stretch: Pick<Stretch, 'id' | 'zEnd'>): StretchFlags['flags'];
}

export interface VersionAnswers {
  scorer: Scorer;
  /** Why it last stopped, if it failed. */
  error: string | null;
  get(subject: Subject): Answer | undefined;
}

type Version = VersionAnswers & { answers: Map<string, Answer> };

/** A detector or metric that can be run, and the version under which its answers are stored. */
export interface ChosenScorer {
  info: ScorerInfo;
  scorer: Scorer;
}

export type ScorerChoice = Pick<RunnerContent, 'detectors' | 'metrics'>;

/** Those that `content` names, with their parameters as `config` sets them. */
export function chosenScorers({
  content,
  config,
  appVersion,
}: {
  content: ScorerChoice;
  config: Config;
  appVersion: string;
}): ChosenScorer[] {
  return (['detector', 'metric'] as const).flatMap((kind) =>
    (content[`${kind}s`] ?? []).map((info) => {
      const { name, file = null, sha256: hash = `outrider-${appVersion}`, unit = '', help = '' } = info;
      return { info, scorer: { kind, name, file, hash, params: paramsOf(config, kind, info), unit, help } };
    }),
  );
}

function keyOf(subject: Subject): string {
  return 'tile' in subject ? String(subject.tile) : `${subject.stretch} ${subject.zEnd} ${subject.scope}`;
}

export function createAnswerStore(header: RunnerHeader): AnswerStore {
  const versions = new Map<string, Version>();
  const current = new Map<string, Version>();
  const flags = new Map<string, StretchFlags['flags']>();
  let revision = 0;

  function versionOf(scorer: Scorer): Version {
    const key = canonicalJson([scorer.kind, scorer.name, scorer.hash, scorer.params]);
    const answers = new Map<string, Answer>();
    const version = versions.get(key) ?? {
      scorer,
      error: null,
      answers,
      get: (subject) => answers.get(keyOf(subject)),
    };
    versions.set(key, version);
    return version;
  }

  function flagsOf({ id, zEnd }: Pick<Stretch, 'id' | 'zEnd'>): StretchFlags['flags'] {
    const found = flags.get(`${id} ${zEnd}`) ?? {};
    flags.set(`${id} ${zEnd}`, found);
    return found;
  }

  function setFlags(name: string, answers: Iterable<Answer>): void {
    for (const answer of answers) {
      if ('tile' in answer) continue;
      const found = flagsOf({ id: answer.stretch, zEnd: answer.zEnd });
      found[name] = { ...found[name], [answer.scope]: isFlag(answer.value) };
    }
  }

  function makeCurrent(version: Version): void {
    const { kind, name } = version.scorer;
    current.set(`${kind} ${name}`, version);
    if (kind === 'metric') return;
    for (const found of flags.values()) delete found[name];
    setFlags(name, version.answers.values());
  }

  function take({ sessionId, scorer, answers, error }: AnswerLine): void {
    if (sessionId !== header.sessionId) return;
    revision++;
    const version = Object.assign(versionOf(scorer), { scorer, error });
    for (const answer of answers) version.answers.set(keyOf(answer), answer);
    const counted = current.get(`${scorer.kind} ${scorer.name}`);
    if (counted === version) setFlags(scorer.name, answers);
    // An edit that breaks a plug-in must not hide the answers that it gave before.
    else if (error === null || answers.length > 0 || !counted?.answers.size) makeCurrent(version);
  }

  for (const { scorer } of chosenScorers(header)) makeCurrent(versionOf(scorer));
  return {
    file: {
      name: ANSWERS_FILE,
      format: ANSWERS_FORMAT,
      version: ANSWERS_VERSION,
      schema: answerLineSchema,
      isDerived: false,
      skipsDamage: true,
      take,
    },
    get revision() {
      return revision;
    },
    scorers: (kind) => [...current.values()].map(({ scorer }) => scorer).filter((one) => !kind || one.kind === kind),
    counts: (scorer) => current.get(`${scorer.kind} ${scorer.name}`) === versionOf(scorer),
    of: versionOf,
    flagsOf,
  };
}
