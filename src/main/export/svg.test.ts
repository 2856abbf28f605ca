import { expect, test } from 'vitest';
import { reduce } from '../../core/runner/report/testing/logs';
import { headerOf } from '../../core/testing/record';
import { chartSvg } from './svg';

test('a title stays text in an SVG file, which is XML', () => {
  const { scanCost } = reduce({ header: headerOf(), events: [] }).dashboard().charts;
  expect(chartSvg({ ...scanCost, title: 'Rays & "boxes" <5 m>' })).toContain(
    'aria-label="Rays &amp; &quot;boxes&quot; &lt;5 m&gt;',
  );
});
