// Added detectors and metrics in a session's report.
import { type Definition, defineCount } from '../../../analysis/figure';
import type { ReportBlock, ReportSection } from '../../../analysis/report-document';
import { metricMeasure } from '../../evaluation/truth/answers/metrics';
import type { ScorersSummary } from '../../evaluation/truth/answers/scoring';
import { SCOPES, type Scope } from '../../oracle/verdict';
import { detectorHelp, listScorers, type ScopeExtras, scorerOrigin } from '../scorer-views';

const CURVE_HEIGHT = 190;

/** Says exactly which code or flags gave the results. */
export function originsBlock(scorers: ScorersSummary | null): ReportBlock {
  return {
    kind: 'terms',
    items: listScorers(scorers).map((scorer) => [`${scorer.name} (${scorer.kind})`, scorerOrigin(scorer)]),
  };
}

function scopeBlocks({ cost, pairs, curve }: ScopeExtras, scope: Scope): ReportBlock[] {
  const blocks: ReportBlock[] = [
    { kind: 'subheading', text: `Cost, ${scope} scope` },
    { kind: 'table', ...cost },
  ];
  if (pairs)
    blocks.push({ kind: 'subheading', text: `Paired differences, ${scope} scope` }, { kind: 'table', ...pairs });
  if (curve)
    blocks.push(
      { kind: 'subheading', text: `Precision-recall curve, ${scope} scope` },
      { kind: 'chart', ...curve, height: CURVE_HEIGHT },
    );
  return blocks;
}

/** `extras` is null with the oracle off. */
export function scorerSections(
  scorers: ScorersSummary | null,
  extras: Record<Scope, ScopeExtras> | null,
): ReportSection[] {
  if (!scorers) return [];
  const hasDetectors = Object.keys(scorers.detectors).length > 0;
  const compared = extras && hasDetectors ? SCOPES.flatMap((scope) => scopeBlocks(extras[scope], scope)) : [];
  return [{ title: 'Added detectors and metrics', blocks: [originsBlock(scorers), ...compared] }];
}

export function scorerDefinitions(scorers: ScorersSummary | null): Definition[] {
  const detectors = Object.entries(scorers?.detectors ?? {}).map(([name, one]) =>
    defineCount(`Detector ${name}`, detectorHelp(one)),
  );
  return [...detectors, ...Object.entries(scorers?.metrics ?? {}).map(([name, metric]) => metricMeasure(name, metric))];
}
