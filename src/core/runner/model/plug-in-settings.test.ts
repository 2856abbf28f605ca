import { expect, test } from 'vitest';
import { resolveConfig } from '../../registry/presets';
import { wordKeysIn } from '../../registry/scenarios';
import { runnerContent } from './content';
import { paramsOf, parseDeclaration } from './plug-in-info';
import { checkPlugIns } from './plug-in-settings';

const params = { height: { default: 2, min: 0, max: 10 }, mode: { default: '1', choices: ['1', '2'] } };
const tall = parseDeclaration({ params }, 'tall.py', '0'.repeat(64), 'detector');
const content = { ...runnerContent(), detectors: [tall] };

test("a detector's parameters are settings, nested or dotted, with its defaults", () => {
  for (const given of [{ 'detectors.tall.height': 3 }, { detectors: { tall: { height: 3 } }, metrics: {} }]) {
    const config = resolveConfig('default', given);
    checkPlugIns(config, content);
    expect(paramsOf(config, 'detector', tall)).toEqual({ height: 3, mode: '1' });
  }
  expect(wordKeysIn(content)).toContain('detectors.tall.mode');
});

test.each([
  ['detectors.tall.height', 'found 11, expected a number from 0 to 10'],
  ['detectors.tall.hieght', 'tall.py declares height, mode. Did you mean "height"?'],
  ['detectors.tal.height', 'expected detectors.NAME.PARAMETER, where NAME is tall'],
  ['detectors.tall', 'expected detectors.NAME.PARAMETER'],
  ['metrics.tall.height', 'no metric was given (--metric FILE)'],
  ['generator.params.height', 'no generator was given (--generator FILE)'],
])('%s=11 is refused', (key, message) => {
  expect(() => checkPlugIns(resolveConfig('default', { [key]: 11 }), content)).toThrow(message);
});

test("a file's stem becomes a name that can be part of a key", () => {
  expect(parseDeclaration({}, 'tall.v2.py', tall.sha256, 'metric').name).toBe('tall-v2');
});
