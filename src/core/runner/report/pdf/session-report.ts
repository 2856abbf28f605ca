// The runner's part of the report, and its first page.

import { formatCount, formatNumber, formatValue } from '../../../analysis/format';
import type { ReportBlock, ReportSection } from '../../../analysis/report-document';
import type { ScenarioReport } from '../../../session/results';
import { BLOCKED, countSegments, SCANNED } from '../../evaluation/tallies/counts';
import type { RunnerTally } from '../../evaluation/tallies/tally';
import { chosenScorers } from '../../evaluation/truth/answers/answer-store';
import type { GroundTruth } from '../../evaluation/truth/ground-truth';
import { TILE_MEASURES } from '../../measures/list';
import { describeSource, type RunnerContent, type RunnerHeader, usesSpawner } from '../../model/content';
import type { ShapeLibrary } from '../../model/shapes';
import type { Scope } from '../../oracle/verdict';
import { reviewSettings } from '../../simulation/check-settings';
import { enabledAgents, trackChart } from '../charts';
import { withDetectorLanes } from '../detector-lanes';
import { DIFFICULTY_DEFINITIONS } from '../difficulty-definitions';
import { metricFigures, tileFigures } from '../figures';
import { LABEL_DEFINITIONS } from '../label-definitions';
import { TRUTH_DEFINITIONS } from '../oracle-definitions';
import { ownContentName, playabilitySentence, VERDICT_SHARES } from '../playability';
import { unjudgedCaveats } from '../ruling-text';
import { RUNNER_DEFINITIONS } from '../runner-definitions';
import { missingAnswerCaveats, SCORER_DEFINITIONS, type ScopeExtras, scorerOrigin } from '../scorer-views';
import type { RunnerFindings } from '../summary';
import { labelSections, labelSentences } from './label-sections';
import { findingSections } from './metric-sections';
import { countStretches, oracleSentences, truthSection } from './oracle-sections';
import { recordSections } from './record-sections';
import { scorerDefinitions, scorerSections } from './scorer-sections';

/** A session of fewer scanned tiles than this could easily miss a blockage that one tile in ten has. */
const FEW_TILES = 30;

const DRIVERS = { autopilot: 'Autopilot', straight: 'Straight (holds W)', keyboard: 'Keyboard' };

function playerSentence({ player }: RunnerFindings): string {
  const { contacts, falls, stalls, skips, secondsLost } = player;
  const touches = player.hazardHits + player.fatalContacts;
  const fatal = touches > 0 ? ` (${touches} at a hazard or by fatal contact)` : '';
  const lost = secondsLost > 0 ? `, and lost ${formatValue(secondsLost, 's', 1)}` : '';
  if (contacts + falls + stalls + skips + secondsLost === 0)
    return 'The player touched no obstacle, and never fell or stalled.';
  return `The player had ${formatCount(contacts, 'contact')}, ${formatCount(falls, 'fall')}${fatal}, ${formatCount(stalls, 'stall')} and ${formatCount(skips, 'skip')}${lost}.`;
}

function verdict(tally: RunnerTally, findings: RunnerFindings): ScenarioReport['verdict'] {
  const scanned = countSegments(tally.track.total, 0, SCANNED.aerial | SCANNED.ground);
  const blocked = countSegments(tally.track.total, 0, BLOCKED.aerial | BLOCKED.ground);
  const deadEnds = findings.detectors['ground-navmesh'].records;
  const segments = formatCount(scanned, 'scanned segment');
  const { oracle, scoreboard } = findings;
  const judged = oracle && scoreboard && oracleSentences(oracle, scoreboard);
  if (findings.records === 0) {
    const missed = scoreboard?.corridor.missed.length ?? 0;
    const impassable = oracle?.corridor.impassable ?? 0;
    let headline =
      scanned === 0 ? 'No blockages were found: nothing was scanned' : `No blockages were found in ${segments}`;
    if (missed > 0) headline += `, yet ${countStretches(missed)} among them cannot be passed`;
    if (scanned === 0 && impassable > 0) {
      headline = `Nothing was scanned, and ${countStretches(impassable)} cannot be passed in the corridor`;
    }
    return {
      headline,
      text: `${judged ?? 'That alone does not show that the track can be played.'} ${playerSentence(findings)}`,
    };
  }
  const removals =
    findings.objectsRemoved > 0
      ? `The aerial agent removed ${formatNumber(findings.objectsRemoved)} of the ${formatCount(findings.objectsPlaced, 'object')} placed.`
      : 'Nothing was removed.';
  return {
    headline:
      blocked > 0
        ? `${formatNumber(blocked)} of ${segments} ${blocked === 1 ? 'was' : 'were'} flagged as blocked`
        : `The navmesh had no path forward at ${formatCount(deadEnds, 'place')}`,
    text: [
      judged,
      ...labelSentences(findings.labels),
      `The agents filed ${formatCount(findings.records, 'blockage record')}${deadEnds > 0 ? `, ${formatNumber(deadEnds)} from the navmesh` : ''}.`,
      removals,
      playerSentence(findings),
      !judged &&
        'A flag is a detector’s finding, not proof that the player cannot pass: it may jump an obstacle or go round it.',
    ]
      .filter(Boolean)
      .join(' '),
  };
}

/** Lists only the reasons that apply to this session. */
function reasonsForNoBlockage(tally: RunnerTally, findings: RunnerFindings): string[] {
  const { config, content } = tally.header;
  const { scanner, spawner, ground } = config;
  const isSpawned = usesSpawner(tally.header);
  const scannedTiles = tally.track.tiles.filter((tile) => tile.tiles > 0 && tile.segments.size > 0).length;
  const gap = spawner.clearHalfWidth - Math.abs(scanner.centerX) - scanner.width / 2;
  if (enabledAgents(tally).length === 0) return ['Both agents were switched off (aerial.enabled, ground.enabled).'];
  const reasons = [
    findings.objectsPlaced === 0 &&
      `No objects were placed${isSpawned ? ` (spawner.density began at ${spawner.density}%)` : ` by the ${content.source.kind}`}.`,
    isSpawned &&
      scannedTiles < FEW_TILES &&
      `The session was short: the agents reached ${formatCount(scannedTiles, 'tile')} beyond the empty first one.`,
    isSpawned &&
      findings.objectsPlaced > 0 &&
      gap > 0 &&
      `The spawner centres no object within ${spawner.clearHalfWidth} m of x = 0, so one must reach over ${formatValue(gap, 'm', 2)} sideways to touch the corridor.`,
    !ground.enabled && 'The ground agent was off, and only its navmesh can find a gap in the ground.',
    `The rays and the overlap box see only obstacles within a corridor ${scanner.width} m wide, not the track beside it.`,
  ];
  return reasons.filter((reason) => typeof reason === 'string');
}

function overview(tally: RunnerTally, findings: RunnerFindings, truth: GroundTruth): ReportBlock[] {
  if (findings.records === 0) {
    return [
      {
        kind: 'subheading',
        text: enabledAgents(tally).length > 0 ? 'Why there may be none' : 'Why nothing was flagged',
      },
      { kind: 'bullets', items: reasonsForNoBlockage(tally, findings) },
    ];
  }
  const caption =
    'The whole track. Pale bands show how far each agent scanned and the player ran. Solid marks are segments flagged in the corridor, the navmesh’s dead ends and, for the player, contacts, falls, stalls and skips. On a long track, neighbouring marks merge into paler ones.';
  const chart = withDetectorLanes({ ...trackChart(tally), markers: [] }, truth);
  return [{ kind: 'chart', chart, height: 112 + 12 * Math.max(0, chart.lanes.length - 4), caption }];
}

/** The options of `outrider run` that name the user's own files. */
function contentOptions({ source, catalogue }: RunnerContent): ScenarioReport['options'] {
  const options: ScenarioReport['options'] = [];
  if (source.kind === 'course') {
    const note = `FILE is the file of the course “${source.course.name}”. The log’s first line holds its ground and obstacles.`;
    options.push({ flag: '--course', value: 'FILE', note });
  }
  if (source.kind === 'generator') {
    const { file, sha256 } = source.generator;
    const note = `The code of ${file} had the SHA-256 ${sha256}. The log holds all that it returned, so replay and verify do not need it.`;
    options.push({ flag: '--generator', value: file, note });
  }
  if (catalogue.file) {
    options.push({
      flag: '--catalogue',
      value: catalogue.file,
      note: `The log’s first line holds the shapes of ${catalogue.file}.`,
    });
  }
  return options;
}

/** Those added later, by `outrider score`, are no part of the run. */
function scorerOptions(header: RunnerHeader): ScenarioReport['options'] {
  return chosenScorers(header).map(({ scorer }) => ({
    flag: `--${scorer.kind}`,
    value: scorer.file ?? scorer.name,
    note: `The ${scorer.kind} ${scorer.name} was: ${scorerOrigin(scorer)}.`,
  }));
}

export function runnerReport(
  tally: RunnerTally,
  findings: RunnerFindings,
  shapes: ShapeLibrary,
  truth: GroundTruth,
  extras: Record<Scope, ScopeExtras> | null,
  difficulty: ReportSection[],
): ScenarioReport {
  const { oracle, scoreboard, labels, scorers } = findings;
  const { config, content } = tally.header;
  const agents = enabledAgents(tally);
  const subject = ownContentName(content) ?? undefined;
  const flags = verdict(tally, findings);
  return {
    subject,
    verdict: subject ? { headline: playabilitySentence(oracle), text: `${flags.headline}. ${flags.text}` } : flags,
    facts: [
      [
        'Content',
        (subject ?? describeSource(content, config)) +
          (usesSpawner(tally.header) ? `, density ${config.spawner.density}%` : ''),
      ],
      ['Tiles', `${formatNumber(findings.tiles)}, with ${formatCount(findings.objectsPlaced, 'object')}`],
      ['Player', `${DRIVERS[config.player.driver]}, ${config.player.runSpeed} m/s`],
      ['Agents', agents.length > 0 ? `${agents.join(', ')}; ${config.scanner.strategy} scans` : 'None'],
    ],
    metrics: metricFigures(tally, findings.estimates, oracle),
    overview: [
      ...unjudgedCaveats(oracle).map((text): ReportBlock => ({ kind: 'warning', text })),
      ...overview(tally, findings, truth),
    ],
    cautions: [...reviewSettings(config, content), ...missingAnswerCaveats(scorers)],
    findings: [
      ...(oracle && scoreboard ? truthSection(truth, oracle, scoreboard, shapes) : []),
      ...scorerSections(scorers, extras),
      ...difficulty,
      ...labelSections(labels),
      ...findingSections(tally, findings),
      { title: 'Tile measures', blocks: [{ kind: 'figures', figures: tileFigures(findings.measures, scorers) }] },
    ],
    listings: recordSections(tally, shapes, truth),
    definitions: [
      ...(subject && oracle ? Object.values(VERDICT_SHARES) : []),
      ...Object.values(RUNNER_DEFINITIONS),
      ...TILE_MEASURES,
      ...Object.values({ ...(oracle && TRUTH_DEFINITIONS), ...(labels && LABEL_DEFINITIONS) }),
      ...(findings.difficulty ? Object.values(DIFFICULTY_DEFINITIONS) : []),
      ...scorerDefinitions(scorers),
      ...(extras?.track.pairs ? Object.values(SCORER_DEFINITIONS) : []),
    ],
    options: [...contentOptions(content), ...scorerOptions(tally.header)],
    attendedSettings: config.player.driver === 'keyboard' ? ['player.driver'] : [],
    wasPlayed: tally.wasPlayed,
  };
}
